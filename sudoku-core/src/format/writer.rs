//! Writes a puzzle in any format. The text of each is made on its own, on any thread; what must
//! stand between two of them follows from their [`Spacing`].

use std::borrow::Cow;

use itertools::Itertools;

use super::batch::Record;
use super::name::Format;
use super::outside::fpuzzles;
use super::parse::{Alphabet, SYMBOLS, TITLE_PREFIX, as_label};
use super::record::fields::Fields;
use super::record::value::read_field;
use super::sniff::is_plain_title;
use super::text::{array, grid, label, line, marks, pretty, sheet, sukaku, triples};
use crate::cnf;
use crate::draw::{self, Medium};
use crate::model::{Grid, MAX_MARKED_SIZE, MAX_SEARCH_SIZE, MAX_SIZE, PuzzleView, Shape};
use crate::support::{Error, Remedy, append, unicode};

/// The look of a puzzle's text, as far as it bears on its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    /// It takes one line.
    OneLine,
    /// It takes several lines.
    Rows,
    /// It is a `grid`. A reader takes the prose after one for a note.
    SizedRows,
    /// It takes several lines, and the first is a title without a prefix.
    TitledRows,
}

impl Spacing {
    /// What stands between a puzzle of this look and the next.
    pub(crate) fn gap_before(self, next: Self) -> &'static str {
        match (self, next) {
            (Self::OneLine, Self::OneLine) => "",
            (Self::SizedRows, Self::TitledRows) => "\nTitle: ",
            _ => "\n",
        }
    }
}

/// Appends an ordinary 9×9 as a `line`, if that is what is asked for. Millions of these are
/// written at a time, so they skip the checks of [`render`].
#[inline(always)]
pub(crate) fn render_classic_line(
    out: &mut Vec<u8>,
    Record { puzzle: PuzzleView { grid, variant, marks }, label, format: own, .. }: Record<'_>,
    format: Format,
) -> bool {
    let is_bare = variant.is_none() && marks.is_none() && own != Format::Table;
    let is_classic_line = format == Format::Line && grid.shape == Shape::CLASSIC && is_bare;
    if is_classic_line {
        line::write(out, grid, None);
        label::write(out, label);
    }
    is_classic_line
}

/// Appends a puzzle and its label to `out`. In `html`, `pdf` and `cnf` that is a whole file.
/// Only `line` has room for a `solution`.
pub(crate) fn render(
    out: &mut Vec<u8>,
    record: Record<'_>,
    solution: Option<PuzzleView<'_>>,
    format: Format,
    symbols: Option<&Alphabet>,
) -> Result<Spacing, Error> {
    let Record { puzzle, label, .. } = record;
    let symbols = Alphabet::for_size(symbols, puzzle.shape().size());
    let chars = symbols.map_or(&[][..], Alphabet::chars);
    format.check_size(puzzle.shape())?;
    let mut spacing = Spacing::Rows;
    if matches!(format, Format::Block | Format::Pretty | Format::Marks) && !label.is_empty() {
        let is_plain = is_plain_title(label);
        let prefix = if is_plain { b"" } else { TITLE_PREFIX };
        out.extend([prefix, label, b"\n"].concat());
        spacing = if is_plain { Spacing::TitledRows } else { spacing };
    }
    let has_words = write_variant(out, puzzle, format);
    match format {
        Format::Grid => grid::write(out, puzzle.grid),
        Format::Triples => triples::write(out, puzzle.grid),
        Format::Line => {
            line::write(out, puzzle.grid, symbols);
            if let Some(solution) = solution.filter(|own| own.shape() == puzzle.shape()) {
                out.push(b'\t');
                line::write(out, solution.grid, symbols);
            }
        }
        Format::Block | Format::Pretty => pretty::write(out, puzzle, symbols),
        Format::Csv => sheet::write(out, puzzle.grid),
        Format::Json => array::write(out, puzzle.grid),
        Format::Marks => marks::write(out, puzzle, symbols),
        Format::Sukaku => sukaku::write(out, puzzle, symbols),
        Format::Jsonl => Fields::of(record, symbols).write_object(out)?,
        Format::Table => {
            let row = Fields::of(record, symbols);
            let header = row.header(b',');
            header.write(out);
            header.write_row(out, &row.cells());
        }
        Format::Fpuzzles => {
            append!(out, "{}\n", fpuzzles::write::to_json(puzzle, unicode(label)?)?)
        }
        Format::Sudokupad => {
            let json = fpuzzles::write::to_json(puzzle, unicode(label)?)?;
            append!(out, "{}\n", fpuzzles::link::to_sudokupad(&json)?);
        }
        Format::Svg => draw::write_picture(out, puzzle, unicode(label)?, chars),
        Format::Html => draw::write_page(out, Medium::Html, puzzle, unicode(label)?, chars)?,
        Format::Pdf => draw::write_page(out, Medium::Pdf, puzzle, unicode(label)?, chars)?,
        Format::Cnf => cnf::write(out, puzzle).map_err(|error| Error::io(&error))?,
    }
    match format {
        Format::Line | Format::Sukaku => label::write(out, &record.line_label(symbols)),
        Format::Json => out.extend(if has_words { &b"}\n"[..] } else { b"\n" }),
        Format::Jsonl | Format::Fpuzzles | Format::Sudokupad | Format::Svg => {}
        Format::Grid => return Ok(Spacing::SizedRows),
        _ => return Ok(spacing),
    }
    Ok(Spacing::OneLine)
}

