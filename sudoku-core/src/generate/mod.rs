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

pub(crate) use self::draft::Generated;
pub use self::flaw::Flaw;
pub(crate) use self::pattern::CluePattern;
pub(crate) use self::prove::MAX_MINIMAL_SIZE;
pub(crate) use self::request::Request;
pub(crate) use self::series::Series;
pub use self::series::generate;
pub(crate) use self::source::Revision;
pub use self::symmetry::Symmetry;
pub(crate) use self::variant::RequestedVariant;
