//! A line from its tiles and its ends, with no history.

use super::{CLOSED, Line};
use crate::error::{Result, bail};
use crate::game::End;
use crate::game::layout::Layout;
use crate::game::layout::mid_hand::{Tip, Told, gist, question, settle, trails};
use crate::tile::{Tile, TileSet};

pub(in crate::game::layout) fn read(told: &Told) -> Result<Layout> {
    let Told { rules, laid, ends, .. } = *told;
    if ends.at(End::Head).and(ends.at(End::Tail)).is_none() {
        bail!("the ends: give the numbers at both, as in `3,5`");
    }
    let doubles = (laid & TileSet::DOUBLES).only_if(rules.spinner);
    let spinners: Vec<Option<Tile>> = match ends.spinner {
        Some(spinner) if !laid.has(spinner) => {
            bail!("the spinner, {}, isn't on the table", TileSet::only(spinner))
        }
        None if !doubles.is_empty() => doubles.tiles().map(Some).collect(),
        named => vec![named],
    };
    let round = |&spinner: &_| told.with_rows_from(spinner, |tips| arms(told, spinner, tips));
    settle(spinners, round, gist, |spinners| {
        let doubles: TileSet = spinners.iter().flatten().copied().collect();
        let number = spinners[0].map_or(0, Tile::high);
        let how = format!("say which, as in `spinner={number}`,");
        question("ends", format_args!("any of {doubles} could be the spinner; {how}"))
    })
}

/// A line whose `tips` are its head, its tail, and any arms that have been started.
fn arms(told: &Told, spinner: Option<Tile>, tips: &[Tip]) -> Result<Layout> {
    let mut tips = tips.to_vec();
    tips.sort_by_key(|tip| tip.end);
    match spinner.filter(|&spinner| tips.iter().all(|tip| tip.tile != Some(spinner))) {
        Some(covered) => trails::check_round(covered, told.laid, &tips)?,
        None if told.ends.tips.len() > 2 => {
            bail!("there are more than two ends only once a spinner has a tile on both sides")
        }
        None => trails::check_line(told.laid, &tips)?,
    }
    let mut line = Line::new(told.rules, TileSet::EMPTY);
    (line.is_led, line.len) = (true, told.laid.len() as u8);
    line.awaits_spinner &= spinner.is_none();
    if let Some(spinner) = spinner {
        let bare = tips.iter().filter(|tip| tip.tile == Some(spinner));
        line.bare_spinner = bare.map(|tip| 1 << tip.end as u8).sum();
        let arms = if line.bare_spinner == 0 { spinner.high() } else { CLOSED };
        line.numbers[End::Up as usize..].fill(arms);
    }
    for tip in tips {
        let halves = u8::from(told.rules.counts_ends()) * (1 + u8::from(tip.is_double()));
        line.numbers[tip.end as usize] = tip.number;
        line.worth[tip.end as usize] = tip.number * halves;
    }
    line.numbers.iter().for_each(|&number| line.open |= TileSet::showing(number));
    Ok(Layout::Line(line))
}
