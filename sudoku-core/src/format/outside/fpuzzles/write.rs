//! Writes a puzzle as the JSON of f-puzzles, with its rules in words for the player.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::fields::{DIRECTIONS, FIELDS, Field, Form, NEGATIVES, box_of};
use crate::model::{
    Boxes, ClueView, Colour, Decoration, Figure, Frame, House, PuzzleView, Shape, Stroke,
};
use crate::support::{Error, Set, value_of};

pub(crate) fn to_json(puzzle: PuzzleView<'_>, title: &str) -> Result<String, Error> {
    let mut file = File { object: Map::new(), shape: puzzle.shape() };
    let has_dots = puzzle.clues().any(|clue| matches!(clue.rule.word, "white" | "black"));
    for clue in puzzle.clues() {
        file.add_clue(clue, has_dots)?;
    }
    let houses = match puzzle.variant.map(|variant| &variant.boxes) {
        Some(Boxes::Absent) => "row and column",
        Some(Boxes::Regions(_)) => "row, column and region",
        _ => "row, column and box",
    };
    let basics = format!("Place 1 to {} once in each {houses}.", file.shape.size());
    let rules =
        [basics].into_iter().chain(puzzle.clues().map(ClueView::statement).unique()).join("\n");
    file.object.insert("ruleset".into(), rules.into());
    if !title.is_empty() {
        file.object.insert("title".into(), title.into());
    }
    // Programs know a link by how it starts, so the size comes first.
    let rest = Value::from(file.object).to_string();
    Ok(format!("{{\"size\":{},\"grid\":{},{}", file.shape.size(), grid(puzzle), &rest[1..]))
}

fn grid(puzzle: PuzzleView<'_>) -> Value {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    let marks = puzzle.marks.map(|_| (puzzle.open_values(), puzzle.without_marks().open_values()));
    let cell = |(index, &value): (usize, &u16)| {
        let mut cell = if value == 0 { json!({}) } else { json!({"value": value, "given": true}) };
        let region = match puzzle.variant.map(|variant| &variant.boxes) {
            Some(Boxes::Absent) => None,
            Some(Boxes::Regions(map)) => Some(map[index].into()),
            _ => Some(box_of(shape, index)),
        };
        if Shape::squarest(size).is_none_or(|usual| region != Some(box_of(usual, index))) {
            cell["region"] = region.into();
        }
        if let Some((open, unmarked)) = &marks
            && open[index] != unmarked[index]
        {
            // No marks at all would say nothing, so a cell without a candidate keeps one that clashes.
            let mask =
                if open[index] == 0 { shape.every_value() & !unmarked[index] } else { open[index] };
            cell["givenPencilMarks"] = Set::<1>::of_mask(mask).iter().map(value_of).collect();
        }
        cell
    };
    puzzle.grid.cells.iter().enumerate().map(cell).collect_vec().chunks(size).collect()
}

struct File {
    object: Map<String, Value>,
    shape: Shape,
}

impl File {
    fn name(&self, cell: usize) -> String {
        self.shape.cell_name(cell).to_uppercase()
    }

    fn names(&self, cells: &[usize]) -> Value {
        cells.iter().map(|&cell| self.name(cell)).collect()
    }

    /// The place outside the board that is one `step` before `cell`.
    fn outside(&self, cell: usize, (down, right): (isize, isize)) -> String {
        let size = self.shape.size();
        format!("R{}C{}", (cell / size + 1) as isize - down, (cell % size + 1) as isize - right)
    }

    fn push(&mut self, field: &str, item: Value) {
        if let Value::Array(items) = self.object.entry(field).or_insert(json!([])) {
            items.push(item);
        }
    }

    fn add_clue(&mut self, clue: ClueView<'_>, has_dots: bool) -> Result<(), Error> {
        let word = clue.rule.word;
        let field = FIELDS.iter().find(|field| field.word == word);
        let negative = NEGATIVES.iter().find(|(_, own)| *own == word);
        let mut set = |flag: &str| _ = self.object.insert(flag.into(), true.into());
        match (word, field, negative) {
            ("diagonal", ..) => ["diagonal+", "diagonal-"].into_iter().for_each(set),
            ("all-white", ..) => set("nonconsecutive"),
            // In f-puzzles a dot is always an exception.
            ("non-consecutive", ..) if !has_dots => set("nonconsecutive"),
            ("windoku", ..) => {
                for window in (0..4).map(House::Window) {
                    let cells = self.names(&self.shape.cells_of(window).collect_vec());
                    self.push("extraregion", json!({"cells": cells}));
                }
            }
            (_, Some(field), _) if field.form == Form::Flag => set(field.name),
            (_, Some(field), _) => self.add_items(field, clue),
            (.., Some((name, _))) => self.push("negative", json!(name)),
            _ => {
                let beside = if word == "non-consecutive" { " beside dots" } else { "" };
                let message = format!("f-puzzles has no field for @{word}{beside}");
                return Err(Error::unsupported(message));
            }
        }
        Ok(())
    }

