//! The chains of Sudoku Explainer's scale, on an ordinary 9×9 board.
//!
//! A chain's rating depends on the order in which its statements are derived, and following that
//! order is slow. So each search has two parts. A quick one that keeps no order (`reach`,
//! `closure`) says where a chain can be. Only there does the exact one (`walk`, `propagation`) run.

mod alternating;
mod closure;
mod forcing;
mod inner;
mod lookahead;
mod memo;
mod propagation;
mod reach;
mod selection;
mod simple;
mod stage;
mod trail;
mod walk;

pub(super) use self::alternating::AlternatingChains;
pub(super) use self::forcing::{Workspace, forcing_chains, nishio};
pub(super) use self::lookahead::Lookahead;
pub(super) use self::selection::{Found, Wanted};
pub(super) use self::simple::simple_chains;
pub(super) use self::stage::Forcing;
