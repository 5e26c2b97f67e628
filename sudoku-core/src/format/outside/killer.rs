//! The killer lines of the forums: `3x3::k:`, or `3x3:d:k:` with diagonals, and a number for each
//! cell. A number is 256 × the sum of the cell's cage + the cage's id, and a sum of 0 is no cage.

use bstr::ByteSlice;
use itertools::Itertools;

use crate::format::name::Format;
use crate::format::parse::bytes::{quote, whole_number};
use crate::format::parse::lines::{Line, Lines};
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::{Findings, Parsed};
use crate::format::text::label;
use crate::model::Shape;
use crate::support::{Error, counted};

const HEADS: [&[u8]; 2] = [b"3x3::k:", b"3x3:d:k:"];

pub(crate) fn read(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Option<()> {
    let line = lines.next()?;
    HEADS.iter().any(|head| line.text.trim_ascii().starts_with(head)).then_some(())?;
    found.push(parse(line, options).map_err(|error| error.at_any(Some(line.start))));
    Some(())
}

fn parse(line: Line<'_>, options: &ReadOptions) -> Result<Parsed, Error> {
    let (shape, code) = (Shape::CLASSIC, label::first_word(line.text));
    let fields = line.text[code.clone()].split_str(":").skip(3).filter(|field| !field.is_empty());
    let number = |field: &[u8]| {
        whole_number(field).ok_or_else(|| {
            Error::malformed(format!("{} is not the number of a cage", quote(field)))
        })
    };
    let numbers: Vec<usize> = fields.map(number).try_collect()?;
    if numbers.len() != shape.cell_count() {
        let found = counted(numbers.len(), "number");
        return Err(Error::malformed(format!(
            "{found}, but a killer line has one for each of 81 cells"
        )));
    }

    let mut options = options.clone();
    if line.text[code.clone()].starts_with(HEADS[1]) {
        options.variant.add("diagonal", None)?;
    }
    let cages = numbers.iter().copied().filter(|number| number / 256 > 0).unique().collect_vec();
    if let Some(id) = cages.iter().map(|number| number % 256).duplicates().next() {
        return Err(Error::malformed(format!("cage {id} has two different sums")));
    }
    for cage in cages {
        let cells = numbers.iter().positions(|&number| number == cage);
        options.variant.add_cage(cage / 256, cells, shape.size())?;
    }
    let label = label::around(line, std::iter::once(code))?;
    Ok(Parsed::new(options.empty_puzzle(shape.size())?, line.start, Format::Line).labelled(&label))
}
