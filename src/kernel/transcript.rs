//! A playthrough as readable text.

use super::playthrough::{Entry, Playthrough};
use super::text::Lang;

/// The last op and its log lines, each on a line of its own.
pub(crate) fn last_step(playthrough: &Playthrough, lang: Lang) -> String {
    let Some(Entry { step, refusal, events }) = playthrough.log().back() else { return String::new() };
    let mut text = playthrough.ops().last().map_or_else(String::new, |op| format!("{step}. {op}\n"));
    let refusal = refusal.as_ref().map(|reason| crate::text!("被拒绝：{reason}", "Refused: {reason}", reason = reason));
    for line in events.iter().map(|event| &event.line).chain(&refusal).filter(|line| !line.is_empty()) {
        text += &format!("    {}\n", line.get(lang).replace('\n', "\n    "));
    }
    text
}
