//! One search, with its counters and its time.

use std::fmt;
use std::time::Instant;

use sudoku_core::cli::Status;
use sudoku_core::cli::internal::{Counters, Tally};

use crate::args::Metric;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Measured {
    pub(crate) tally: Tally,
    pub(crate) counters: Counters,
    pub(crate) seconds: f64,
}

impl Measured {
    pub(crate) fn of(search: impl FnOnce() -> (Tally, Counters)) -> Self {
        let started = Instant::now();
        let (tally, counters) = search();
        Self { tally, counters, seconds: started.elapsed().as_secs_f64() }
    }

    pub(crate) fn value(&self, metric: Metric) -> Option<f64> {
        match metric {
            Metric::Checks => self.counters.checks.map(|checks| checks as f64),
            Metric::Nodes => self.counters.nodes.map(|nodes| nodes as f64),
            Metric::Seconds => Some(self.seconds),
        }
    }
}

/// The counters and the time as `key=value`.
impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Counters { checks, nodes, backtracks } = self.counters;
        for (name, count) in [("checks", checks), ("nodes", nodes), ("backtracks", backtracks)] {
            if let Some(count) = count {
                write!(f, "{name}={count} ")?;
            }
        }
        write!(f, "seconds={:.6}", self.seconds)
    }
}

/// The word for how a search ended, and the status that it earns.
#[inline]
pub(crate) fn result(tally: Tally, must_be_unique: bool) -> (&'static str, Status) {
    match tally.solutions {
        _ if tally.gave_up.is_some() => ("gave-up", Status::GaveUp),
        0 => ("unsolvable", Status::Negative),
        2.. if must_be_unique => ("ambiguous", Status::Negative),
        _ => ("solved", Status::Positive),
    }
}

/// `1234`, `789K`, `12M`, rounded down; or a time such as `0.25s`, `3.1ms`.
pub(crate) fn abbreviated(value: f64, metric: Metric) -> String {
    if metric == Metric::Seconds {
        let (scaled, unit) = match value {
            ..0.000_999_5 => (value * 1e6, "µs"),
            ..0.999_5 => (value * 1e3, "ms"),
            _ => (value, "s"),
        };
        let text = format!("{scaled:.*}", usize::from(scaled < 10.0));
        return format!("{}{unit}", text.trim_end_matches(".0"));
    }
    let count = value as u64;
    let fits = |&&(unit, _): &&(u64, &str)| {
        count >= 10 * unit || unit > 1000 && count >= unit && count.is_multiple_of(unit)
    };
    let units = [(1_000_000_000, "G"), (1_000_000, "M"), (1000, "K")];
    units
        .iter()
        .find(fits)
        .map_or_else(|| count.to_string(), |(unit, suffix)| format!("{}{suffix}", count / unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_short() {
        let counts = [1234.0, 789_999.0, 1e6, 2_345_678.0, 1e7]
            .map(|count| abbreviated(count, Metric::Checks));
        assert_eq!(counts, ["1234", "789K", "1M", "2345K", "10M"]);
        let times =
            [0.000_042, 0.001, 0.003_14, 0.25, 12.3].map(|time| abbreviated(time, Metric::Seconds));
        assert_eq!(times, ["42µs", "1ms", "3.1ms", "250ms", "12s"]);
    }
}
