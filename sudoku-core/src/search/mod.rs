//! The engines that search for solutions, and the choice between them.

pub(crate) mod cdcl;
pub(crate) mod clues;
pub(crate) mod csp;
pub(crate) mod dlx;
pub(crate) mod grade;
pub(crate) mod outcome;
pub(crate) mod searcher;
mod share;
pub(crate) mod simd;
mod turns;
pub(crate) mod variant;
mod vector;

pub use self::csp::{Inference, Order, Select, Strategy};
pub(crate) use self::csp::{Propagated, propagate};
pub use self::grade::*;
pub use self::outcome::{Counters, Event, Observer, Outcome, Tally};
pub use self::searcher::{Algorithm, count_solutions, solve};
pub(crate) use self::searcher::{Searcher, count_up_to};
