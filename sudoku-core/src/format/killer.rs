//! The killer lines of the forums: `3x3::k:`, or `3x3:d:k:` with diagonals, and a number for each
//! cell. A number is 256 × the sum of the cell's cage + the cage's id, and a sum of 0 is no cage.

use itertools::Itertools;

use super::line::label_of;
use super::name::Format;
use super::options::ReadOptions;
use super::parsed::{Findings, Parsed};
use super::source::{Line, is_space, whole_number};
use crate::model::Shape;
use crate::support::{Error, counted};

const HEADS: [&[u8]; 2] = [b"3x3::k:", b"3x3:d:k:"];

pub(super) fn detect(line: &Line<'_>, _: Option<usize>, _: &ReadOptions) -> bool {
    HEADS.iter().any(|head| line.trimmed().starts_with(head))
}

pub(super) fn read(line: &Line<'_>, options: &ReadOptions, found: &mut Findings) {
    found.puzzles.push(parse(line, options).map_err(|error| error.at_any(Some(line.position(0)))));
}

fn parse(line: &Line<'_>, options: &ReadOptions) -> Result<Parsed, Error> {
    let shape = Shape::CLASSIC;
    let code = line.words(line.whole(), is_space).next().unwrap_or_default();
    let fields =
        line.fields(code.clone(), |byte| byte == b':').skip(3).filter(|field| !field.is_empty());
    let number = |field: std::ops::Range<usize>| {
        let complaint = || format!("{} is not the number of a cage", line.quote(field.clone()));
        whole_number(&line.bytes[field.clone()])
            .ok_or_else(|| line.position(field.start).malformed(complaint()))
    };
    let numbers: Vec<usize> = fields.map(number).try_collect()?;
    if numbers.len() != shape.cell_count() {
        let found = counted(numbers.len(), "number");
        return Err(Error::malformed(format!(
            "{found}, but a killer line has one for each of 81 cells"
        )));
    }

    let mut options = options.clone();
    if line.trimmed().starts_with(HEADS[1]) {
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
    let label = label_of(line, &[code.end..line.bytes.len(), 0..0]);
    Ok(Parsed::new(options.empty_puzzle(shape.size())?, line.number(), Format::Line)
        .labelled(label))
}
