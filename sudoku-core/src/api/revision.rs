//! The fields of a record whose puzzle has been replaced.

use bstr::ByteSlice;
use itertools::Itertools;

use crate::format::record::fields::Value;
use crate::format::{Alphabet, Field, Fields, Record, read_field};
use crate::model::{Puzzle, PuzzleView};

/// What becomes of the grids of one record.
pub(super) struct Revision<'a> {
    /// The record's puzzle, and the one that takes its place.
    pub(super) old: PuzzleView<'a>,
    pub(super) new: PuzzleView<'a>,
    /// Gives what takes the place of any other grid on the same board.
    pub(super) move_grid: Option<&'a dyn Fn(&Puzzle) -> Puzzle>,
    pub(super) symbols: Option<&'a Alphabet>,
}

impl Revision<'_> {
    /// The fields of `record` with the new grids. Each that changes keeps its value as `NAME_old`.
    pub(super) fn apply(&self, record: Record<'_>) -> Fields {
        let mut fields = Fields::of(record, self.symbols);
        self.changes(&fields, &fields.puzzle_path)
            .into_iter()
            .for_each(|(at, new)| fields.replace(at, new));
        fields
    }

    /// The index and the new value of each member that changes.
    fn changes(&self, fields: &Fields, path: &[usize]) -> Vec<(usize, Value)> {
        let members = fields.members.iter().enumerate();
        members
            .filter_map(|(at, (name, value))| Some((at, self.child(at, name, value, path)?)))
            .collect()
    }

    /// The new value of the child at `index`, if it changes. `path` leads from its parent to the
    /// puzzle, and is empty if the puzzle is elsewhere.
    fn child(&self, index: usize, name: &[u8], value: &Value, path: &[usize]) -> Option<Value> {
        let (move_grid, text) = (self.move_grid, value.text());
        match path.strip_prefix(&[index]) {
            Some([]) => Some(self.in_form_of(value, self.old, self.new)),
            Some(path) => self.container(value, path),
            // Earlier values stay what they were, and all equivalents have one canonical form.
            None if name.ends_with(b"_old") || name == b"canonical" => None,
            None if move_grid.is_none() || text.len() < self.old.cells().len() => None,
            None if value.opens(b'{') => self.container(value, &[]),
            None => match read_field(&text, self.old, self.symbols) {
                Ok(grid) => Some(self.in_form_of(value, grid.view(), move_grid?(&grid).view())),
                Err(_) => self.container(value, &[]),
            },
        }
    }

    /// An object or an array with the changes inside it, if there are any.
    fn container(&self, value: &Value, path: &[usize]) -> Option<Value> {
        let (mut children, mut json) = (value.children().ok()?, Vec::new());
        let changes = Some(self.changes(&children, path)).filter(|changes| !changes.is_empty())?;
        changes.into_iter().for_each(|(at, new)| children.members[at].1 = new);
        children.write_json(&mut json, if value.opens(b'{') { *b"{}" } else { *b"[]" }).ok()?;
        Some(Value::of_json(json))
    }

    /// `new` written as `old` was in `value`, so that a column keeps its type and a sentence its words.
    fn in_form_of(&self, value: &Value, old: PuzzleView<'_>, new: PuzzleView<'_>) -> Value {
        let text = value.text();
        if value.opens(b'[') && new.marks.is_none() {
            let array = |values: &[u16]| format!("[{}]", values.iter().format(","));
            return Value::of_json(match text[1..].contains(&b'[') {
                true => format!("[{}]", new.grid.rows().map(array).format(",")),
                false => array(new.cells()),
            });
        }
        let [old, new] = [old, new].map(|grid| Value::of(Field::Puzzle(grid), self.symbols));
        let with_blank = |blank| {
            let [old, new] = [&old, &new].map(|line| line.text().replace(".", blank));
            text.contains_str(&old).then(|| Value::of_text(&text.replace(old, new)))
        };
        with_blank(".").or_else(|| with_blank("0")).unwrap_or(new)
    }
}
