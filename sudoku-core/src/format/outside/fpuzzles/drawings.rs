//! Drawings mean nothing in the format, so one that no field accounts for may stand for a rule.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use serde_json::{Map, Value};

use super::fields::{FIELDS, Place, is_empty, place};
use crate::support::{Error, Remedy};

pub(super) const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// Userscripts draw each of their clues, and mark the drawing with one of these.
const COPY_MARKS: [&str; 3] = ["fromConstraint", "isNewConstraint", "isLLConstraint"];

/// Fails if a drawing or a colour does more than repeat the cells of a field.
pub(super) fn check(puzzle: &Map<String, Value>) -> Result<(), Error> {
    let items = |name: &str| puzzle.get(name).and_then(Value::as_array).into_iter().flatten();
    let mut stated = HashSet::new();
    for field in &FIELDS {
        let lines = items(field.name).filter_map(|item| item["lines"].as_array()).flatten();
        stated.extend(items(field.name).chain(lines).map(cells_in));
        stated.insert(items(field.name).flat_map(cells_in).collect());
    }
    let drawn = DRAWINGS.into_iter().flat_map(|name| {
        items(name).filter(|item| !is_harmless(item)).map(move |item| (name, cells_in(item)))
    });
    let Some((name, cells)) =
        drawn.chain(colours(&puzzle["grid"])).find(|(_, cells)| !stated.contains(cells))
    else {
        return Ok(());
    };
    let at = cells.first().map(|(row, column)| format!(" at r{row}c{column}")).unwrap_or_default();
    let message =
        format!("the {name}{at} is only drawn, and may stand for a rule that no field states");
    Err(Error::unsupported(message).with_remedy(Remedy::IgnoreDrawings))
}

/// Whether a drawing is a marked copy, fog, or a cage that holds metadata as `name: text`.
fn is_harmless(drawing: &Value) -> bool {
    let is_metadata = |text: &str| {
        let name = text.split_once(':').map(|(name, _)| name);
        matches!(text, "FOW" | "FOGLIGHT")
            || name.is_some_and(|name| {
                name.len() > 1 && name.bytes().all(|it| it.is_ascii_alphabetic())
            })
    };
    COPY_MARKS.iter().any(|mark| !is_empty(&drawing[mark]))
        || drawing["value"].as_str().is_some_and(is_metadata)
}

/// Every cell that is named anywhere in `value`.
fn cells_in(value: &Value) -> BTreeSet<Place> {
    match value {
        Value::Array(items) => items.iter().flat_map(cells_in).collect(),
        Value::Object(members) => members.values().flat_map(cells_in).collect(),
        _ => place(value).into_iter().collect(),
    }
}

/// The cells of each colour.
fn colours(grid: &Value) -> impl Iterator<Item = (&'static str, BTreeSet<Place>)> {
    let rows = (1..).zip(grid.as_array().into_iter().flatten());
    let cells = rows.flat_map(|(row, cells)| {
        (1..)
            .zip(cells.as_array().into_iter().flatten())
            .map(move |(column, cell)| ((row, column), cell))
    });
    let coloured = cells.filter_map(|(place, cell)| {
        let colour = [&cell["c"], &cell["cArray"]].into_iter().find(|colour| !is_empty(colour))?;
        let colour = colour.to_string().to_uppercase();
        (!colour.contains("#FFFFFF") && colour != "0").then_some((colour, place))
    });
    let groups = coloured.into_grouping_map().collect::<BTreeSet<_>>();
    groups.into_values().sorted().map(|cells| ("colour", cells))
}
