//! The engines that search for solutions, and the choice between them.

pub(crate) mod cdcl;
mod clues;
pub(crate) mod csp;
pub(crate) mod dlx;
pub(crate) mod grade;
mod hint;
pub(crate) mod outcome;
pub(crate) mod simd;
pub(crate) mod solver;
pub(crate) mod variant;
mod vector;

pub use self::csp::{Inference, Order, Propagated, Select, Strategy, propagate};
pub use self::grade::*;
pub use self::hint::{Hint, find_hint};
pub use self::outcome::{Counters, Event, Observer, Outcome, Tally};
pub use self::solver::{Algorithm, Keep, Solver, count_solutions, solve};
