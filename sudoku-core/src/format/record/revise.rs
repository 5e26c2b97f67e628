//! The fields of a record whose puzzle has been replaced.

use bstr::ByteSlice;
use itertools::Itertools;

use super::field::CowValue;
use super::fields::{Fields, Value};
use super::json::children;
use super::value::read_field;
use super::write::{Row, push_json};
use crate::format::batch::Record;
use crate::format::parse::alphabet::Alphabet;
use crate::model::{Puzzle, PuzzleView};

/// What becomes of the grids of one record.
pub(crate) struct Revision<'a> {
    /// The record's puzzle, and the one that takes its place.
    pub(crate) old: PuzzleView<'a>,
    pub(crate) new: PuzzleView<'a>,
    /// Gives what takes the place of any other grid on the same board.
    pub(crate) move_grid: Option<&'a dyn Fn(&Puzzle) -> Puzzle>,
    pub(crate) symbols: Option<&'a Alphabet>,
}

impl Revision<'_> {
    /// The fields of `record` with the new grids. Each that changes keeps its value as `NAME_old`.
    pub(crate) fn apply(&self, record: Record<'_>) -> Fields {
        let path = record.fields.map_or(&[0][..], Fields::puzzle_path);
        let mut row = Row::of(record, self.symbols);
        let changes = (row.members.iter().enumerate())
            .filter_map(|(at, (name, value))| Some((at, self.child(at, name, value.get(), path)?)))
            .collect_vec();
        changes.into_iter().for_each(|(at, value)| row.replace(at, value));

        let mut fields = Fields::default();
        row.members.iter().for_each(|(name, value)| fields.push(name, value.get()));
        fields.set_puzzle(path);
        fields
    }

    /// The new value of the child at `index`, if it changes. `path` leads from its parent to the
    /// puzzle, and is empty if the puzzle is elsewhere.
    fn child(
        &self,
        index: usize,
        name: &[u8],
        value: Value<'_>,
        path: &[usize],
    ) -> Option<CowValue<'static>> {
        let (move_grid, text) = (self.move_grid, value.text()?);
        match path.strip_prefix(&[index]) {
            Some([]) => Some(self.in_form_of(value, self.old, self.new)),
            Some(path) => self.container(value, path),
            // Earlier values stay what they were, and all equivalents have one canonical form.
            None if name.ends_with(b"_old") || name == b"canonical" => None,
            None if move_grid.is_none() || text.len() < self.old.cells().len() => None,
            None if matches!(value, Value::Json(json) if json.starts_with('{')) => {
                self.container(value, &[])
            }
            None => match read_field(&text, self.old, self.symbols) {
                Ok(grid) => Some(self.in_form_of(value, grid.view(), move_grid?(&grid).view())),
                Err(_) => self.container(value, &[]),
            },
        }
    }

    /// An object or an array with the changes inside it, if there are any.
    fn container(&self, value: Value<'_>, path: &[usize]) -> Option<CowValue<'static>> {
        let Value::Json(json) = value else { return None };
        let (is_object, mut has_changed) = (json.starts_with('{'), false);
        let mut out = Vec::with_capacity(json.len());
        for (index, (name, old)) in children(json).into_iter().enumerate() {
            let (name, old) = (name.as_bytes(), Value::Json(old));
            out.extend((index > 0).then_some(b','));
            if is_object {
                push_json(&mut out, Value::Text(name)).ok()?;
                out.push(b':');
            }
            let new = self.child(index, name, old, path);
            has_changed |= new.is_some();
            push_json(&mut out, new.as_ref().map_or(old, CowValue::get)).ok()?;
        }
        let inside = String::from_utf8_lossy(&out);
        let json = if is_object { format!("{{{inside}}}") } else { format!("[{inside}]") };
        has_changed.then(|| CowValue::Json(json.into()))
    }

    /// `new` written as `old` was in `value`, so that a column keeps its type and a sentence its words.
    fn in_form_of(
        &self,
        value: Value<'_>,
        old: PuzzleView<'_>,
        new: PuzzleView<'_>,
    ) -> CowValue<'static> {
        let text = value.text().unwrap_or_default();
        if matches!(value, Value::Json(json) if json.starts_with('[')) && new.marks.is_none() {
            return match text[1..].contains(&b'[') {
                true => CowValue::array_of(new),
                false => CowValue::Json(format!("[{}]", new.cells().iter().join(",")).into()),
            };
        }
        let [old, new] = [old, new].map(|grid| CowValue::of_puzzle(grid, self.symbols));
        let with_blank = |blank| {
            let [old, new] = [&old, &new].map(|line| line.text().replace(".", blank));
            text.contains_str(&old).then(|| CowValue::Text(text.replace(old, new).into()))
        };
        with_blank(".").or_else(|| with_blank("0")).unwrap_or(new)
    }
}
