//! Solving as a person does: the easiest technique that makes progress, again and again.
//!
//! A finder looks at a board and yields a deduction, without changing anything. A profile says
//! which techniques to try, and in what order. Sentences are rendered from the deductions.

mod chain;
mod chains;
mod classic;
mod deduction;
mod explain;
mod geometry;
mod hint;
mod profile;
mod rater;
mod rating;
mod reasoner;
mod scale;
mod technique;
mod techniques;

pub(crate) use self::deduction::Deduction;
pub(crate) use self::explain::Explanation;
pub(crate) use self::explain::panels;
pub(crate) use self::geometry::PEERS;
#[cfg(test)]
pub(crate) use self::hint::players_patterns;
pub(crate) use self::hint::{classic_hint, general_hint};
pub use self::profile::Rules;
#[cfg(test)]
pub(crate) use self::rater::Ratings;
pub(crate) use self::rater::{Classic, Rater};
pub(crate) use self::rating::Rating;
pub(crate) use self::reasoner::deduce;
pub(crate) use self::reasoner::{Controls, Deduced, Reasoner};
pub(crate) use self::technique::Technique;
