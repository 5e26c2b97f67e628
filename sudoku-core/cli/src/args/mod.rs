//! Flags that several tools take.

mod input;
mod pages;
mod values;

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Result, anyhow};
use sudoku_core::Budget;

pub use self::input::InputArgs;
pub use self::pages::PageArgs;
pub use self::values::*;

/// The heading in `--help` of the flags for time and threads.
pub const LIMITS: &str = "Limits";

/// The number of worker threads.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Jobs {
    /// Threads to work on; the output is the same for any number [default: all cores]
    #[arg(short, long, value_name = "N", help_heading = LIMITS, hide_short_help = true)]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    const MAX: usize = 512;

    /// One thread, unless the user has asked for more.
    pub fn or_one(self) -> Self {
        Self { jobs: self.jobs.or(Some(NonZeroUsize::MIN)) }
    }

    /// The number to start.
    pub fn count(self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        self.jobs.or_else(cores).map_or(1, NonZeroUsize::get).min(Self::MAX).min(threads_that_fit())
    }
}

/// The allocator sets aside 64 MiB of addresses for each thread, and twice that for a moment.
/// Under a limit on addresses, too many threads would leave none for the work.
#[cfg(unix)]
fn threads_that_fit() -> usize {
    const BYTES_PER_THREAD: u64 = 192 << 20;
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current;
    limit.map_or(usize::MAX, |bytes| (bytes / BYTES_PER_THREAD).clamp(1, Jobs::MAX as u64) as usize)
}

#[cfg(not(unix))]
fn threads_that_fit() -> usize {
    usize::MAX
}

/// The time allowed for each puzzle.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct TimeoutArg<const DEFAULT_SECONDS: u64> {
    #[arg(
        long,
        value_name = "SECONDS",
        value_parser = parse_seconds,
        help_heading = LIMITS,
        hide_short_help = true,
        help = format!("Give up on a puzzle after this long; 0 is no limit [default: {DEFAULT_SECONDS}]"),
    )]
    timeout: Option<Duration>,
}

impl<const DEFAULT_SECONDS: u64> TimeoutArg<DEFAULT_SECONDS> {
    /// The budget for each puzzle.
    pub fn budget(self) -> Budget {
        match self.timeout.unwrap_or(Duration::from_secs(DEFAULT_SECONDS)) {
            Duration::ZERO => Budget::default(),
            timeout => Budget::timeout(timeout),
        }
    }
}

/// The user's seed, or else one from the system's entropy.
pub fn seed_or_random(seed: Option<u64>) -> Result<u64> {
    let random =
        || getrandom::u64().map_err(|error| anyhow!("no random seed: {error}; pass --seed"));
    seed.map_or_else(random, Ok)
}
