//! The techniques that assume one solution.
//!
//! A *deadly pattern* is a set of candidates that can only be solved in several ways or none. So
//! one of the *extras*, the other candidates of its cells, is true.

mod bug;
mod extras;
mod loops;

pub(in crate::logic) use self::bug::bug;
pub(in crate::logic) use self::loops::unique_loop;
