//! Requests that no puzzle can meet, which are refused without a search.

use std::fmt::Display;

use itertools::Itertools;

use super::pattern::CluePattern;
use super::request::Request;
use crate::model::{MAX_SEARCH_SIZE, MAX_VARIANT_SIZE, check_size_limit};
use crate::search::grade::Difficulty;
use crate::support::{Error, counted};

pub(super) fn impossible<T>(reason: impl Display) -> Result<T, Error> {
    Err(Error::unsupported(format!("impossible: {reason}")))
}

/// Refuses what is known to be impossible. Pencil marks void all that assumes an ordinary puzzle.
pub(super) fn check(request: &Request, has_marks: bool) -> Result<(), Error> {
    let (shape, size) = (request.shape, request.shape.size());
    let is_ordinary = request.is_ordinary() && !has_marks;
    check_size_limit(size, if request.is_ordinary() { MAX_SEARCH_SIZE } else { MAX_VARIANT_SIZE })?;
    if size < 4 {
        return Err(Error::unsupported(format!("sizes start at 4, and this is {size}")));
    }
    if request.uses_dlx && !is_ordinary {
        return Err(Error::unsupported("dancing links generates only ordinary puzzles"));
    }
    if let Some(difficulty) = request.difficulty
        && difficulty > Difficulty::Easy
        && is_ordinary
        && (shape.box_height(), shape.box_width()) == (2, 2)
    {
        return impossible(format!(
            "singles finish every {shape} that has one solution, so none is {difficulty}"
        ));
    }

    let floor = match size {
        _ if request.has_sums() || has_marks => 0,
        // These three come from exhaustive searches.
        4 if is_ordinary => 4,
        6 if is_ordinary => 8,
        9 if is_ordinary => 17,
        // Two values that no clue holds could be exchanged.
        _ => size - 1,
    };
    let Some(pattern) = &request.pattern else {
        return check_clues(request, request.fewest_clues(), request.most_clues(), floor);
    };
    check_clues(request, pattern.clues(), pattern.clues(), floor)?;
    if is_ordinary { check_empty_lines(request, pattern) } else { Ok(()) }
}

fn check_clues(request: &Request, fewest: usize, most: usize, floor: usize) -> Result<(), Error> {
    let (shape, cells) = (request.shape, request.shape.cell_count());
    if fewest > cells {
        return impossible(format!("a {shape} has only {cells} cells"));
    }
    if most < floor {
        return impossible(format!("a {shape} with one solution has at least {floor} clues"));
    }
    let mut counts = fewest.max(floor)..=most.min(cells);
    if !counts.any(|clues| request.symmetry.allows_count(shape, clues)) {
        let counts = [fewest.max(floor), most.min(cells)].into_iter().dedup().join(" to ");
        return impossible(format!("no pattern of {counts} clues has this symmetry"));
    }
    // Each placement finishes a row, a column or a box.
    let most_trivial_blanks = 3 * shape.size();
    match request.difficulty {
        Some(Difficulty::Trivial)
            if request.is_ordinary() && cells.saturating_sub(most) > most_trivial_blanks =>
        {
            impossible(format!("a trivial {shape} has at most {most_trivial_blanks} blanks"))
        }
        Some(difficulty) if difficulty > Difficulty::Trivial && cells - fewest < 4 => {
            impossible(format!("a puzzle with {} is trivial", counted(cells - fewest, "blank")))
        }
        _ => Ok(()),
    }
}

fn check_empty_lines(request: &Request, pattern: &CluePattern) -> Result<(), Error> {
    let (shape, size) = (request.shape, request.shape.size());
    let directions = [
        ("rows", "band", shape.box_height(), (size, 1)),
        ("columns", "stack", shape.box_width(), (1, size)),
    ];
    for (lines, group, breadth, (between, along)) in directions {
        let is_empty = |line: &usize| (0..size).all(|at| !pattern.has(line * between + at * along));
        let mut pairs = (0..size).filter(is_empty).tuple_windows();
        if let Some((a, b)) = pairs.find(|(a, b)| a / breadth == b / breadth) {
            return impossible(format!(
                "{lines} {} and {} share a {group} and have no clue, so they could change places",
                a + 1,
                b + 1
            ));
        }
    }
    Ok(())
}
