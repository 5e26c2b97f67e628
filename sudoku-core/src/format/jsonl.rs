//! The `jsonl` format.

use super::fields::Members;
use crate::support::replace_last;

pub(super) fn write(out: &mut Vec<u8>, members: &Members<'_>) {
    out.push(b'{');
    for (name, json) in &members.0 {
        // Writing to memory cannot fail.
        let _ = serde_json::to_writer(&mut *out, name);
        out.push(b':');
        out.extend_from_slice(json.as_bytes());
        out.push(b',');
    }
    replace_last(out, b'}');
    out.push(b'\n');
}
