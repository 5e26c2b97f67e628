//! Equivalent puzzles: the least of them, and a random one.

mod canonical;
mod shuffle;

pub(crate) use self::canonical::canonical;
pub(crate) use self::shuffle::shuffled;
pub(crate) use self::shuffle::shuffled_by;
