//! The puzzles that must not be written: those of `--exclude`, and with `--dedupe` those so far.

use std::collections::HashSet;
use std::sync::{Condvar, Mutex, PoisonError};

use anyhow::{Result, anyhow};
use sudoku_core::Error;
use sudoku_core::cli::internal::BatchSize;
use sudoku_core::cli::{Input, with_advice};

use crate::args::Args;
use crate::identity::Identity;

pub(crate) struct Seen {
    state: Mutex<State>,
    turn_passed: Condvar,
    /// Whether a puzzle that is let through keeps its like out.
    remembers: bool,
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
            while inputs.read_whole(&mut batch, BatchSize::puzzles(2048).despite_pauses())? {
                for record in batch.records.iter() {
                    let place =
                        |error| anyhow!("{}:{}: {}", batch.name, record.line, with_advice(&error));
                    let identity = Identity::of(record.puzzle, args.sameness()).map_err(place)?;
                    state.identities.insert(identity);
                }
            }
        }
        Ok(Self {
            state: Mutex::new(state),
            turn_passed: Condvar::new(),
            remembers: args.dedupe.is_some(),
        })
    }

    /// Whether to write each puzzle of batch `number`. Batches take turns here, so that the first
    /// of several equals is kept on any number of threads.
    pub(crate) fn admit(
        &self,
        number: u64,
        identities: Vec<Result<Identity, Error>>,
    ) -> Vec<Result<bool, Error>> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.turn_passed.wait_while(state, |state| state.turn != number);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        let mut is_new = |identity| match self.remembers {
            true => state.identities.insert(identity),
            false => !state.identities.contains(&identity),
        };
        let verdicts = identities.into_iter().map(|identity| identity.map(&mut is_new)).collect();
        state.turn += 1;
        self.turn_passed.notify_all();
        verdicts
    }
}
