//! `--compare`: several strategies on each puzzle.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use itertools::Itertools;
use sudoku_core::Format;
use sudoku_core::cli::internal::{BatchSize, Field, Record};
use sudoku_core::cli::{Inputs, Output, OutputFile, Place, ReportFormat, Sink, Status};

use crate::args::Args;
use crate::chart::{self, Group};
use crate::measure::{Measured, abbreviated, result};

const REPORT_COLUMNS: [&str; 8] =
    ["puzzle", "size", "strategy", "result", "checks", "nodes", "backtracks", "seconds"];

pub(crate) fn run(args: &Args, inputs: Inputs, sink: &mut Sink) -> Result<()> {
    // Prepared first, so that a bad path does not waste the whole run.
    let prepare = |path| OutputFile::prepare(path, Format::Svg, &args.input.paths());
    let chart_file = args.chart.as_deref().map(prepare).transpose()?;
    let table = Table::new(args);
    sink.write(|out| match args.report {
        Some(format) => format.header(out, &REPORT_COLUMNS),
        None => table.header(out),
    });

    let charted = Mutex::new(Vec::new());
    sink.each_batch_parallel(args.jobs, inputs, BatchSize::puzzles(1), |input, out| {
        out.each_puzzle(input, |out, record, place| {
            let search =
                |choice| args.solver_for(choice).search(record.puzzle, 1, None, &mut |_| {});
            let runs = args
                .compare
                .iter()
                .map(|column| Measured::of(|| search(column.choice)))
                .collect_vec();
            match args.report {
                Some(format) => report(args, format, record, place, &runs, out),
                None => table.row(record, place, &runs, out),
            }
            // A capped cell is a result. The answer is unknown only if every strategy gave up.
            out.earn(
                runs.iter().map(|run| result(run.tally, false).1).min().unwrap_or(Status::Positive),
            );
            if chart_file.is_some() {
                let group = Group { name: short_name(args, place), runs };
                charted.lock().unwrap_or_else(PoisonError::into_inner).push((input.number, group));
            }
        });
    });

    let charted = charted.into_inner().unwrap_or_else(PoisonError::into_inner);
    if let Some(mut file) = chart_file
        && !charted.is_empty()
    {
        let groups = charted.into_iter().sorted_by_key(|&(batch, _)| batch).map(|(_, group)| group);
        let picture = chart::draw(&args.compare, &groups.collect_vec(), args.metric);
        let written = file.write_all(picture.as_bytes()).and_then(|()| file.commit());
        written.unwrap_or_else(|error| sink.fail_on(file.name(), &error));
    }
    Ok(())
}

fn short_name(args: &Args, Place { file, line }: Place<'_>) -> String {
    let base = file.rsplit('/').next().unwrap_or(file);
    match line {
        _ if args.input.files.len() <= 1 => format!("line {line}"),
        1 => base.to_owned(),
        _ => format!("{base}:{line}"),
    }
}

fn report(
    args: &Args,
    format: ReportFormat,
    record: Record<'_>,
    place: Place<'_>,
    runs: &[Measured],
    out: &mut Output<'_>,
) {
    for (column, Measured { tally, counters, seconds }) in args.compare.iter().zip(runs) {
        let fields = [
            Field::Text(&place.to_string()),
            Field::Count(Some(record.puzzle.shape().size() as u64)),
            Field::Text(&column.heading),
            Field::Text(result(*tally, false).0),
            Field::Count(counters.checks),
            Field::Count(counters.nodes),
            Field::Count(counters.backtracks),
            Field::Seconds(*seconds),
        ];
        format.row(out, &REPORT_COLUMNS, fields);
    }
}

/// A Markdown table whose widths are fixed beforehand, so that rows can be written as they come.
struct Table<'a> {
    args: &'a Args,
    widths: Vec<usize>,
}

impl<'a> Table<'a> {
    fn new(args: &'a Args) -> Self {
        let name_width =
            |path: &std::path::PathBuf| markdown_text(&Inputs::name_of(path)).chars().count();
        let first = args.input.files.iter().map(name_width).max().unwrap_or("\\<stdin\\>".len())
            + ":999".len();
        let others = args.compare.iter().map(|column| column.heading.len().max("(> 10M)".len()));
        Self {
            args,
            widths: [first.max("Puzzle".len()), "25×25".chars().count()]
                .into_iter()
                .chain(others)
                .collect(),
        }
    }

    fn header(&self, out: &mut Output<'_>) {
        let strategies = self.args.compare.iter().map(|column| column.heading.clone());
        self.line(["Puzzle".into(), "Size".into()].into_iter().chain(strategies), out);
        let rule = |(index, &width): (usize, &usize)| {
            "-".repeat(width - 1) + if index == 0 { "-" } else { ":" }
        };
        self.line(self.widths.iter().enumerate().map(rule), out);
    }

    fn row(&self, record: Record<'_>, place: Place<'_>, runs: &[Measured], out: &mut Output<'_>) {
        let metric = self.args.metric;
        let cell = |run: &Measured| match run.value(metric).map(|value| abbreviated(value, metric))
        {
            None => "-".into(),
            Some(so_far) if run.tally.gave_up.is_some() => format!("(> {so_far})"),
            Some(figure) => figure,
        };
        let puzzle = [markdown_text(&place.to_string()), record.puzzle.shape().to_string()];
        self.line(puzzle.into_iter().chain(runs.iter().map(cell)), out);
    }

    fn line(&self, cells: impl Iterator<Item = String>, out: &mut Output<'_>) {
        let pad = |(index, (cell, &width)): (usize, (String, &usize))| match index {
            0 => format!("{cell:width$}"),
            _ => format!("{cell:>width$}"),
        };
        out.line(format_args!(
            "| {} |",
            cells.zip(&self.widths).enumerate().map(pad).format(" | ")
        ));
    }
}

/// A file name that stays text in a Markdown table.
fn markdown_text(text: &str) -> String {
    let escaped = |c: char| ["\\".repeat("\\|<>[]`*&".contains(c).into()), c.to_string()];
    text.chars().flat_map(escaped).collect()
}
