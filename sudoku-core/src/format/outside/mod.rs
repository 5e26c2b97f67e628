//! The formats of other programs.

pub(crate) mod fpuzzles;
pub(crate) mod hodoku;
pub(crate) mod killer;
pub(crate) mod opensudoku;
pub(crate) mod sdk;
pub(crate) mod solo;
