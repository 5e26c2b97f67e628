//! A puzzle's text with holes where its cells were, for layouts that never change their length.

use wide::u8x16;

use super::source::count;
use crate::model::GridView;

pub(super) const MAX_CELLS: usize = 81;
/// The text is compared this many bytes at a time.
const BLOCK: usize = 16;

pub(super) struct Holes {
    pub(super) length: usize,
    /// For each byte: the least that it may be, by how much it may be more, and what else it may
    /// be. A hole takes a value or the blank. The last block is padded to take anything.
    rules: Vec<[u8x16; 3]>,
    places: Vec<usize>,
    /// The distance between the holes, if it is always the same.
    stride: Option<usize>,
}

impl Holes {
    /// The holes of `text`, if its digits and dots from `start` on are exactly the cells of `grid`.
    pub(super) fn of(text: &[u8], start: usize, grid: GridView<'_>) -> Option<Self> {
        let is_cell = |byte: u8| byte.is_ascii_digit() || byte == b'.';
        if count(&text[start..], is_cell) != grid.cells.len() {
            return None;
        }
        let places: Vec<usize> = (start..text.len()).filter(|&at| is_cell(text[at])).collect();
        let symbols = || places.iter().map(|&at| text[at]);
        if !symbols().map(value).eq(grid.cells.iter().copied()) {
            return None;
        }
        let blank = symbols().find(|&symbol| value(symbol) == 0).unwrap_or(b'1');
        let mut bytes: Vec<[u8; 3]> = text.iter().map(|&byte| [byte, 0, byte]).collect();
        bytes.resize(text.len().next_multiple_of(BLOCK), [0, u8::MAX, 0]);
        places.iter().for_each(|&at| bytes[at] = [b'1', grid.shape.size() as u8 - 1, blank]);
        let vectors = |block: &[[u8; 3]; BLOCK]| {
            [0, 1, 2].map(|part| u8x16::from(block.map(|rule| rule[part])))
        };
        let rules = bytes.as_chunks().0.iter().map(vectors).collect();

        let step = places[1] - places[0];
        let stride = places.windows(2).all(|pair| pair[1] - pair[0] == step).then_some(step);
        Some(Self { length: text.len(), rules, places, stride })
    }

    /// Takes the cells from the start of `text`, if it fits.
    #[inline(always)]
    pub(super) fn read(&self, text: &[u8], cells: &mut [u16; MAX_CELLS]) -> Option<()> {
        let blocks = text.as_chunks::<BLOCK>().0.get(..self.rules.len())?;
        let fitting = |all: u8x16, (&block, &[least, range, other]): (_, &[u8x16; 3])| {
            let own = u8x16::from(block);
            all & ((own - least).min(range).simd_eq(own - least) | own.simd_eq(other))
        };
        let check = |count: usize| {
            blocks[..count].iter().zip(&self.rules[..count]).fold(u8x16::splat(u8::MAX), fitting)
        };
        // With its length a constant, the loop for a 9×9 `line` or `grid` is unrolled.
        let fits = match blocks.len() {
            6 => check(6),
            11 => check(11),
            count => check(count),
        };
        (fits.to_bitmask() == 0xFFFF).then(|| self.take_cells(text, cells))
    }

    #[inline(always)]
    fn take_cells(&self, text: &[u8], cells: &mut [u16; MAX_CELLS]) {
        let from_first = &text[self.places[0]..];
        // With a fixed length and stride, the first two loops become vector instructions.
        match (
            self.stride,
            from_first.first_chunk::<MAX_CELLS>(),
            from_first.as_chunks().0.first_chunk::<MAX_CELLS>(),
        ) {
            (Some(1), Some(word), _) => {
                cells.iter_mut().zip(word).for_each(|(cell, &symbol)| *cell = value(symbol));
            }
            (Some(2), _, Some(pairs)) => {
                let first_value =
                    |pair| (u16::from_le_bytes(pair) & 0xFF).saturating_sub(b'0'.into());
                cells.iter_mut().zip(pairs).for_each(|(cell, &pair)| *cell = first_value(pair));
            }
            _ => cells.iter_mut().zip(&self.places).for_each(|(cell, &at)| *cell = value(text[at])),
        }
    }
}

/// A dot comes before the digits, so it too gives 0.
#[inline(always)]
fn value(symbol: u8) -> u16 {
    symbol.saturating_sub(b'0').into()
}
