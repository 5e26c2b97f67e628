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

pub(crate) use self::arrow::ARROW;
pub(crate) use self::cage::{CAGE, cage};
pub(crate) use self::dots::{ALL_BLACK, ALL_WHITE, ALL_XV, BLACK, V, WHITE, X};
#[cfg(test)]
pub(crate) use self::list::RULES;
pub(crate) use self::little_killer::LITTLE_KILLER;
pub(crate) use self::region_sum::REGION_SUM;
pub(crate) use self::regions::parse_boxes;
pub(crate) use self::renban::RENBAN;
pub(crate) use self::sandwich::SANDWICH;
pub(crate) use self::thermo::THERMO;
pub(crate) use self::whisper::WHISPER;
pub(crate) use self::words::{VariantWords, split_list};
