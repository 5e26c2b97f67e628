//! `--compare --summary`: for each size and strategy, the median and the number of capped runs.

use std::collections::BTreeMap;

use itertools::Itertools;
use sudoku_cli::Output;
use sudoku_core::stream::{Field, ReportFormat};

use super::chart::Group;
use super::table::Table;
use crate::args::{Args, Metric};
use crate::measure::Figure;
use crate::strategy::spelled;

#[derive(Default)]
pub(super) struct Summary {
    /// For each size, the runs of each strategy.
    by_size: BTreeMap<usize, Vec<Runs>>,
}

/// The runs of one strategy on one size.
#[derive(Clone, Default)]
struct Runs {
    count: u64,
    capped: u64,
    /// How often each value occurs, as its bits, which sort as it does, and whether it was capped.
    figures: BTreeMap<(u64, bool), u64>,
}

impl Summary {
    /// Adds the figure of each strategy on one puzzle.
    pub(super) fn add(&mut self, size: usize, figures: &[Figure]) {
        let all = self.by_size.entry(size).or_insert_with(|| vec![Runs::default(); figures.len()]);
        for (runs, &Figure { value, is_capped }) in all.iter_mut().zip(figures) {
            runs.count += 1;
            runs.capped += u64::from(is_capped);
            if let Some(value) = value {
                *runs.figures.entry((value.to_bits(), is_capped)).or_default() += 1;
            }
        }
    }

    pub(super) fn write(&self, args: &Args, out: &mut Output<'_>) {
        match args.report {
            Some(format) => self.report(args, format, out),
            None => self.tabulate(args, out),
        }
    }

    /// The medians, for a chart.
    pub(super) fn groups(&self) -> Vec<Group> {
        let group = |(size, all): (&usize, &Vec<Runs>)| Group {
            name: format!("{size}×{size}"),
            figures: all.iter().map(Runs::median).collect(),
        };
        self.by_size.iter().map(group).collect()
    }

    fn report(&self, args: &Args, format: ReportFormat, out: &mut Output<'_>) {
        for (&size, all) in &self.by_size {
            for (column, runs) in args.compare.iter().zip(all) {
                let median = match runs.median().value {
                    None => Field::Null,
                    Some(value) if args.metric == Metric::Seconds => Field::Seconds(value),
                    Some(value) if value.fract() == 0.0 => Field::Count(Some(value as u64)),
                    Some(value) => Field::Number(value),
                };
                let metric = spelled(&args.metric);
                let fields = [
                    ("size", Field::Count(Some(size as u64))),
                    ("strategy", Field::Text(&column.heading)),
                    ("puzzles", Field::Count(Some(runs.count))),
                    ("capped", Field::Count(Some(runs.capped))),
                    ("metric", Field::Text(&metric)),
                    ("median", median),
                ];
                out.write_report(&fields, format);
            }
        }
    }

    fn tabulate(&self, args: &Args, out: &mut Output<'_>) {
        let cell = |runs: &Runs| match (runs.median().abbreviated(args.metric), runs.capped) {
            (median, 0) => median,
            (median, capped) => format!("{median}, {capped} capped"),
        };
        let row = |(size, all): (&usize, &Vec<Runs>)| {
            let first = [format!("{size}×{size}"), all[0].count.to_string()];
            first.into_iter().chain(all.iter().map(cell)).collect_vec()
        };
        let rows = self.by_size.iter().map(row).collect_vec();
        let room =
            |index: usize| rows.iter().map(|row| row[index].chars().count()).max().unwrap_or(0);
        let strategies = args.compare.iter().map(|column| column.heading.as_str());
        let table =
            Table::new(["Size", "Puzzles"].into_iter().chain(strategies).zip((0..).map(room)));
        table.header(out);
        rows.into_iter().for_each(|row| table.row(row.into_iter(), out));
    }
}

impl Runs {
    /// A capped run counts for what it had spent. If one is not above the median, that too is only
    /// a lower bound.
    fn median(&self) -> Figure {
        let ascending = (self.figures.iter()).flat_map(|(&(bits, is_capped), &times)| {
            (0..times).map(move |_| (f64::from_bits(bits), is_capped))
        });
        let count = self.count as usize;
        let middles = ascending.clone().nth((count - 1) / 2).zip(ascending.clone().nth(count / 2));
        Figure {
            value: middles.map(|((lower, _), (upper, _))| lower.midpoint(upper)),
            is_capped: ascending.take(count / 2 + 1).any(|(_, is_capped)| is_capped),
        }
    }
}
