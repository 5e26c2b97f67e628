//! Requests that no puzzle can meet, which are refused without a search.

use std::fmt::Display;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::pattern::CluePattern;
use super::request::Request;
use crate::logic::{Classic, Rating};
use crate::model::{Grid, MAX_SEARCH_SIZE, MAX_VARIANT_SIZE, PuzzleView, Shape, check_size_limit};
use crate::search::grade::Difficulty;
use crate::support::{Error, counted};

const HIGHEST_KNOWN: Rating = Rating::from_tenths(119);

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

    check_rating(request)?;

    let floor = match size {
        _ if !request.only_differs() || has_marks => 0,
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

fn check_rating(request: &Request) -> Result<(), Error> {
    let Some(wanted) = request.ratings() else { return Ok(()) };
    let empty = Grid::empty(request.shape);
    if request.is_jigsaw || !request.kinds.is_empty() {
        let kind = request.kinds.first().map_or("jigsaw", |kind| kind.name());
        return Err(Error::unsupported(format!(
            "only an ordinary 9×9 has a rating, not a {kind} puzzle"
        )));
    }
    Classic::of(PuzzleView { variant: request.variant.as_ref(), ..PuzzleView::of(&empty) })?;
    if wanted.is_empty()
        && let Some(technique) = request.technique
        && let Some(own) = technique.ratings()
    {
        return impossible(format!("{technique} rates {}", span(&own)));
    }
    if *wanted.start() > HIGHEST_KNOWN {
        return impossible(format!("no puzzle is known to rate above {HIGHEST_KNOWN}"));
    }
    let tenths = wanted.start().tenths()..=wanted.end().tenths();
    let mut ratings =
        tenths.map(Rating::from_tenths).filter(|rating| rating.is_on_scale()).peekable();
    if ratings.peek().is_none() {
        return impossible(format!("no technique rates {}", span(&wanted)));
    }
    if let Some(difficulty) = request.difficulty
        && let own = ratings_of(difficulty)
        && !ratings.any(|rating| own.contains(&rating))
    {
        return impossible(format!("a puzzle that is {difficulty} rates {}", span(&own)));
    }
    Ok(())
}

/// From the easiest stage that goes beyond the grade below, to the hardest that the grade has.
fn ratings_of(difficulty: Difficulty) -> RangeInclusive<Rating> {
    let (least, greatest) = match difficulty {
        Difficulty::Trivial => (10, 10),
        Difficulty::Easy => (12, 23),
        Difficulty::Medium => (17, 34),
        Difficulty::Hard => (25, 54),
        Difficulty::Expert => (45, u8::MAX),
    };
    Rating::from_tenths(least)..=Rating::from_tenths(greatest)
}

fn span(ratings: &RangeInclusive<Rating>) -> String {
    match (ratings.start(), ratings.end()) {
        (least, greatest) if least == greatest => least.to_string(),
        (least, &Rating::MAX) => format!("{least} or more"),
        (least, greatest) => format!("{least} to {greatest}"),
    }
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
    let most_trivial_blanks = most_trivial_blanks(shape);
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

/// Each placement in an ordinary trivial puzzle finishes a row, a column or a box.
pub(super) fn most_trivial_blanks(shape: Shape) -> usize {
    3 * shape.size()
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