/// Writes the words of a variant, and returns whether there were any. They stand on the line of a
/// one-line puzzle, and above any other. In `json` they open an object, which must be closed.
fn write_variant(out: &mut Vec<u8>, puzzle: PuzzleView<'_>, format: Format) -> bool {
    let is_plain = puzzle.variant.is_none() && puzzle.shape() == Shape::CLASSIC;
    let has_own_rules =
        format.has_fields() || matches!(format, Format::Fpuzzles | Format::Sudokupad);
    if is_plain || !format.is_readable() || has_own_rules {
        return false;
    }
    let words = puzzle.variant_words().collect_vec();
    match format {
        _ if words.is_empty() => return false,
        Format::Json => {
            let words = serde_json::Value::from(words.join(" "));
            append!(out, "{{\"variant\":{words},\"puzzle\":");
        }
        Format::Line | Format::Sukaku => words.iter().for_each(|word| append!(out, "@{word} ")),
        _ => words.iter().for_each(|word| append!(out, "@{word}\n")),
    }
    true
}

impl Format {
    /// Fails if it cannot hold a board of this size.
    #[inline]
    pub fn check_size(self, shape: Shape) -> Result<(), Error> {
        let limit = match self {
            Self::Line => SYMBOLS.len(),
            Self::Marks | Self::Sukaku | Self::Fpuzzles | Self::Sudokupad => MAX_MARKED_SIZE,
            Self::Cnf | Self::Svg | Self::Html | Self::Pdf => MAX_SEARCH_SIZE,
            _ => MAX_SIZE,
        };
        let message = match shape.size() {
            1 if self != Self::Grid => format!("a {shape} cannot be written as {self}"),
            size if size > limit => format!("a {shape} is over the limit of {limit} for {self}"),
            _ => return Ok(()),
        };
        Err(Error::unsupported(message).with_remedy(Remedy::WriteAs("grid")))
    }
}

impl Grid {
    /// The grid as a whole file in `format`.
    ///
    /// # Errors
    /// If the format cannot hold a board of this size, or its file is not text.
    pub fn to_text(&self, format: Format) -> Result<String, Error> {
        let text = Record::of(PuzzleView::of(self), format).to_text(format)?;
        // The grid of a jigsaw or a Latin square has no boxes to state.
        let word = format!("@box=1x{}", self.shape.size());
        Ok(text.strip_prefix(&word).map_or(&text[..], |rest| &rest[1..]).to_owned())
    }
}

impl<'a> Record<'a> {
    /// What follows the tab in `line`: its label, or the other cells of its row of a table, less
    /// its rules and any grid, which would give the solution away.
    pub fn line_label(self, symbols: Option<&Alphabet>) -> Cow<'a, [u8]> {
        let Some(fields) = self.fields.filter(|_| self.format == Format::Table) else {
            return self.label.into();
        };
        let (cell_count, highest) = (self.puzzle.cells().len(), self.puzzle.shape().size().min(9));
        let is_value = |&byte: &u8| usize::from(byte.wrapping_sub(b'0')) <= highest;
        // Nearly every solution is one run of digits, which needs no parsing.
        let is_grid = |text: &[u8]| {
            text.len() == cell_count && text.iter().fold(true, |all, byte| all & is_value(byte))
                || text.len() >= cell_count && read_field(text, self.puzzle, symbols).is_ok()
        };
        let mut label = Vec::new();
        for (at, (name, value)) in fields.members.iter().enumerate() {
            let is_own =
                fields.puzzle_path.first() == Some(&at) || name.eq_ignore_ascii_case(b"variant");
            let text = value.bytes.trim_ascii();
            if !(is_own || text.is_empty() || is_grid(text)) {
                label.extend((!label.is_empty()).then_some(b' '));
                label.extend(as_label(text));
            }
        }
        label.into()
    }

    /// The record as a whole file in `format`.
    pub(crate) fn to_text(self, format: Format) -> Result<String, Error> {
        let mut file = Vec::new();
        render(&mut file, self, None, format, None)?;
        String::from_utf8(file).map_err(|_| Error::unsupported(format!("{format} is not text")))
    }
}
