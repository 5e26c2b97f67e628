//! SadMan's `.sdk`: `[Puzzle]` above the givens, and then sections with the state of play.

use crate::format::parse::{Line, Lines, Step};
use crate::format::text::rows;

/// Whether the section that a line names is the puzzle, if it names one.
fn is_puzzle(line: Line<'_>) -> Option<bool> {
    let name = line.text.trim_ascii().strip_prefix(b"[")?.strip_suffix(b"]")?;
    let is_name = !name.is_empty() && name.iter().all(u8::is_ascii_alphabetic);
    is_name.then(|| name.eq_ignore_ascii_case(b"puzzle"))
}

pub(crate) fn read(lines: &mut Lines<'_>) -> Option<Step> {
    is_puzzle(lines.next()?)?.then_some(())?;
    let (step, mut ahead) = (rows::read(lines)?, *lines);
    while ahead.find(|line| !line.text.is_empty()).and_then(is_puzzle) == Some(false) {
        while ahead.peek().is_some_and(|line| !line.text.is_empty() && is_puzzle(line).is_none()) {
            ahead.next();
        }
        *lines = ahead;
    }
    Some(step)
}
