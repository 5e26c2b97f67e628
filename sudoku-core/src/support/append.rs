//! Writing text to a buffer, which cannot fail.

/// `write!` to a `Vec<u8>`.
macro_rules! append {
    ($out:expr, $($arguments:tt)*) => {{
        let _ = std::io::Write::write_fmt($out, format_args!($($arguments)*));
    }};
}
pub(crate) use append;

/// Appends a number, and the byte that follows it.
#[inline]
pub(crate) fn push_number(out: &mut Vec<u8>, number: usize, then: u8) {
    match number {
        ..10 => out.extend_from_slice(&[b'0' + number as u8, then]),
        _ => append!(out, "{number}{}", char::from(then)),
    }
}

/// Appends numbers with `separator` between them, and `end` after the last.
#[inline]
pub(crate) fn push_numbers(out: &mut Vec<u8>, numbers: &[u16], separator: u8, end: u8) {
    match <&[u16; 9]>::try_from(numbers) {
        // A row of a 9×9 takes a few vector instructions.
        Ok(digits) if digits.iter().fold(true, |all, &digit| all & (digit < 10)) => out
            .extend_from_slice(digits.map(|digit| [b'0' + digit as u8, separator]).as_flattened()),
        _ => numbers.iter().for_each(|&number| push_number(out, number.into(), separator)),
    }
    replace_last(out, end);
}

pub(crate) fn push_char(out: &mut Vec<u8>, character: char) {
    out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
}

/// Turns the separator after the last of several items into what ends them.
#[inline]
pub(crate) fn replace_last(out: &mut [u8], byte: u8) {
    if let Some(last) = out.last_mut() {
        *last = byte;
    }
}
