//! Generates puzzles that have exactly one solution.
//!
//! A [`Request`] says what is wanted, a `Plan` makes one attempt at it, and a [`Series`]
//! repeats attempts until each puzzle of its series is found.

mod adjust;
mod cages;
mod classic;
mod descent;
mod draft;
mod flaw;
mod hardness;
mod impossible;
mod kinds;
mod lines;
mod neighbours;
mod pattern;
mod plan;
mod probe;
mod prove;
mod regions;
mod request;
mod series;
mod singles;
mod source;
mod symmetry;
mod thin;
mod variant;
mod walk;

pub use self::draft::Generated;
pub use self::flaw::Flaw;
pub use self::pattern::CluePattern;
pub use self::prove::MAX_MINIMAL_SIZE;
pub use self::request::Request;
pub use self::series::{Series, generate};
pub use self::source::Revision;
pub use self::symmetry::Symmetry;
pub use self::variant::RequestedVariant;
