//! The killer lines of the forums: `3x3::k:`, or `3x3:d:k:` with diagonals, and a number for each
//! cell. A number is 256 × the sum of the cell's cage + the cage's id, and a sum of 0 is no cage.

use bstr::ByteSlice;
use itertools::Itertools;

use crate::format::parse::{Lines, ReadOptions, Step, quote, whole_number};
use crate::format::text::label;
use crate::model::Puzzle;
use crate::support::{Error, counted};

const HEADS: [&[u8]; 2] = [b"3x3::k:", b"3x3:d:k:"];

pub(crate) fn read(lines: &mut Lines<'_>) -> Option<Step> {
    let line = lines.next()?;
    HEADS.iter().find(|head| line.text.trim_ascii().starts_with(head))?;
    let code = label::first_word(line.text)?;
    Some(label::attach(parse(&line.text[code.clone()], line.options.clone()), line, [code]).into())
}

fn parse(code: &[u8], mut options: ReadOptions) -> Result<Puzzle, Error> {
    let fields = code.split_str(":").skip(3).filter(|field| !field.is_empty());
    let refuse = |field| Error::malformed(format!("{} is not the number of a cage", quote(field)));
    let numbers: Vec<usize> =
        fields.map(|it| whole_number(it).ok_or_else(|| refuse(it))).try_collect()?;
    if numbers.len() != 81 {
        let found = counted(numbers.len(), "number");
        return Err(Error::malformed(format!("{found}, but a killer line has 81")));
    }
    if code.starts_with(HEADS[1]) {
        options.variant.add("diagonal", None)?;
    }
    let cages = numbers.iter().copied().filter(|number| number / 256 > 0).unique().collect_vec();
    if let Some(id) = cages.iter().map(|number| number % 256).duplicates().next() {
        return Err(Error::malformed(format!("cage {id} has two different sums")));
    }
    for cage in cages {
        options.variant.add_cage(cage / 256, numbers.iter().positions(|&own| own == cage), 9)?;
    }
    options.empty_puzzle(9)
}
