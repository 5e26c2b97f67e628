//! Reads the givens and the rules. A stored `solution` is never looked at.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::drawings::{self, DRAWINGS};
use super::fields::{
    DIRECTIONS, FIELDS, Field, Form, NEGATIVES, Place, box_of, is_empty, items, not_a, number,
    place, places,
};
use crate::format::name::Format;
use crate::format::parse::{Line, Parsed, ReadOptions, SYMBOLS, as_label, quote};
use crate::format::record::fields::Fields;
use crate::model::{MAX_MARKED_SIZE, Marks, Puzzle, Shape};
use crate::support::Error;

/// The fields that state no rule, or that are read with the board.
const OTHER_FIELDS: &str = "size grid title author ruleset solution disabledlogic \
    truecandidatesoptions highlightConflicts successMessage fogofwar foglight";

/// Reads an object if its `grid` is rows of objects.
pub(crate) fn read_object(fields: &Fields, at: Line<'_>) -> Option<Parsed> {
    let grid = fields.get("grid")?.bytes.iter().filter(|byte| !byte.is_ascii_whitespace());
    grid.take(3).eq(b"[[{").then_some(())?;
    let puzzle = read(fields, at.options.clone()).map_err(|error| error.within("f-puzzles"));
    let format = puzzle.as_ref().map_or(Format::Line, Format::of_word);
    let label =
        fields.get("title").filter(|title| title.opens(b'"')).map(|it| as_label(&it.text()));
    Some(Parsed { label: label.unwrap_or_default(), ..Parsed::within(puzzle, at.start, format) })
}

fn read(fields: &Fields, mut options: ReadOptions) -> Result<Puzzle, Error> {
    if fields.byte_count() > 1 << 20 {
        return Err(Error::unsupported("it is over the limit of 1 MiB"));
    }
    // The words come in the order of the file.
    let names = fields.members.iter().map(|(name, _)| String::from_utf8_lossy(name).into_owned());
    let values = fields.members.iter().map(|(_, value)| serde_json::from_slice(&value.bytes));
    let object: Result<Map<_, _>, _> = values.process_results(|it| names.clone().zip(it).collect());
    let object = &object.map_err(|error| Error::malformed(error.to_string()))?;
    let rows: Vec<&[Value]> = items(&object["grid"])?.iter().map(items).try_collect()?;
    let size = rows.len();
    let stated = object.get("size").map(number).transpose()?.flatten();
    if stated != Some(size as u64)
        || size > MAX_MARKED_SIZE
        || rows.iter().any(|row| row.len() != size)
    {
        return Err(Error::malformed(
            "'grid' must be as many rows of as many cells as 'size' says",
        ));
    }
    let cells = rows.into_iter().flatten().collect_vec();
    region_words(&cells, size)?.iter().try_for_each(|word| options.variant.add(word, None))?;
    for name in names.unique().filter(|name| !is_empty(&object[name])) {
        let words = words_of(&name, &object[&name], object, size as isize);
        let added = words
            .and_then(|words| words.iter().try_for_each(|word| options.variant.add(word, None)));
        added.map_err(|error| error.within(&format!("field {}", quote(name.as_bytes()))))?;
    }
    if !options.ignores_drawings {
        drawings::check(object)?;
    }
    fill(options.empty_puzzle(size)?, &cells)
}

/// Sets the givens and the given pencil marks. Other values are a player's, or the solution.
fn fill(mut puzzle: Puzzle, cells: &[&Value]) -> Result<Puzzle, Error> {
    let shape = puzzle.grid.shape;
    let value = |written: &Value| match number(written)? {
        Some(value @ 1..) if value <= shape.size() as u64 => Ok(value as u16),
        _ => Err(not_a(&format!("value of a {shape}"), written)),
    };
    let mut masks = vec![shape.every_value(); cells.len()];
    for (index, cell) in cells.iter().enumerate() {
        let marks = items(&cell["givenPencilMarks"])?;
        if !is_empty(&cell["given"]) && !is_empty(&cell["value"]) {
            puzzle.grid.cells[index] = value(&cell["value"])?;
        } else if !marks.is_empty() {
            masks[index] =
                marks.iter().map(value).fold_ok(0, |mask, value| mask | 1 << (value - 1))?;
        }
    }
    puzzle.marks = masks.iter().any(|&mask| mask != shape.every_value()).then(|| Marks::new(masks));
    // Other programs have a grid of objects too, and other names for what is given.
    let is_bare = puzzle.view().ordinary().is_some() && puzzle.grid.view().clues() == 0;
    if is_bare && cells.iter().any(|cell| !is_empty(&cell["value"])) {
        return Err(Error::malformed("cells have a 'value', but none is marked as 'given'"));
    }
    Ok(puzzle)
}

