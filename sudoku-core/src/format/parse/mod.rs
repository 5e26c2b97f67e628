//! What the parsers share.

pub(super) mod alphabet;
pub(super) mod bytes;
pub(super) mod cells;
pub(super) mod entry;
pub(super) mod kind;
pub(super) mod lines;
pub(super) mod options;
pub(super) mod parsed;
pub(super) mod values;
