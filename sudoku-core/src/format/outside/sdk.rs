//! SadMan's `.sdk`: `[Puzzle]` above the givens, and then sections with the state of play.

use crate::format::parse::lines::{Line, Lines};
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::Findings;
use crate::format::text::rows;

fn section_name(line: Line<'_>) -> Option<&[u8]> {
    let name = line.text.trim_ascii().strip_prefix(b"[")?.strip_suffix(b"]")?;
    (!name.is_empty() && name.iter().all(u8::is_ascii_alphabetic)).then_some(name)
}

pub(crate) fn read(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Option<()> {
    let is_puzzle = |name: &[u8]| name.eq_ignore_ascii_case(b"puzzle");
    section_name(lines.next()?).filter(|name| is_puzzle(name))?;
    rows::read(lines, options, found)?;
    let mut ahead = lines.clone();
    while ahead
        .find(|line| !line.text.is_empty())
        .and_then(section_name)
        .is_some_and(|name| !is_puzzle(name))
    {
        while ahead.peek().is_some_and(|line| !line.text.is_empty() && section_name(line).is_none())
        {
            ahead.next();
        }
        *lines = ahead.clone();
    }
    Some(())
}