/// Only a cell that has left its usual box has a `region`, which is `null` if it is in none.
fn region_words(cells: &[&Value], size: usize) -> Result<Vec<String>, Error> {
    let region = |(index, cell): (usize, &&Value)| match cell.get("region") {
        Some(region) => number(region),
        None => Ok(Shape::squarest(size).map(|shape| box_of(shape, index) as u64)),
    };
    let regions: Vec<Option<u64>> = cells.iter().enumerate().map(region).try_collect()?;
    let cells_of = |&id| regions.iter().positions(|&own| own == Some(id)).collect_vec();
    let groups = regions.iter().flatten().unique().map(cells_of).collect_vec();
    if groups.len() != size || groups.iter().any(|group| group.len() != size) {
        let place = |&cell: &usize| ((cell / size + 1) as isize, (cell % size + 1) as isize);
        let cages = groups.iter().map(|group| format!("cage=:{}", names(group.iter().map(place))));
        return Ok(["latin".into()].into_iter().chain(cages).collect());
    }
    let mut shapes = (2..size).filter_map(|height| Shape::with_boxes(height, size / height).ok());
    let has_boxes = |&shape: &Shape| {
        shape.size() == size
            && groups.iter().all(|group| group.iter().map(|&cell| box_of(shape, cell)).all_equal())
    };
    Ok(vec![match shapes.find(has_boxes) {
        Some(shape) => format!("box={}x{}", shape.box_height(), shape.box_width()),
        None => {
            let region = |cell| groups.iter().position(|group| group.contains(&cell)).unwrap_or(0);
            let map = (0..cells.len()).map(|cell| char::from(SYMBOLS[region(cell)]));
            format!("regions={}", map.format(""))
        }
    }])
}

fn names(cells: impl IntoIterator<Item = Place>) -> String {
    cells.into_iter().map(|(row, column)| format!("r{row}c{column}")).join(",")
}

/// The words for a field that is not empty.
fn words_of(
    name: &str,
    value: &Value,
    object: &Map<String, Value>,
    size: isize,
) -> Result<Vec<String>, Error> {
    let has = |name: &str| object.get(name).is_some_and(|value| !is_empty(value));
    let word = match name {
        "diagonal-" if has("diagonal+") => "diagonal".into(),
        "diagonal+" if has("diagonal-") => return Ok(Vec::new()),
        "diagonal-" => format!("cage=:{}", names((1..=size).map(|at| (at, at)))),
        "diagonal+" => format!("cage=:{}", names((1..=size).map(|at| (size + 1 - at, at)))),
        "nonconsecutive" if has("difference") || has("ratio") => "all-white".into(),
        "nonconsecutive" => "non-consecutive".into(),
        "negative" => {
            let word = |item: &Value| match NEGATIVES.iter().find(|(name, _)| item == name) {
                Some((_, word)) => Ok(word.to_string()),
                None => Err(not_a("negative rule", item)),
            };
            return items(value)?.iter().map(word).collect();
        }
        _ if OTHER_FIELDS.split(' ').contains(name) || DRAWINGS.contains(&name) => {
            return Ok(Vec::new());
        }
        _ => {
            let field = FIELDS.iter().find(|field| field.name == name);
            let unknown = || Error::unsupported("this is not read, and may be a rule");
            return field_words(field.ok_or_else(unknown)?, value, size);
        }
    };
    Ok(vec![word])
}

