//! The files of f-puzzles.

use std::borrow::Cow;

use crate::format::options::ReadOptions;
use crate::format::parsed::Parsed;
use crate::support::{Error, Position};

/// Refuses an object whose `grid` is rows of objects, so that its solution is not taken instead.
pub(crate) fn read_object(
    members: &[(Cow<'_, str>, &str)],
    start: Position,
    _: &ReadOptions,
) -> Option<Result<Parsed, Error>> {
    let (_, grid) = members.iter().find(|(name, _)| name == "grid")?;
    let opening = grid.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(3);
    opening.eq(*b"[[{").then(|| Err(Error::unsupported("f-puzzles files are not read").at(start)))
}
