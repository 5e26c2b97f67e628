//! Generates puzzles that have exactly one solution.
//!
//! A [`Request`] says what is wanted, a `Recipe` makes one attempt at it, and a [`Generator`]
//! repeats attempts until each puzzle of its series is found.

mod adjust;
mod cages;
mod classic;
mod descent;
mod draft;
mod flaw;
mod generator;
mod hardness;
mod impossible;
mod neighbours;
mod pattern;
mod probe;
mod prove;
mod recipe;
mod regions;
mod request;
mod singles;
mod source;
mod symmetry;
mod walk;

pub use self::draft::Generated;
pub use self::flaw::Flaw;
pub use self::generator::{Generator, generate};
pub use self::pattern::CluePattern;
pub use self::prove::MAX_MINIMAL_SIZE;
pub use self::request::Request;
pub use self::source::Revision;
pub use self::symmetry::Symmetry;