fn field_words(field: &Field, value: &Value, size: isize) -> Result<Vec<String>, Error> {
    let cells: Vec<Place> = match field.form {
        Form::Flag => return Ok(vec![field.word.into()]),
        Form::Cell => items(value)?.iter().map(|item| place(&item["cell"])).try_collect()?,
        Form::Cells => {
            items(value)?.iter().map(|item| places(&item["cells"])).flatten_ok().try_collect()?
        }
        _ => {
            let words = items(value)?.iter().map(|item| item_words(field, item, size));
            return words.flatten_ok().collect();
        }
    };
    Ok(vec![format!("{}={}", field.word, names(cells.into_iter().unique()))])
}

/// The words for one item of a field. A clue whose number was never typed has none.
fn item_words(field: &Field, item: &Value, size: isize) -> Result<Vec<String>, Error> {
    if !item.is_object() {
        return Err(not_a("clue", item));
    }
    let (cells, written) = (places(&item["cells"])?, &item["value"]);
    let lines: Vec<Vec<Place>> = items(&item["lines"])?.iter().map(places).try_collect()?;
    let is_on_board =
        |&(row, column): &Place| (1..=size).contains(&row) && (1..=size).contains(&column);
    let word = |head: &str, cells: &[Place]| {
        format!("{}={head}{}", field.word, names(cells.iter().copied()))
    };
    let head = || Ok::<_, Error>(number(written)?.map(|number| format!("{number}:")));
    let first_two = |step: Place| {
        let (row, column) = place(&item["cell"])?;
        let cells = [1, 2].map(|steps| (row + steps * step.0, column + steps * step.1));
        let cells = cells.into_iter().take_while(is_on_board).collect_vec();
        Ok::<_, Error>(head()?.map(|head| word(&head, &cells)).into_iter().collect())
    };
    Ok(match field.form {
        Form::Lines | Form::Arrow if item.get("lines").is_none() => {
            return Err(not_a("clue with 'lines'", item));
        }
        Form::Lines => {
            let usual_gap = format!("{}:", (size + 1) / 2);
            let head = head()?.filter(|head| field.word != "whisper" || *head != usual_gap);
            let head = head.unwrap_or_default();
            // Where order means nothing, a closed line lists each cell once.
            let is_set = matches!(field.word, "renban" | "nabner");
            let cells =
                |line: Vec<_>| if is_set { line.into_iter().unique().collect() } else { line };
            let lines = lines.into_iter().map(cells).filter(|line| line.len() > 1);
            lines.map(|line| word(&head, &line)).collect()
        }
        Form::Arrow => {
            let head = names(cells.iter().copied().sorted()) + ":";
            let shafts = lines.iter().map(|line| {
                line.iter().copied().skip_while(|cell| cells.contains(cell)).collect_vec()
            });
            shafts.filter(|shaft| !shaft.is_empty()).map(|shaft| word(&head, &shaft)).collect()
        }
        Form::Cage => vec![word(&head()?.unwrap_or(":".into()), &cells)],
        Form::Letter => match written.as_str().map(str::to_lowercase).as_deref() {
            _ if is_empty(written) => Vec::new(),
            Some(letter @ ("x" | "v")) => vec![format!("{letter}={}", names(cells))],
            _ => return Err(not_a("letter X or V", written)),
        },
        Form::Outside => {
            let (row, column) = place(&item["cell"])?;
            let inwards = |line: isize| isize::from(line == 0) - isize::from(line > size);
            first_two((inwards(row), inwards(column)))?
        }
        Form::Diagonal => {
            let direction = DIRECTIONS.iter().find(|(name, _)| item["direction"] == *name);
            first_two(direction.ok_or_else(|| not_a("direction", &item["direction"]))?.1)?
        }
        Form::Quad => {
            let values: Vec<u64> =
                items(&item["values"])?.iter().map(number).flatten_ok().try_collect()?;
            let corner = cells.iter().copied().min().filter(|&(row, column)| {
                cells.len() == 4 && cells.contains(&(row + 1, column + 1))
            });
            let corner = corner.ok_or_else(|| not_a("square of four cells", &item["cells"]))?;
            let head = format!("{}:", values.iter().format(","));
            if values.is_empty() { Vec::new() } else { vec![word(&head, &[corner])] }
        }
        Form::Clone => vec![word(&(names(cells) + ":"), &places(&item["cloneCells"])?)],
        _ => vec![word(&head()?.unwrap_or_default(), &cells)],
    })
}
