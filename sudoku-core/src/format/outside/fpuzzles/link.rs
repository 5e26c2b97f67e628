//! Links to f-puzzles and SudokuPad, which hold the JSON as lz-string compresses it.

use bstr::ByteSlice;
use percent_encoding::percent_decode;

use super::read::read_object;

use crate::format::parse::{Line, Lines, Parsed, Step, leading, quote};
use crate::format::record::fields::Value;
use crate::format::text::word;
use crate::support::Error;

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
pub(crate) fn read(lines: &mut Lines<'_>) -> Option<Step> {
    let line @ Line { options, .. } = lines.next()?;
    let read = |id| read_payload(id, line).unwrap_or_else(|error| error.at(line.start).into());
    if line.text.starts_with(b"N4Ig") || line.text.starts_with(b"fpuzzlesN4Ig") {
        return Some(read(line.text).into());
    }
    let (mut puzzles, mut done) = (Vec::new(), 0);
    for slash in memchr::memchr_iter(b'/', line.text) {
        let (before, rest) = line.text.split_at(slash + 1);
        if slash < done || !HOSTS.iter().any(|host| before.ends_with(host.as_bytes())) {
            continue;
        }
        // After a puzzle, a link only says where that is from.
        (done > 0 || !word::has_puzzle(before, options)).then_some(())?;
        let (name, more) = rest.split_at(leading(rest, |byte| !b" \t\"'<>()[],".contains(&byte)));
        done = slash + name.len();
        let is_payload = |byte: u8| byte.is_ascii_alphanumeric() || b" +/%=".contains(&byte);
        let path = &rest[..name.len() + leading(more, is_payload)];
        let after = |key: &str| Some(&path[name.find(key)? + key.len()..]);
        let id = ["puzzleid=", "?load=", "&load="].into_iter().find_map(after);
        let id = id.unwrap_or(path.strip_prefix(b"sudoku/").unwrap_or(path));
        // A link to the site itself is prose, and one that spells out its cells is a `line`.
        if name.len() > 1 && word::puzzles_in(name, options).iter().all(|word| word.len() != 81) {
            puzzles.push(read(id));
        }
    }
    (!puzzles.is_empty()).then_some(Step::Puzzles(puzzles))
}

fn read_payload(id: &[u8], line: Line<'_>) -> Result<Parsed, Error> {
    let id = &id[..leading(id, |byte| !b"&?#".contains(&byte))];
    let payload = id.strip_prefix(b"fpuzzles").or(id.strip_prefix(b"fpuz")).unwrap_or(id);
    if let [b's', b'c', b'l' | b'f', ..] | [b'c', b't', b'c', ..] = id
        && id.len() > 24
    {
        return Err(Error::unsupported(format!(
            "a link in SudokuPad's {} format is not read, as it has only drawings of its rules; \
             give the f-puzzles link",
            id[..3].escape_ascii()
        )));
    }
    if !payload.starts_with(b"N4") {
        return Err(Error::unsupported(format!(
            "this link does not hold an f-puzzles puzzle, and {} may be a name on a server; \
             give the long link or the JSON",
            quote(id)
        )));
    }
    // Forms and mail programs turn a plus into a space.
    let payload = percent_decode(payload).decode_utf8_lossy().trim_end().replace(' ', "+");
    if payload.len() > MAX_PAYLOAD {
        return Err(Error::unsupported(
            "the link is over the limit of 16,384 characters; give the JSON",
        ));
    }
    let json =
        lz_str::decompress_from_base64(&payload).and_then(|units| String::from_utf16(&units).ok());
    let parsed = json.and_then(|json| read_object(&Value::of_json(json).children().ok()?, line));
    parsed.ok_or_else(|| Error::malformed("the link is damaged or cut short; copy it again"))
}

/// The link that opens `json` in SudokuPad.
pub(crate) fn to_sudokupad(json: &str) -> Result<String, Error> {
    let payload = lz_str::compress_to_base64(json);
    if payload.len() > MAX_PAYLOAD {
        return Err(Error::unsupported("the link would be over the limit of 16,384 characters"));
    }
    // Servers collapse two slashes into one.
    let payload = payload.trim_end_matches('=').replace("//", "/%2F");
    Ok(format!("https://sudokupad.app/fpuzzles{payload}"))
}
