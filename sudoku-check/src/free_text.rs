//! `--last`, `--every` and `--answer`: answers that stand somewhere in free text.

use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use sudoku_cli::{Input, Inputs, Sink};
use sudoku_core::stream::{FoundAnswer, PuzzleView};

use crate::against::PUZZLE_BATCH;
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
    let (args, checker) = (presenter.args, presenter.args.checker());
    let mut inputs = args.input.companion(path)?.refusing_stdout()?;
    let mut batches = Vec::<Input>::new();
    while !batches.last().is_some_and(|batch| batch.is_last) {
        let mut batch = Input::default();
        inputs.read_whole(&mut batch, PUZZLE_BATCH)?;
        batches.push(batch);
    }
    let records = batches.iter().flat_map(|batch| batch.records.iter()).collect_vec();
    let puzzles = records.iter().map(|record| record.puzzle).collect_vec();

    let options = args.input.board_options()?;
    sink.set_symbols(args.input.symbols.clone());
    for path in args.input.paths() {
        let (file, mut queue) = (Inputs::name_of(&path), Queue::default());
        let text = Inputs::read_text(&path, &options, MAX_TEXT_BYTES);
        let found = text.and_then(|text| checker.find_answers(&puzzles, &text));
        for (at, &record) in records.iter().enumerate() {
            let origin = Origin { file: &file, index: at as u64 + 1, record: Some(record) };
            match &found {
                Ok(found) => {
                    push_answers(&mut queue, origin, &found[at], record.puzzle, args.every)
                }
                Err(error) => queue.push(origin, Finding::no_answer(error.with_advice())),
            }
        }
        sink.write_about(&file, |out| queue.present(presenter, out));
    }
    Ok(())
}

/// Takes a field of each record for a text that answers the record's puzzle.
pub(crate) fn check_field(
    field: &str,
    inputs: Inputs,
    presenter: &mut Presenter<'_>,
    sink: &mut Sink,
) {
    let (args, checker) = (presenter.args, presenter.args.checker());
    let (inputs, mut index) = (inputs.with_options(|options| options.answer_field(field)), 0);
    // A summary would not show that the field's name is mistyped.
    let mut warns_of_absence = args.summary;
    sink.each_batch(inputs, Queue::BATCH, |input, out| {
        let mut queue = Queue::default();
        queue.push_each(input, &mut index, |queue, origin, record| {
            let Some(text) = record.field(field) else {
                let reason = format!("no field '{}'", field.escape_debug());
                if std::mem::take(&mut warns_of_absence) {
                    queue.warn(format!("{}:{}: {reason}", input.name, record.line));
                }
                return queue.push(origin, Finding::no_answer(reason));
            };
            match checker.find_answers(&[record.puzzle], &String::from_utf8_lossy(&text)) {
                Ok(found) => push_answers(queue, origin, &found[0], record.puzzle, false),
                Err(error) => queue.push(origin, Finding::no_answer(error.to_string())),
            }
        });
        queue.present(presenter, out);
        if input.is_last {
            index = 0;
        }
    });
}

/// Queues the last of a puzzle's answers, or every one.
fn push_answers<'a>(
    queue: &mut Queue<'a>,
    origin: Origin<'a>,
    answers: &[FoundAnswer],
    puzzle: PuzzleView<'_>,
    takes_every: bool,
) {
    let Some(last) = answers.len().checked_sub(1) else {
        return queue.push(origin, Finding::Missing);
    };
    for answer in &answers[if takes_every { 0 } else { last }..] {
        match answer.to_grid() {
            Ok(grid) => queue.push_answer(origin, PuzzleView::of(&grid), puzzle),
            Err(error) => {
                let rows = Some(answer.rows().collect::<serde_json::Value>().to_string());
                queue.push(origin, Finding::NoAnswer { reason: error.to_string(), rows });
            }
        }
    }
}
