//! Checks each grid by its own rules, or what an earlier tool added to its record.

use sudoku_cli::{Input, Inputs, Output, Sink, Status};
use sudoku_core::stream::{Checked, Item};

use crate::finding::{Finding, Origin};
use crate::present::Presenter;
use crate::queue::Queue;

pub(crate) fn check(inputs: Inputs, presenter: &mut Presenter<'_>, sink: &mut Sink) {
    let (args, mut index) = (presenter.args, 0);
    sink.each_batch(inputs, Queue::BATCH, |input, out| {
        if input.records.has_fields() {
            let mut queue = Queue::default();
            queue.push_each(input, &mut index, |queue, origin, record| {
                queue.push_grid_of(record, origin, None, args);
            });
            queue.present(presenter, out);
        } else {
            check_in_place(input, &mut index, presenter, out);
        }
        if input.is_last {
            index = 0;
        }
    });
}

/// Plain grids come by the million, so they are not copied to a queue.
fn check_in_place(
    input: &Input,
    index: &mut u64,
    presenter: &mut Presenter<'_>,
    out: &mut Output<'_>,
) {
    let mut verdicts = presenter.args.workers.verify(input.records.puzzles()).into_iter();
    let mut next_origin = |record| {
        *index += 1;
        Origin { file: &input.name, index: *index, record }
    };
    for item in input.records.items() {
        match item {
            Item::Warning(warning) => out.complain(Status::Positive, input.describe(warning)),
            Item::Fault(error, fields) => {
                presenter.present(&next_origin(None), &Finding::malformed(error, fields), out);
            }
            Item::Puzzle(record) => {
                let Some(verdict) = verdicts.next() else { break };
                let finding = Finding::Checked(Checked::new(record.puzzle, verdict));
                presenter.present(&next_origin(Some(record)), &finding, out);
            }
        }
    }
}
