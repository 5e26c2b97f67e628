//! Links to f-puzzles and SudokuPad, which hold the JSON as lz-string compresses it.

use bstr::ByteSlice;
use percent_encoding::percent_decode;

use super::read::read_object;
use crate::format::parse::bytes::{leading, quote};
use crate::format::parse::lines::Lines;
use crate::format::parse::options::ReadOptions;
use crate::format::parse::parsed::{Findings, Parsed};
use crate::format::record::json::children;
use crate::format::text::word;
use crate::support::{Error, Position};

/// The text that a payload expands to can grow with the square of its length.
const MAX_PAYLOAD: usize = 16 << 10;

const HOSTS: [&str; 5] = [
    "f-puzzles.com/",
    "sudokupad.app/",
    "sudokupad.svencodes.com/",
    "crackingthecryptic.com/",
    "sudokumaker.app/",
];

/// Reads each link of a line, or a payload that stands alone.
pub(crate) fn read(
    lines: &mut Lines<'_>,
    options: &ReadOptions,
    found: &mut Findings,
) -> Option<()> {
    let line = lines.next()?;
    if line.text.starts_with(b"N4Ig") || line.text.starts_with(b"fpuzzlesN4Ig") {
        found.push(read_payload(line.text, line.start, options));
        return Some(());
    }
    let (count, mut done) = (found.puzzles.len(), 0);
    for slash in memchr::memchr_iter(b'/', line.text) {
        let (before, rest) = line.text.split_at(slash + 1);
        if slash < done || !HOSTS.iter().any(|host| before.ends_with(host.as_bytes())) {
            continue;
        }
        // After a puzzle, a link only says where that is from.
        (done > 0 || word::puzzles_in(before, options).is_empty()).then_some(())?;
        let (name, more) = rest.split_at(leading(rest, |byte| !b" \t\"'<>()[],".contains(&byte)));
        done = slash + name.len();
        let is_payload = |byte: u8| byte.is_ascii_alphanumeric() || b" +/%=".contains(&byte);
        let path = &rest[..name.len() + leading(more, is_payload)];
        let id = ["puzzleid=", "?load=", "&load="]
            .iter()
            .find_map(|key| Some(&path[name.find(key)? + key.len()..]));
        let id = id.unwrap_or(path.strip_prefix(b"sudoku/").unwrap_or(path));
        // A link to the site itself is prose, and one that spells out its cells is a `line`.
        if name.len() > 1 && word::puzzles_in(name, options).iter().all(|word| word.len() != 81) {
            found.push(read_payload(id, line.start, options));
        }
    }
    (found.puzzles.len() > count).then_some(())
}

fn read_payload(id: &[u8], start: Position, options: &ReadOptions) -> Result<Parsed, Error> {
    let refuse = |message: &str| Error::unsupported(message).at(start);
    let id = &id[..leading(id, |byte| !b"&?#".contains(&byte))];
    let payload = id.strip_prefix(b"fpuzzles").or(id.strip_prefix(b"fpuz")).unwrap_or(id);
    if let Some(name) =
        ["scl", "ctc", "scf"].iter().find(|name| id.starts_with(name.as_bytes()) && id.len() > 24)
    {
        return Err(refuse(&format!(
            "a link in SudokuPad's {name} format is not read, as it has only drawings of its rules; give the f-puzzles link"
        )));
    }
    if !payload.starts_with(b"N4") {
        return Err(refuse(&format!(
            "this link does not hold an f-puzzles puzzle, and {} may be a name on a server; give the long link or the JSON",
            quote(id)
        )));
    }
    // Forms and mail programs turn a plus into a space.
    let payload = percent_decode(payload).decode_utf8_lossy().trim_end().replace(' ', "+");
    if payload.len() > MAX_PAYLOAD {
        return Err(refuse("the link is over the limit of 16,384 characters; give the JSON"));
    }
    let json =
        lz_str::decompress_from_base64(&payload).and_then(|units| String::from_utf16(&units).ok());
    let parsed = json.and_then(|json| read_object(&children(&json), start, options));
    parsed
        .unwrap_or_else(|| Err(start.malformed("the link is damaged or cut short; copy it again")))
}

/// The link that opens `json` in SudokuPad.
pub(crate) fn to_sudokupad(json: &str) -> Result<String, Error> {
    let payload = lz_str::compress_to_base64(json);
    if payload.len() > MAX_PAYLOAD {
        return Err(Error::unsupported("the link would be over the limit of 16,384 characters"));
    }
    // Servers collapse two slashes into one.
    Ok(format!(
        "https://sudokupad.app/fpuzzles{}",
        payload.trim_end_matches('=').replace("//", "/%2F")
    ))
}
