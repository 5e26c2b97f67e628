//! A line of progress on a terminal, once work has gone on for a second.
//!
//! Time spent waiting for input is not work, so in a pipeline only the slow tool speaks.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::voice::tool;
use crate::support::counted;

const TICK: Duration = Duration::from_millis(200);
const TICKS_PER_SECOND: u64 = 5;
const ERASE_LINE: &str = "\r\x1b[K";

#[derive(Default)]
struct State {
    done: u64,
    total: Option<u64>,
    working: usize,
    ticks: u64,
    is_shown: bool,
    /// Results are being written, perhaps to the same terminal.
    is_hidden: bool,
}

impl State {
    fn tick(&mut self) {
        self.ticks += u64::from(self.working > 0);
        if self.working == 0 || self.ticks <= TICKS_PER_SECOND || self.is_hidden {
            return self.erase();
        }
        let done = match self.total {
            Some(total) => format!("{} of {}", self.done, counted(total, "puzzle")),
            None => counted(self.done, "puzzle"),
        };
        let line =
            format!("{ERASE_LINE}{}: {done} done, {} s\r", tool(), self.ticks / TICKS_PER_SECOND);
        self.is_shown = io::stderr().write_all(line.as_bytes()).is_ok();
    }

    fn erase(&mut self) {
        if std::mem::take(&mut self.is_shown) {
            let _ = io::stderr().write_all(ERASE_LINE.as_bytes());
        }
    }
}

/// Does nothing unless stderr is a terminal.
#[derive(Clone)]
pub(super) struct Progress(Option<Arc<Mutex<State>>>);

impl Progress {
    pub(super) fn start() -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let progress = Self((io::stderr().is_terminal() && !is_dumb).then(Arc::default));
        if progress.0.is_some() {
            let ticker = progress.clone();
            // The ticker lives as long as the process. Without it there is only no progress.
            let _ = std::thread::Builder::new().spawn(move || {
                loop {
                    std::thread::sleep(TICK);
                    ticker.update(State::tick);
                }
            });
        }
        progress
    }

    pub(super) fn while_working(&self, work: impl FnOnce()) {
        self.update(|state| state.working += 1);
        work();
        self.update(|state| state.working -= 1);
    }

    pub(super) fn set_total(&self, total: u64) {
        self.update(|state| state.total = Some(total));
    }

    pub(super) fn add(&self, puzzles: u64) {
        self.update(|state| state.done += puzzles);
    }

    /// Clears the line, and keeps it clear until `allow`.
    pub(super) fn hide(&self) {
        self.update(|state| {
            state.is_hidden = true;
            state.erase();
        });
    }

    pub(super) fn allow(&self) {
        self.update(|state| state.is_hidden = false);
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        if let Some(state) = &self.0 {
            change(&mut state.lock().unwrap_or_else(PoisonError::into_inner));
        }
    }
}
