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
    pub(crate) const fn has(&self, byte: u8) -> bool {
        self.0[byte as usize]
    }

    pub(crate) fn has_all(&self, bytes: &[u8]) -> bool {
        bytes.iter().all(|&byte| self.has(byte))
    }

    pub(crate) fn trim<'a>(&self, bytes: &'a [u8]) -> &'a [u8] {
        let rest = &bytes[leading(bytes, |byte| self.has(byte))..];
        &rest[..rest.iter().rposition(|&byte| !self.has(byte)).map_or(0, |last| last + 1)]
    }
}

#[inline]
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// The signs that people use for a blank, apart from 0.
#[inline]
pub(crate) const fn is_blank_sign(byte: u8) -> bool {
    const SIGNS: ByteSet = ByteSet::of(b"._-*?xX");
    SIGNS.has(byte)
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

pub(crate) fn contains(text: &[u8], part: &[u8]) -> bool {
    memchr::memchr_iter(part[0], text).any(|at| text[at..].starts_with(part))
}

/// How many bytes `is_counted` accepts.
#[inline]
pub(crate) fn count(text: &[u8], is_counted: impl Fn(u8) -> bool) -> usize {
    text.iter().map(|&byte| usize::from(is_counted(byte))).sum()
}

/// How many bytes at the start of `text` `is_counted` accepts.
#[inline]
pub(crate) fn leading(text: &[u8], is_counted: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !is_counted(byte)).unwrap_or(text.len())
}

/// The start of some input, in quotes, for a message.
pub(crate) fn quote(text: &[u8]) -> String {
    crate::support::quoted(&String::from_utf8_lossy(&text[..text.len().min(200)]))
}
