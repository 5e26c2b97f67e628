//! The ordinary 9×9 board as bit masks, and the finders of its patterns.

pub(super) mod aligned;
pub(super) mod board;
pub(super) mod changes;
mod choice;
pub(super) mod formations;
pub(super) mod grades;
pub(super) mod singles;
pub(super) mod templates;
pub(super) mod uniqueness;
pub(super) mod wings;
