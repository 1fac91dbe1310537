//! How the game changes along each key of a sweep.

use console::{Alignment, measure_text_width, pad_str, style};

use super::text::{WIDTH, wrap};
use crate::{Character, SweepSummary};

/// A table for each key, and then what the columns mean. A figure that no mix has is left out.
pub(super) fn changes(found: &SweepSummary) -> Vec<String> {
    let by_key = found.characters();
    let all = || by_key.iter().flat_map(|(_, values)| values).map(|(_, character)| character);
    let is_known =
        |name| all().flat_map(Character::in_words).any(|it| it.0 == name && it.2.is_some());
    let figures = |character: &Character| -> Vec<_> {
        character.in_words().filter(|it| is_known(it.0)).collect()
    };
    let (columns, mut lines) = (figures(&Character::default()), Vec::new());
    for ((key, values), scope) in by_key.iter().zip(found.scopes()).filter(|it| !it.0.1.is_empty())
    {
        let names = [*key].into_iter().chain(columns.iter().map(|it| it.0));
        let mut rows = vec![names.map(String::from).collect::<Vec<_>>()];
        for (value, character) in values {
            let cells = figures(character).into_iter().map(|it| it.2.unwrap_or("-".into()));
            rows.push([marked(value, character.is_partial)].into_iter().chain(cells).collect());
        }
        let mut table = aligned(&rows);
        table[0] = style(&table[0]).dim().to_string();
        let scope = scope.map_or(String::new(), |scope| format!(", {scope}"));
        lines.extend(wrap(&format!("How the game changes{scope}"), 2));
        lines.extend(table.into_iter().chain([String::new()]));
    }
    if !lines.is_empty() {
        let mut meanings: Vec<String> =
            columns.iter().map(|(name, meaning, _)| format!("`{name}`: {meaning}.")).collect();
        if found.is_among_equals() {
            meanings.push("To see what skill is worth too, enter two different players.".into());
        }
        lines.extend(wrap(&meanings.join(" "), 0).into_iter().chain([String::new()]));
    }
    lines
}

/// A value or a mix, with a star if its figures are from an unfinished tournament.
pub(super) fn marked(label: &str, is_partial: bool) -> String {
    format!("{}{label}", if is_partial { "*" } else { "" })
}

/// Each column is as wide as its cells, with a wider gap if the screen has room.
fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let widest =
        |column: usize| rows.iter().map(|row: &Vec<String>| measure_text_width(&row[column])).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(widest).collect();
    let gap = (WIDTH.saturating_sub(widths.iter().sum()) / widths.len()).clamp(1, 3);
    let cell = |(text, width): (&String, &usize)| {
        pad_str(text, width + gap, Alignment::Right, None).into_owned()
    };
    rows.iter().map(|row| row.iter().zip(&widths).map(cell).collect()).collect()
}
