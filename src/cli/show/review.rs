//! Reviews, and what many of them add up to.

use console::{Alignment, measure_text_width, pad_str};

use super::names::abridged;
use super::text::{heading, wrap};
use crate::text::grouped;
use crate::{PlayerTotal, Review, ReviewTotals};

/// Under its title.
pub(crate) fn in_lines(review: &Review, is_first: bool) -> Vec<String> {
    let mut lines = Vec::from_iter((!is_first).then(String::new));
    lines.extend(heading(&review.story().title()));
    lines.extend(wrapped(review));
    lines
}

/// Its paragraphs, with blank lines between.
pub(crate) fn wrapped(review: &Review) -> Vec<String> {
    review.in_words().join("\n\n").lines().flat_map(|line| wrap(line, 4)).collect()
}

/// A table of the players, if there were several games.
pub(crate) fn totals_in_lines(totals: &ReviewTotals) -> Vec<String> {
    if totals.games() < 2 {
        return Vec::new();
    }
    let players = totals.players();
    let labels: Vec<&str> = players.iter().map(|it| it.player.as_str()).collect();
    let players = abridged(&labels, 17).into_iter().zip(players.iter().map(PlayerTotal::cells));
    let rows: Vec<_> = [("player".into(), PlayerTotal::COLUMNS.map(String::from))]
        .into_iter()
        .chain(players)
        .collect();
    let width = rows.iter().map(|(name, _)| measure_text_width(name)).fold(0, usize::max);
    let row =
        |(name, [hands, choices, mistakes, thrown, interval, luck]): (String, [String; 6])| {
            let name = pad_str(&name, width, Alignment::Left, None);
            format!(
                "{name} {hands:>6} {choices:>7} {mistakes:>8} {thrown:>12} {interval:>16} {luck:>8}"
            )
        };
    let games = grouped(totals.games());
    let title =
        format!("All {games} games, with the chance thrown away and the luck in an average hand");
    [vec![String::new()], heading(&title), rows.into_iter().map(row).collect()].concat()
}
