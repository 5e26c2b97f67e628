//! The tags with which a language model sets its answer apart from its reasoning.

use std::borrow::Cow;

/// The part of a reply that counts: its last `<answer>` if it has any, and never a `<think>`.
pub(crate) fn answer_part(reply: &str) -> Cow<'_, str> {
    // Chat templates put the first opening tag in the prompt, and a reply may be cut off.
    let opening = reply.find("<think>").unwrap_or(reply.len());
    let reply = reply[..opening].rfind("</think>").map_or(reply, |end| &reply[end..]);
    let mut parts = reply.split("<think>");
    let before = parts.next().unwrap_or_default();
    let after = parts.filter_map(|part| Some(part.split_once("</think>")?.1));
    let text = after.fold(Cow::Borrowed(before), |text, part| text + "\n" + part);
    match text.rsplit_once("<answer>") {
        Some((_, last)) => last.split("</answer>").next().unwrap_or(last).to_owned().into(),
        None => text,
    }
}
