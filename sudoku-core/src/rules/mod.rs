//! The rules of variants, and their words.
//!
//! A rule is one [`Rule`](crate::model::Rule) in a file of its family, and one line in `list`.

// What the rules share.
mod common;
mod list;
mod regions;
mod run;
mod syntax;
mod words;

// The rules.
mod arrow;
mod between;
mod cage;
mod chess;
mod classes;
mod dots;
mod equal;
mod houses;
mod index;
mod inequality;
mod little_killer;
mod parity;
mod quad;
mod region_sum;
mod renban;
mod sandwich;
mod skyscraper;
mod thermo;
mod whisper;
mod x_sum;
mod zipper;

pub(crate) use self::cage::cage;
#[cfg(test)]
pub(crate) use self::list::RULES;
pub(crate) use self::regions::parse_boxes;
pub use self::words::{VariantWords, split_list};
