//! Pictures of boards.

pub(super) mod html;
pub(super) mod svg;