    fn add_items(&mut self, field: &Field, clue: ClueView<'_>) {
        let ((head, rest), cells) = (clue.cells.split_at(clue.head), self.names(&clue.cells));
        let outside = || self.outside(clue.cells[0], clue.first_step());
        let mut item = match field.form {
            Form::Cell => {
                let items = clue.cells.iter().map(|&cell| json!({"cell": self.name(cell)}));
                return items
                    .collect_vec()
                    .into_iter()
                    .for_each(|item| self.push(field.name, item));
            }
            Form::Lines => json!({"lines": [cells]}),
            Form::Arrow => {
                let shaft = self.names(&clue.cells[clue.head - 1..]);
                json!({"cells": self.names(head), "lines": [shaft]})
            }
            Form::Letter => json!({"cells": cells, "value": field.word.to_uppercase()}),
            Form::Outside => json!({"cell": outside()}),
            Form::Diagonal => {
                let direction = DIRECTIONS.iter().find(|it| it.1 == clue.first_step());
                json!({"cell": outside(), "direction": direction.map(|it| it.0), "cells": cells})
            }
            Form::Quad => json!({"cells": cells, "values": clue.numbers[..]}),
            Form::Clone => json!({"cells": self.names(head), "cloneCells": self.names(rest)}),
            Form::Cage | Form::Dot | Form::Cells | Form::Flag => json!({"cells": cells}),
        };
        // Programs differ in the gap that they assume for a line.
        if field.form != Form::Quad
            && (!clue.numbers.is_empty() || field.form == Form::Lines && clue.number() > 0)
        {
            item["value"] = clue.number().to_string().into();
        }
        self.push(field.name, item);
        if field.is_extension {
            clue.decorations().into_iter().for_each(|decoration| self.draw(decoration, field.name));
        }
    }

    fn draw(&mut self, decoration: Decoration, source: &str) {
        let figure = |cell: String, fill: &str, side: f64| {
            json!({"cells": [cell], "baseC": fill, "outlineC": "#999999", "fontC": "#000000",
                   "width": side, "height": side})
        };
        let (field, mut drawing) = match decoration {
            Decoration::Line { cells, colour, stroke, .. } => {
                let is_thin = matches!(stroke, Stroke::Thin | Stroke::Dashed);
                let (lines, width) = ([self.names(&cells)], if is_thin { 0.1 } else { 0.25 });
                ("line", json!({"lines": lines, "outlineC": tone(colour), "width": width}))
            }
            Decoration::Shade { cells, colour } => (
                "cage",
                json!({"cells": self.names(&cells), "outlineC": tone(colour), "fontC": "#000000"}),
            ),
            Decoration::Figure { cell, figure: Figure::Diamond } => {
                let mut diamond = figure(self.name(cell), "#FFFFFF", 0.55);
                diamond["angle"] = 45.into();
                ("rectangle", diamond)
            }
            Decoration::Figure { cell, figure: kind } => {
                let fill = if kind == Figure::Ring { "#FFFFFF" } else { "#CCCCCC" };
                ("circle", figure(self.name(cell), fill, 0.8))
            }
            Decoration::Outside { cell, step, number, frame } => {
                let mut framed = figure(self.outside(cell, step), "#FFFFFF", 0.8);
                framed["value"] = number.to_string().into();
                (if frame == Frame::Circle { "circle" } else { "rectangle" }, framed)
            }
            // The sites draw the rest for the fields that they know.
            _ => return,
        };
        drawing["fromConstraint"] = source.into();
        self.push(field, drawing);
    }
}

fn tone(colour: Colour) -> &'static str {
    match colour {
        Colour::Grey => "#BBBBBB",
        Colour::Green => "#67C967",
        Colour::Purple => "#C98AE6",
        Colour::Blue => "#6FB7F0",
        Colour::Orange => "#F5B971",
        Colour::Teal => "#4FC3B8",
        Colour::Pink => "#F2A3C7",
        Colour::Yellow => "#E8D44D",
        Colour::Red => "#EC7C7C",
        Colour::Brown => "#B9926B",
    }
}
