//! Users' text, made safe to show.

/// `text` without anything that could steer a terminal or reverse the text around it.
pub(crate) fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', " ").replace(steers, "\u{fffd}")
}

/// The same for a message, which keeps its line breaks.
pub(crate) fn printable_lines(message: impl ToString) -> String {
    message.to_string().lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// The start of `text`, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.trim().char_indices().nth(59) {
        Some((end, _)) if text.trim().chars().count() > 60 => printable(&text.trim()[..end]) + "…",
        _ => printable(text.trim()),
    }
}
