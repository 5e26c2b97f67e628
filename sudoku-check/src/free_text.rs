//! `--last`, `--every` and `--answer`: answers that stand somewhere in free text.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use sudoku_core::cli::internal::{
    Alphabet, FoundGrid, Item, MAX_SIZE, PuzzleView, Record, find_grids, quoted,
};
use sudoku_core::cli::{Input, Inputs, Sink, with_advice};
use sudoku_core::{ErrorKind, Reader};

use crate::against::PUZZLE_BATCH;
use crate::assign::{assign, is_check_of, is_copy};
use crate::finding::{Finding, Origin};
use crate::present::Presenter;
use crate::queue::Queue;

const MAX_TEXT_BYTES: usize = 16 << 20;

/// Takes each file for a text that answers the puzzles at `path`.
pub(crate) fn check_files(
    path: &Path,
    presenter: &mut Presenter<'_>,
    sink: &mut Sink,
) -> Result<()> {
    let args = presenter.args;
    let (mut inputs, mut batches) = (args.input.companion(path)?, Vec::<Input>::new());
    while !batches.last().is_some_and(|batch| batch.is_last) {
        let mut batch = Input::default();
        inputs.read_whole(&mut batch, PUZZLE_BATCH)?;
        batches.push(batch);
    }
    let puzzles = batches.iter().flat_map(|batch| batch.records.iter()).collect_vec();

    sink.set_symbols(args.input.symbols());
    for path in args.input.paths() {
        let (file, mut queue) = (Inputs::name_of(&path), Queue::default());
        let grids = (Inputs::read_text(&path, MAX_TEXT_BYTES).map_err(|error| with_advice(&error)))
            .and_then(|text| grids_in(&text, &puzzles, args.input.symbols()));
        let assigned = assign(grids.as_deref().unwrap_or_default(), &puzzles);
        for ((index, &record), own) in (1..).zip(&puzzles).zip(assigned) {
            let origin = Origin { file: &file, index, record: Some(record) };
            match &grids {
                Err(reason) => {
                    queue.push(origin, Finding::NoAnswer { reason: reason.clone(), rows: None })
                }
                Ok(_) => push_answers(&mut queue, origin, &own, record.puzzle, args.every),
            }
        }
        sink.write(|out| queue.present(presenter, out));
    }
    Ok(())
}

/// Takes a field of each record for a text that answers the record's puzzle.
pub(crate) fn check_field(field: &str, presenter: &mut Presenter<'_>, sink: &mut Sink) {
    let args = presenter.args;
    let (mut inputs, mut index, mut has_warned) = (args.input.inputs(MAX_SIZE), 0, false);
    inputs.set_answer_field(field);
    sink.each_batch(inputs, Queue::BATCH, |input, out| {
        let mut queue = Queue::default();
        let mut next_origin = |record| {
            index += 1;
            Origin { file: &input.name, index, record }
        };
        for item in input.records.items() {
            let record = match item {
                Item::Puzzle(record) => record,
                Item::Warning(warning) => {
                    queue.warn(input.describe(warning));
                    continue;
                }
                Item::Fault(error, _) => {
                    queue.push(next_origin(None), Finding::Malformed(input, error));
                    continue;
                }
            };
            let origin = next_origin(Some(record));
            let text = record
                .field(field)
                .map(|text| String::from_utf8_lossy(&text).into_owned())
                .ok_or_else(|| format!("no field {}", quoted(field)));
            // A summary would not show that the field's name is mistyped.
            if let Err(reason) = &text
                && args.summary
                && !std::mem::replace(&mut has_warned, true)
            {
                queue.warn(format!("{}:{}: {reason}", input.name, record.line));
            }
            match text.and_then(|text| grids_in(&text, &[record], args.input.symbols())) {
                Err(reason) => queue.push(origin, Finding::NoAnswer { reason, rows: None }),
                Ok(grids) => {
                    let grids = grids.iter().collect_vec();
                    push_answers(&mut queue, origin, &grids, record.puzzle, false);
                }
            }
        }
        queue.present(presenter, out);
        if input.is_last {
            index = 0;
        }
    });
}

/// The grids in `text` that have the size of some puzzle, or the reason why there is none.
fn grids_in(
    text: &str,
    puzzles: &[Record<'_>],
    symbols: Option<&Alphabet>,
) -> Result<Vec<FoundGrid>, String> {
    let shapes = (puzzles.iter().map(|record| record.puzzle.shape()))
        .sorted_by_key(|shape| shape.size())
        .dedup_by(|a, b| a.size() == b.size())
        .collect_vec();
    let unsolved: HashSet<&[u16]> = (puzzles.iter().map(|record| record.puzzle.grid.cells()))
        .filter(|cells| cells.contains(&0))
        .collect();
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
        return Err(format!("no whole {sizes} grid found{}", hint.unwrap_or_default()));
    }
    Ok(grids)
}

/// Queues the last of a puzzle's grids, or every one. A copy of the puzzle counts only if there is
/// nothing else, and then as an answer that has not been begun.
fn push_answers<'a>(
    queue: &mut Queue<'a>,
    origin: Origin<'a>,
    grids: &[&FoundGrid],
    puzzle: PuzzleView<'_>,
    takes_every: bool,
) {
    let Some(&last) = grids.last() else { return queue.push(origin, Finding::Missing) };
    let mut answers = grids.iter().copied().filter(|grid| !is_copy(grid, puzzle)).collect_vec();
    if !takes_every || answers.is_empty() {
        answers = vec![answers.pop().unwrap_or(last)];
    }
    for FoundGrid { cells, .. } in answers {
        let shape = puzzle.shape();
        match cells.iter().position(|&value| usize::from(value) > shape.size()) {
            None => {
                queue.push_answer(origin, puzzle.without_marks().with_cells(cells), Some(puzzle))
            }
            Some(cell) => {
                let (name, value) = (puzzle.grid.cell_name(cell), cells[cell]);
                let reason = format!("{name} is {value}, which is not a value of a {shape}");
                let rows = cells.chunks(shape.size()).collect::<serde_json::Value>().to_string();
                queue.push(origin, Finding::NoAnswer { reason, rows: Some(rows) });
            }
        }
    }
}
