//! One search, with its counters and its time.

use std::fmt;
use std::time::Instant;

use sudoku_core::Error;
use sudoku_core::stream::Field;
use sudoku_core::textbook::{Counters, Tally};

use crate::args::Metric;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Measured {
    pub(crate) tally: Tally,
    pub(crate) counters: Counters,
    pub(crate) seconds: f64,
}

impl Measured {
    pub(crate) fn of(
        search: impl FnOnce() -> Result<(Tally, Counters), Error>,
    ) -> Result<Self, Error> {
        let started = Instant::now();
        let (tally, counters) = search()?;
        Ok(Self { tally, counters, seconds: started.elapsed().as_secs_f64() })
    }

    pub(crate) fn figure(&self, metric: Metric) -> Figure {
        let count = |count: Option<u64>| count.map(|count| count as f64);
        let value = match metric {
            Metric::Checks => count(self.counters.checks),
            Metric::Nodes => count(self.counters.nodes),
            Metric::Backtracks => count(self.counters.backtracks),
            Metric::Seconds => Some(self.seconds),
        };
        Figure { value, is_capped: self.tally.gave_up.is_some() }
    }

    /// The counters and the time, for a record or a report.
    pub(crate) fn fields<'a>(&self) -> impl Iterator<Item = (&'a str, Field<'a>)> + use<'a> {
        let counts = self.counts().map(|(name, count)| (name, Field::Count(count)));
        counts.into_iter().chain([("seconds", Field::Seconds(self.seconds))])
    }

    /// The counters under their names, with none for those that the algorithm lacks.
    fn counts(&self) -> [(&'static str, Option<u64>); 3] {
        let Counters { checks, nodes, backtracks } = self.counters;
        [("checks", checks), ("nodes", nodes), ("backtracks", backtracks)]
    }
}

/// The counters and the time as `key=value`.
impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, count) in self.counts() {
            if let Some(count) = count {
                write!(f, "{name}={count} ")?;
            }
        }
        write!(f, "seconds={:.6}", self.seconds)
    }
}

/// One metric of a search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    /// None if the algorithm has no such counter.
    pub(crate) value: Option<f64>,
    /// Whether the search gave up, so that the value is only a lower bound.
    pub(crate) is_capped: bool,
}

impl Figure {
    /// A cell of a table.
    pub(crate) fn abbreviated(self, metric: Metric) -> String {
        match self.value.map(|value| abbreviated(value, metric)) {
            None => "-".into(),
            Some(so_far) if self.is_capped => format!("(> {so_far})"),
            Some(text) => text,
        }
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
