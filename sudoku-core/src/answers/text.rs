//! Answers that stand somewhere in free text.

use std::borrow::Cow;
use std::collections::HashSet;

use itertools::Itertools;

use super::assign::{assign, is_check_of, is_copy};
use crate::format::{Alphabet, FoundGrid, Reader, find_grids};
use crate::model::{Grid, PuzzleView, Shape};
use crate::support::{Error, ErrorKind};

/// A grid that stands in a text. Its values may be out of range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundAnswer {
    shape: Shape,
    cells: Vec<u16>,
}

impl FoundAnswer {
    /// The values as they were written, a row at a time.
    pub fn rows(&self) -> impl Iterator<Item = &[u16]> {
        self.cells.chunks(self.shape.size())
    }

    /// The grid, with the boxes of its puzzle.
    ///
    /// # Errors
    /// If a value is out of range.
    pub fn to_grid(&self) -> Result<Grid, Error> {
        let Self { shape, cells } = self.clone();
        match cells.iter().position(|&value| usize::from(value) > shape.size()) {
            None => Ok(Grid { shape, cells }),
            Some(cell) => Err(Error::malformed(format!(
                "{} is {}, which is not a value of a {shape}",
                shape.cell_name(cell),
                cells[cell]
            ))),
        }
    }
}

pub(super) fn find_answers(
    puzzles: &[PuzzleView<'_>],
    text: &str,
    symbols: Option<&Alphabet>,
) -> Result<Vec<Vec<FoundAnswer>>, Error> {
    let grids = grids_in(&answer_part(text), puzzles, symbols)?;
    let answers = |(mut own, &puzzle): (Vec<&FoundGrid>, &PuzzleView<'_>)| {
        match own.iter().all(|grid| is_copy(grid, puzzle)) {
            true => own.truncate(1),
            false => own.retain(|grid| !is_copy(grid, puzzle)),
        }
        let answer =
            |grid: &FoundGrid| FoundAnswer { shape: puzzle.shape(), cells: grid.cells.clone() };
        own.into_iter().map(answer).collect()
    };
    Ok(assign(&grids, puzzles).into_iter().zip(puzzles).map(answers).collect())
}

/// The part of a reply that counts: its last `<answer>` if it has any, and never a `<think>`.
fn answer_part(reply: &str) -> Cow<'_, str> {
    // Chat templates put the first opening tag in the prompt, and a reply may be cut off.
    let opening = reply.find("<think>").unwrap_or(reply.len());
    let reply = reply[..opening].rfind("</think>").map_or(reply, |end| &reply[end..]);
    let mut parts = reply.split("<think>");
    let before = parts.next().unwrap_or_default();
    let after = parts.filter_map(|part| Some(part.split_once("</think>")?.1));
    let text = after.fold(Cow::Borrowed(before), |text, part| text + "\n" + part);
    match text.rsplit_once("<answer>") {
        Some((_, last)) => last.split("</answer>").next().unwrap_or(last).to_owned().into(),
        None => text,
    }
}

/// The grids in `text` that have the size of some puzzle, or the reason why there is none.
fn grids_in(
    text: &str,
    puzzles: &[PuzzleView<'_>],
    symbols: Option<&Alphabet>,
) -> Result<Vec<FoundGrid>, Error> {
    let shapes = (puzzles.iter().map(|puzzle| puzzle.shape()))
        .sorted_by_key(|shape| shape.size())
        .dedup_by(|a, b| a.size() == b.size())
        .collect_vec();
    let unsolved: HashSet<&[u16]> =
        (puzzles.iter().map(|puzzle| puzzle.cells())).filter(|cells| cells.contains(&0)).collect();
    let mut grids = Vec::new();
    for shape in &shapes {
        let mut larger = find_grids(text, shape.size(), symbols);
        // Lines of dots are where a form wants a name, unless a puzzle has no givens.
        larger.retain(|grid| {
            grid.cells.iter().any(|&value| value != 0) || unsolved.contains(&grid.cells[..])
        });
        // The rows of a large grid may look like small grids.
        grids.retain(|small: &FoundGrid| {
            let after = larger.partition_point(|large| large.span.start <= small.span.start);
            after == 0 || larger[after - 1].span.end < small.span.end
        });
        grids.extend(larger);
    }
    grids.sort_by_key(|grid| grid.span.start);
    grids.dedup_by(|grid, earlier| is_check_of(grid, earlier, puzzles));
    if !grids.iter().all(|grid| unsolved.contains(&grid.cells[..])) {
        return Ok(grids);
    }

    // The reader knows formats without rows, such as `triples`, and what is wrong with a near miss.
    let (has_copies, mut hint) = (!grids.is_empty(), None);
    for &shape in &shapes {
        for read in Reader::with_shape(text.as_bytes(), shape) {
            match read {
                Ok(grid) if has_copies && unsolved.contains(grid.cells()) => {}
                Ok(grid) if grid.shape().size() == shape.size() => {
                    grids.push(FoundGrid { cells: grid.cells().to_vec(), span: 0..text.len() });
                }
                _ if hint.is_some() => {}
                Ok(grid) => hint = Some(format!(", only a {}", grid.shape())),
                Err(error) if error.kind() != ErrorKind::Malformed => {}
                Err(error) => hint = error.line().map(|_| format!("; {error}")),
            }
        }
    }
    if grids.is_empty() {
        let sizes = shapes.iter().format(" or ");
        return Err(Error::malformed(format!(
            "no whole {sizes} grid found{}",
            hint.unwrap_or_default()
        )));
    }
    Ok(grids)
}
