//! A line of progress on a terminal, once work has gone on for a second.
//!
//! Time spent waiting for input is not work, so in a pipeline only the slow tool shows one.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use indicatif::style::ProgressTracker;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::program_name::program_name;

const TICK: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(crate) struct Progress {
    /// It does nothing unless stderr is a terminal.
    bar: ProgressBar,
    /// The number of threads that are at work.
    working: Arc<AtomicU64>,
}

impl Progress {
    pub(crate) fn start() -> Self {
        let (bar, working) = (ProgressBar::no_length(), Arc::<AtomicU64>::default());
        if !bar.is_hidden()
            && let Ok(style) = ProgressStyle::with_template("{line}")
        {
            let line = Line { working: working.clone(), ..Line::default() };
            bar.set_style(style.with_key("line", line));
            bar.enable_steady_tick(TICK);
        }
        Self { bar, working }
    }

    pub(crate) fn while_working(&self, work: impl FnOnce()) {
        self.working.fetch_add(1, Relaxed);
        work();
        self.working.fetch_sub(1, Relaxed);
    }

    /// Keeps the line clear during `write`, whose text may go to the same terminal.
    pub(crate) fn while_hidden<T>(&self, write: impl FnOnce() -> T) -> T {
        if self.bar.is_hidden() { write() } else { self.bar.suspend(write) }
    }

    pub(crate) fn set_total(&self, total: u64) {
        self.bar.set_length(total);
    }

    pub(crate) fn add(&self, puzzles: u64) {
        self.bar.inc(puzzles);
    }

    pub(crate) fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

/// The text of the line, which is empty while the tool waits.
#[derive(Clone, Default)]
struct Line {
    working: Arc<AtomicU64>,
    worked: Duration,
    last_tick: Duration,
}

impl ProgressTracker for Line {
    fn clone_box(&self) -> Box<dyn ProgressTracker> {
        Box::new(self.clone())
    }

    fn tick(&mut self, state: &ProgressState, _: Instant) {
        let previous = std::mem::replace(&mut self.last_tick, state.elapsed());
        if self.working.load(Relaxed) > 0 {
            self.worked += self.last_tick.saturating_sub(previous);
        }
    }

    fn reset(&mut self, _: &ProgressState, _: Instant) {}

    fn write(&self, state: &ProgressState, line: &mut dyn Write) {
        let (done, seconds) = (state.pos(), self.worked.as_secs());
        if seconds > 0 && self.working.load(Relaxed) > 0 {
            let total = state.len().map(|total| format!(" of {total}")).unwrap_or_default();
            let _ = write!(line, "{}: {done}{total} done, {seconds} s", program_name());
        }
    }
}
