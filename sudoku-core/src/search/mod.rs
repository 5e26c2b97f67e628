//! The engines that search for solutions, and the choice between them.

pub(crate) mod cdcl;
pub(crate) mod clues;
pub(crate) mod csp;
pub(crate) mod dlx;
pub(crate) mod grade;
pub(crate) mod outcome;
pub(crate) mod searcher;
pub(crate) mod simd;
pub(crate) mod variant;
mod vector;

pub use self::csp::{Inference, Order, Propagated, Select, Strategy, propagate};
pub use self::grade::*;
pub use self::outcome::{Counters, Event, Observer, Outcome, Tally};
pub(crate) use self::searcher::count_up_to;
pub use self::searcher::{Algorithm, Keep, Searcher, count_solutions, solve};
