//! Small questions about bytes.

use std::ops::Range;

use bstr::ByteSlice;

/// A set of bytes that is tested without a branch. `1` stands for any digit but 0, and `a` and `A`
/// for any letter of their case but x, which is a blank. Each sign of ASCII is itself.
#[derive(Clone, Copy)]
pub(crate) struct ByteSet(u64);

const BITS: [u64; 256] = {
    let (mut bits, mut byte, mut next) = ([0; 256], 0, 4);
    while byte < bits.len() {
        bits[byte] = match byte as u8 {
            b'1'..=b'9' => 1,
            b'a'..=b'w' | b'y' | b'z' => 2,
            b'A'..=b'W' | b'Y' | b'Z' => 4,
            ..b'\t' | 0x0E..b' ' | 0x7F => 8,
            0x80.. => 16,
            _ => {
                next += 1;
                1 << next
            }
        };
        byte += 1;
    }
    bits
};

impl ByteSet {
    #[inline(always)]
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(0, |set, &byte| set | BITS[usize::from(byte)]))
    }

    #[inline(always)]
    pub(crate) fn has(self, byte: u8) -> bool {
        self.has_any(&[byte])
    }

    #[inline(always)]
    pub(crate) fn has_any(self, bytes: &[u8]) -> bool {
        self.0 & Self::of(bytes).0 != 0
    }

    #[inline(always)]
    pub(crate) fn has_only(self, bytes: &[u8]) -> bool {
        self.0 & !Self::of(bytes).0 == 0
    }

    pub(crate) fn has_digit(self) -> bool {
        self.has_any(b"01")
    }

    /// Whether letters differ in case, as they do in a name, a key or a link.
    pub(crate) fn mixes_cases(self) -> bool {
        self.has(b'a') && self.has(b'A')
    }
}

/// `text` without the bytes of `padding` at either end.
#[inline(always)]
pub(crate) fn trim<'a>(text: &'a [u8], padding: &[u8]) -> &'a [u8] {
    let is_padding = |byte: u8| ByteSet::of(padding).has(byte);
    let rest = &text[leading(text, is_padding)..];
    &rest[..rest.iter().rposition(|&byte| !is_padding(byte)).map_or(0, |last| last + 1)]
}

/// Where the words of `text` are, between the bytes of `breaks`.
#[inline]
pub(crate) fn split_words(
    text: &[u8],
    breaks: ByteSet,
) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + leading(&text[end..], |byte| breaks.has(byte));
        end = start + leading(&text[start..], |byte| !breaks.has(byte));
        (start < end).then_some(start..end)
    })
}

/// Where the characters of those words are.
#[inline]
pub(crate) fn split_symbols(text: &[u8], breaks: ByteSet) -> impl Iterator<Item = Range<usize>> {
    text.char_indices()
        .map(|(start, end, _)| start..end)
        .filter(move |it| !breaks.has(text[it.start]))
}

/// The signs that people use for a blank, apart from 0.
#[inline]
pub(crate) fn is_blank_sign(byte: u8) -> bool {
    // Unlike a look-up, this becomes vector instructions in a loop.
    b"._-*?xX".iter().fold(false, |any, &sign| any | (byte == sign))
}

/// Any sign of a blank, 0 included.
#[inline]
pub(crate) fn is_blank(byte: u8) -> bool {
    (byte == b'0') | is_blank_sign(byte)
}

/// Whether two blank signs stand together, as they do in a puzzle and in no number or date.
pub(crate) fn has_adjacent_blanks(text: &[u8]) -> bool {
    text.windows(2).any(|pair| is_blank_sign(pair[0]) & (pair[0] == pair[1]))
}

/// The number that `digits` spell, or `usize::MAX` if it is larger than that.
#[inline]
pub(crate) fn whole_number(digits: &[u8]) -> Option<usize> {
    let append = |number: usize, &byte: &u8| {
        let digit = char::from(byte).to_digit(10)?;
        Some(number.saturating_mul(10).saturating_add(digit as usize))
    };
    if digits.is_empty() { None } else { digits.iter().try_fold(0, append) }
}

/// A search that needs no set-up, which would take longer than a line does.
pub(crate) fn contains(text: &[u8], part: &[u8]) -> bool {
    memchr::memchr_iter(part[0], text).any(|at| text[at..].starts_with(part))
}

/// How many bytes `is_counted` accepts.
#[inline]
pub(crate) fn count(text: &[u8], is_counted: impl Fn(u8) -> bool) -> usize {
    // Sums that fit in a byte are made sixteen at a time.
    let sum = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(is_counted(byte))).sum::<u8>();
    text.chunks(240).map(|chunk| usize::from(sum(chunk))).sum()
}

/// How many bytes at the start of `text` `is_counted` accepts.
#[inline]
pub(crate) fn leading(text: &[u8], is_counted: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !is_counted(byte)).unwrap_or(text.len())
}
