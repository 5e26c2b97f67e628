//! The fields of f-puzzles that state rules, and the words that they stand for.

use serde_json::Value;

use crate::model::Shape;
use crate::support::{Error, quoted};

/// What a field's items look like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// The field is `true`.
    Flag,
    /// `cells`, and perhaps a sum as `value`.
    Cage,
    /// `lines`, each of which is a clue, and perhaps a gap as `value`.
    Lines,
    /// Two `cells`, and perhaps a difference or a ratio as `value`.
    Dot,
    /// Two `cells`, and the word in upper case as `value`.
    Letter,
    /// A `cell` to which the rule applies.
    Cell,
    /// `cells`, to each of which the rule applies.
    Cells,
    /// A `cell` beside a row or a column, and a `value`.
    Outside,
    /// A `cell` outside, a `direction`, the `cells` of that diagonal, and a `value`.
    Diagonal,
    /// The `cells` of a head, and `lines` that start in it.
    Arrow,
    /// Four `cells`, and their `values`.
    Quad,
    /// `cells`, and their `cloneCells`.
    Clone,
}

pub(super) struct Field {
    pub(super) name: &'static str,
    pub(super) word: &'static str,
    pub(super) form: Form,
    /// Whether only userscripts know it, so that the sites need a drawing of it too.
    pub(super) is_extension: bool,
}

const fn plain(name: &'static str, word: &'static str, form: Form) -> Field {
    Field { name, word, form, is_extension: false }
}

const fn extension(name: &'static str, word: &'static str, form: Form) -> Field {
    Field { name, word, form, is_extension: true }
}

pub(super) const FIELDS: [Field; 35] = [
    plain("antiknight", "anti-knight", Form::Flag),
    plain("antiking", "anti-king", Form::Flag),
    plain("disjointgroups", "disjoint", Form::Flag),
    plain("killercage", "cage", Form::Cage),
    plain("extraregion", "cage", Form::Cage),
    plain("thermometer", "thermo", Form::Lines),
    plain("palindrome", "palindrome", Form::Lines),
    plain("betweenline", "between", Form::Lines),
    plain("arrow", "arrow", Form::Arrow),
    plain("difference", "white", Form::Dot),
    plain("ratio", "black", Form::Dot),
    plain("xv", "x", Form::Letter),
    plain("xv", "v", Form::Letter),
    plain("littlekillersum", "little-killer", Form::Diagonal),
    plain("sandwichsum", "sandwich", Form::Outside),
    plain("odd", "odd", Form::Cell),
    plain("even", "even", Form::Cell),
    plain("minimum", "min", Form::Cell),
    plain("maximum", "max", Form::Cell),
    plain("quadruple", "quad", Form::Quad),
    plain("clone", "clone", Form::Clone),
    extension("renban", "renban", Form::Lines),
    extension("whispers", "whisper", Form::Lines),
    extension("regionsumline", "region-sum", Form::Lines),
    extension("entropicline", "entropic", Form::Lines),
    extension("modularline", "modular", Form::Lines),
    extension("lockout", "lockout", Form::Lines),
    extension("zipperline", "zipper", Form::Lines),
    extension("nabner", "nabner", Form::Lines),
    extension("doublearrow", "double-arrow", Form::Lines),
    extension("slowthermometer", "slow-thermo", Form::Lines),
    extension("xsum", "x-sum", Form::Outside),
    extension("skyscraper", "skyscraper", Form::Outside),
    extension("columnindexer", "column-index", Form::Cells),
    extension("rowindexer", "row-index", Form::Cells),
];

/// The items of the field `negative`, and their words.
pub(super) const NEGATIVES: [(&str, &str); 3] =
    [("difference", "all-white"), ("ratio", "all-black"), ("xv", "all-xv")];

/// A row and a column from 1. Those of 0 and N+1 are outside the board.
pub(super) type Place = (isize, isize);

/// The directions of little killers, and their steps.
pub(super) const DIRECTIONS: [(&str, Place); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

/// The number of a cell's box, from 0.
pub(super) fn box_of(shape: Shape, cell: usize) -> usize {
    let (row, column) = shape.row_and_column(cell);
    row / shape.box_height() * shape.box_height() + column / shape.box_width()
}

/// The items of a list. `null` has none.
pub(super) fn items(list: &Value) -> Result<&[Value], Error> {
    match list {
        Value::Null => Ok(&[]),
        Value::Array(items) => Ok(items),
        _ => Err(not_a("list", list)),
    }
}

/// Reads `"R1C2"`.
pub(super) fn place(cell: &Value) -> Result<Place, Error> {
    let sides =
        cell.as_str().and_then(|name| name.strip_prefix(['R', 'r'])?.split_once(['C', 'c']));
    let number = |digits: &str| digits.parse::<u8>().ok().map(isize::from);
    let place = sides.and_then(|(row, column)| number(row).zip(number(column)));
    place.ok_or_else(|| not_a("cell", cell))
}

pub(super) fn places(cells: &Value) -> Result<Vec<Place>, Error> {
    items(cells)?.iter().map(place).collect()
}

/// A number, which may be in a string. An empty string is none.
pub(super) fn number(value: &Value) -> Result<Option<u64>, Error> {
    let read = match value {
        Value::Null => return Ok(None),
        Value::String(text) if text.trim().is_empty() => return Ok(None),
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_f64(),
    };
    // Some programs write every number with a fraction, as in `9.0`.
    let whole = read.filter(|&number| number == number as u64 as f64);
    whole.map(|number| Some(number as u64)).ok_or_else(|| not_a("number", value))
}

pub(super) fn not_a(what: &str, value: &Value) -> Error {
    let written = quoted(value.to_string().trim_matches('"'));
    Error::malformed(format!("{written} is not a {what}"))
}

/// Whether a field says nothing.
pub(super) fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        _ => false,
    }
}
