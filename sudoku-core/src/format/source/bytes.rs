//! Small questions about bytes.

/// A set of bytes that is tested without a branch, since the cells of a puzzle are unpredictable.
pub(crate) struct ByteSet([bool; 256]);

impl ByteSet {
    pub(crate) const fn of(mut bytes: &[u8]) -> Self {
        let mut members = [false; 256];
        while let [byte, rest @ ..] = bytes {
            members[*byte as usize] = true;
            bytes = rest;
        }
        Self(members)
    }

    #[inline]
    pub(crate) fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }

    pub(crate) fn has_all(&self, bytes: &[u8]) -> bool {
        bytes.iter().all(|&byte| self.has(byte))
    }
}

#[inline]
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// The signs that people use for a blank, apart from 0.
#[inline]
pub(crate) fn is_blank_sign(byte: u8) -> bool {
    const SIGNS: ByteSet = ByteSet::of(b"._-*?xX");
    SIGNS.has(byte)
}

/// Any sign of a blank, 0 included.
#[inline]
pub(crate) fn is_blank(byte: u8) -> bool {
    (byte == b'0') | is_blank_sign(byte)
}

/// Whether text is only a line drawn between rows.
pub(crate) fn is_rule(text: &[u8]) -> bool {
    const STROKES: ByteSet = ByteSet::of(b"-=+|*_~.:'`!/\\ \t");
    let only = |allowed: &[u8]| text.iter().all(|byte| allowed.contains(byte));
    let draws = || text.contains(&b'=') || text.contains(&b'+') || contains(text, b"--");
    STROKES.has_all(text) && (draws() || only(b"-:| ") || only(b"_| ") || only(b"*~ "))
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

pub(crate) fn contains(text: &[u8], part: &[u8]) -> bool {
    text.windows(part.len()).any(|window| window == part)
}

/// How many bytes `is_counted` accepts.
#[inline]
pub(crate) fn count(text: &[u8], is_counted: impl Fn(u8) -> bool) -> usize {
    text.iter().filter(|&&byte| is_counted(byte)).count()
}

/// How many bytes at the start of `text` `is_counted` accepts.
#[inline]
pub(crate) fn leading(text: &[u8], is_counted: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !is_counted(byte)).unwrap_or(text.len())
}

/// The number of characters in UTF-8.
pub(super) fn characters(text: &[u8]) -> usize {
    count(text, |byte| byte & 0xC0 != 0x80)
}

/// The length of the first line, without its end.
#[inline]
pub(crate) fn line_length(text: &[u8]) -> usize {
    // Most lines are so short that a call of `memchr` would cost more than one vector's worth.
    if let Some(&head) = text.first_chunk::<16>() {
        let ends = wide::u8x16::from(head).simd_eq(wide::u8x16::splat(b'\n')).to_bitmask();
        if ends != 0 {
            return ends.trailing_zeros() as usize;
        }
    }
    memchr::memchr(b'\n', text).unwrap_or(text.len())
}
