//! The flags that say what to read, and how.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use sudoku_core::{Alphabet, Error, Format, ReadOptions, Shape};

use super::values::format_parser;
use crate::input::{Inputs, is_stdin};

const HEADING: &str = "Input";

/// What to read, and how.
#[derive(Clone, Debug, clap::Args)]
pub struct InputArgs {
    /// Files of puzzles; standard input for none, or for -
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The input's format [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(Format::is_readable))]
    #[arg(help_heading = HEADING, hide_short_help = true)]
    from: Option<Format>,

    /// Allow rectangular boxes of R rows by C columns, such as 2x3 for 6×6
    #[arg(long = "box", value_name = "RxC", help_heading = HEADING, hide_short_help = true)]
    boxes: Option<Shape>,

    /// Rules for every puzzle, such as diagonal,anti-king: the @ words of a file
    #[arg(long, value_name = "WORDS", help_heading = HEADING, hide_short_help = true)]
    variant: Option<String>,

    /// The field of a record that holds its puzzle; a.b reaches inside [default: detected]
    #[arg(long, value_name = "NAME", help_heading = HEADING, hide_short_help = true)]
    pub column: Option<String>,

    /// The symbols of the values in order, such as 0123456789ABCDEF or 0-9A-F
    #[arg(long, value_name = "ALPHABET", help_heading = HEADING, hide_short_help = true)]
    pub symbols: Option<Alphabet>,

    /// The input's encoding, such as windows-1250 [default: UTF-8, or UTF-16 with a byte-order mark]
    #[arg(long, value_name = "LABEL", help_heading = HEADING, hide_short_help = true)]
    encoding: Option<String>,

    /// Read an f-puzzles file although it has a drawing that no rule accounts for
    #[arg(long, help_heading = HEADING, hide_short_help = true)]
    ignore_drawings: bool,
}

impl InputArgs {
    /// The files. Fails if a flag is malformed, or a file is also the standard output.
    pub fn inputs(&self) -> Result<Inputs> {
        let mut options = self.board_options()?;
        if let Some(format) = self.from {
            options = options.format(format);
        }
        if let Some(column) = &self.column {
            options = options.column(column);
        }
        Inputs::new(self.paths(), options, self.symbols.clone()).refusing_stdout()
    }

    /// A file that goes with the inputs: its boards are alike, but its format may not be.
    pub fn companion(&self, file: &Path) -> Result<Inputs> {
        ensure!(
            !(is_stdin(file) && self.paths().iter().any(|path| is_stdin(path))),
            "the input and the puzzles to compare it with cannot both be on standard input"
        );
        Ok(Inputs::new(vec![file.into()], self.board_options()?, self.symbols.clone()))
    }

    /// What the flags say about any file of the run.
    pub fn board_options(&self) -> Result<ReadOptions> {
        let flag_error = |flag| move |error: Error| anyhow::Error::new(error).context(flag);
        let mut options = ReadOptions::default().ignore_drawings(self.ignore_drawings);
        if let Some(boxes) = self.boxes {
            options = options.boxes(boxes);
        }
        if let Some(words) = &self.variant {
            options = options.variant(words).map_err(flag_error("--variant"))?;
        }
        if let Some(symbols) = &self.symbols {
            options = options.symbols(symbols.clone());
        }
        if let Some(label) = &self.encoding {
            options = options.encoding(label).map_err(flag_error("--encoding"))?;
        }
        Ok(options)
    }

    /// The paths that will be read, with `-` for standard input.
    pub fn paths(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() }
    }

    /// The names that are no files. A flag that takes its value only after `=` leaves one here.
    pub fn absent_files(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter(|file| !file.exists()).filter_map(|file| file.to_str())
    }
}
