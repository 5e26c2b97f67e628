//! The formats that read back.

use super::append;
use crate::format::SYMBOLS;
use crate::model::GridView;

#[inline(always)]
pub(super) fn line(out: &mut Vec<u8>, grid: GridView<'_>, label: &str) {
    // Arithmetic, where a table of symbols would keep the loop from being vectorised.
    let symbol = |&value: &u16| match value as u8 {
        0 => b'.',
        digit @ 1..=9 => b'0' + digit,
        letter => letter.wrapping_add(SYMBOLS[9] - 10),
    };
    match <&[u16; 81]>::try_from(grid.cells) {
        Ok(classic) => out.extend(classic.iter().map(symbol)),
        Err(_) => out.extend(grid.cells.iter().map(symbol)),
    }
    if !label.is_empty() {
        out.push(b'\t');
        out.extend_from_slice(label.as_bytes());
    }
    out.push(b'\n');
}

pub(super) fn grid(out: &mut Vec<u8>, grid: GridView<'_>) {
    push_number(out, grid.shape.size(), b'\n');
    grid.rows().for_each(|row| push_row(out, row, b' ', b'\n'));
}

pub(super) fn triples(out: &mut Vec<u8>, grid: GridView<'_>) {
    push_number(out, grid.shape.size(), b'\n');
    push_number(out, grid.clues(), b'\n');
    for (row, values) in (1..).zip(grid.rows()) {
        for (column, &value) in (1..).zip(values).filter(|&(_, &value)| value != 0) {
            push_number(out, row, b'\t');
            push_number(out, column, b'\t');
            push_number(out, value.into(), b'\n');
        }
    }
}

pub(super) fn csv(out: &mut Vec<u8>, grid: GridView<'_>) {
    for row in grid.rows() {
        for &value in row {
            match value {
                0 => out.push(b','),
                _ => push_number(out, value.into(), b','),
            }
        }
        replace_last(out, b'\n');
    }
}

pub(super) fn json(out: &mut Vec<u8>, grid: GridView<'_>) {
    out.push(b'[');
    for row in grid.rows() {
        out.push(b'[');
        push_row(out, row, b',', b']');
        out.push(b',');
    }
    replace_last(out, b']');
    out.push(b'\n');
}

pub(super) fn pretty(out: &mut Vec<u8>, grid: GridView<'_>) {
    let (box_height, box_width) = (grid.shape.box_height(), grid.shape.box_width());
    let digits = grid.shape.size().ilog10() as usize + 1;
    let segment = format!("+{}", "-".repeat(box_width * (digits + 1) + 1));
    let rule = format!("{}+\n", segment.repeat(box_height));
    for (index, row) in grid.rows().enumerate() {
        if index % box_height == 0 {
            out.extend_from_slice(rule.as_bytes());
        }
        for group in row.chunks(box_width) {
            out.extend_from_slice(b"| ");
            for &value in group {
                let width = value.checked_ilog10().unwrap_or(0) as usize + 1;
                out.extend(std::iter::repeat_n(b' ', digits - width));
                match value {
                    0 => out.extend_from_slice(b". "),
                    _ => push_number(out, value.into(), b' '),
                }
            }
        }
        out.extend_from_slice(b"|\n");
    }
    out.extend_from_slice(rule.as_bytes());
}

#[inline]
fn push_row(out: &mut Vec<u8>, row: &[u16], separator: u8, end: u8) {
    match <&[u16; 9]>::try_from(row) {
        Ok(digits) => out
            .extend_from_slice(digits.map(|digit| [b'0' + digit as u8, separator]).as_flattened()),
        Err(_) => row.iter().for_each(|&value| push_number(out, value.into(), separator)),
    }
    replace_last(out, end);
}

#[inline]
fn push_number(out: &mut Vec<u8>, number: usize, then: u8) {
    match number {
        ..10 => out.extend_from_slice(&[b'0' + number as u8, then]),
        _ => append!(out, "{number}{}", char::from(then)),
    }
}

#[inline]
fn replace_last(out: &mut [u8], byte: u8) {
    if let Some(last) = out.last_mut() {
        *last = byte;
    }
}
