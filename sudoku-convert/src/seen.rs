//! The puzzles that must not be written: those of `--exclude`, and with `--dedupe` those so far.

use std::collections::HashSet;
use std::sync::{Condvar, Mutex, PoisonError};

use anyhow::{Result, anyhow};
use itertools::Itertools;
use sudoku_cli::Input;
use sudoku_core::Error;
use sudoku_core::stream::{BatchSize, Identity, PuzzleView};

use crate::args::{Args, Sameness};

pub(crate) struct Seen {
    state: Mutex<State>,
    turn_passed: Condvar,
    /// Without it, only the excluded puzzles are kept out.
    dedupe: Option<Sameness>,
}

#[derive(Default)]
struct State {
    identities: HashSet<Identity>,
    /// The number of the batch whose turn it is.
    turn: u64,
}

impl Seen {
    /// Reads the files to exclude. Any fault in them ends the run, since a puzzle might slip through.
    pub(crate) fn start(args: &Args) -> Result<Self> {
        let (mut state, mut batch) = (State::default(), Input::default());
        for path in &args.exclude {
            let mut inputs = args.input.companion(path)?;
            while inputs.read_whole(&mut batch, BatchSize::puzzles(2048).wait_until_full())? {
                for record in batch.records.iter() {
                    let place = |error: Error| {
                        anyhow!("{}:{}: {}", batch.name, record.line, error.with_advice())
                    };
                    let identity = identity(record.puzzle, args.dedupe).map_err(place)?;
                    state.identities.insert(identity);
                }
            }
        }
        Ok(Self { state: Mutex::new(state), turn_passed: Condvar::new(), dedupe: args.dedupe })
    }

    /// Whether to write each puzzle of a batch. Batches take turns here, so that the first
    /// of several equals is kept on any number of threads.
    pub(crate) fn admit(&self, input: &Input) -> Vec<Result<bool, Error>> {
        let puzzles = input.records.puzzles().iter();
        let identities = puzzles.map(|puzzle| identity(puzzle, self.dedupe)).collect_vec();
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.turn_passed.wait_while(state, |state| state.turn != input.number);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        let mut is_new = |identity| match self.dedupe.is_some() {
            true => state.identities.insert(identity),
            false => !state.identities.contains(&identity),
        };
        let verdicts = identities.into_iter().map(|identity| identity.map(&mut is_new)).collect();
        state.turn += 1;
        self.turn_passed.notify_all();
        verdicts
    }
}

fn identity(puzzle: PuzzleView<'_>, dedupe: Option<Sameness>) -> Result<Identity, Error> {
    match dedupe {
        Some(Sameness::Equivalent) => Identity::of_equivalents(puzzle),
        _ => Ok(Identity::of(puzzle)),
    }
}
