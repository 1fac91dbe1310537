//! Words, numbers and tiles for a terminal.

use textwrap::{Options, WordSeparator, WordSplitter};

use crate::text::printable;
use crate::{Domino, End, Move, View};

pub(crate) const WIDTH: usize = 80;

/// Breaks `text` between words to fit the terminal, indenting all lines but the first.
pub(crate) fn wrap(text: &str, indent: usize) -> Vec<String> {
    wrap_to(text, WIDTH, indent)
}

/// The first lines of a command's results, with the blank one under them.
pub(crate) fn heading(text: &str) -> Vec<String> {
    let lines = wrap(text, 0).into_iter().map(|line| console::style(line).bold().to_string());
    lines.chain([String::new()]).collect()
}

pub(crate) fn wrap_to(text: &str, width: usize, indent: usize) -> Vec<String> {
    let indent = " ".repeat(indent);
    let options = Options::new(width).subsequent_indent(&indent).break_words(false);
    let options = options
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// The start of `text`, printable and at most `width` columns wide.
pub(crate) fn shortened(text: &str, width: usize) -> String {
    console::truncate_str(&printable(text), width, "…").into_owned()
}

/// `[2|5]`.
pub(crate) fn bracketed(domino: Domino) -> String {
    format!("[{}|{}]", domino.top(), domino.bottom())
}

/// `[2|5] head`.
pub(crate) fn shown(play: Move) -> String {
    let tile = bracketed(play.domino());
    play.end().map_or_else(|| tile.clone(), |end| format!("{tile} {end}"))
}

/// The ends that a seat may use, such as `head 2, tail 5`; on a tree, `2, 5, 5` or what a double is owed.
pub(crate) fn open_ends(view: &View) -> String {
    let named = |(end, number): (End, u8)| end.showing(number);
    let ends: Vec<String> = view.ends().filter(|it| view.may_play_on(it.0)).map(named).collect();
    view.foot().map_or(ends.join(", "), |foot| foot.to_string())
}
