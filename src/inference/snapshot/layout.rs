//! The layout that has some tiles on the table, and shows some ends.

use super::ends::Ends;
use super::trails;
use crate::error::{Result, bail};
use crate::game::{End, Layout, Line, Tip, Trains};
use crate::rules::Rules;
use crate::tile::{Tile, TileSet};

pub(super) fn line(rules: &Rules, laid: TileSet, ends: &Ends) -> Result<Layout> {
    if ends.at(End::Head).and(ends.at(End::Tail)).is_none() {
        bail!("the ends: give the numbers at both, as in `3,5`");
    }
    let doubles = if rules.spinner { laid & TileSet::DOUBLES } else { TileSet::EMPTY };
    let spinners: Vec<Option<Tile>> = match ends.spinner {
        Some(spinner) if !laid.has(spinner) => {
            bail!("the spinner, {}, isn't on the table", TileSet::only(spinner))
        }
        None if !doubles.is_empty() => doubles.tiles().map(Some).collect(),
        named => vec![named],
    };
    let lines: Vec<Result<Line>> =
        spinners.iter().map(|&spinner| line_round(spinner, rules, laid, ends)).collect();
    let possible = || lines.iter().zip(&spinners).filter(|(line, _)| line.is_ok());
    let Some((line, spinner)) = possible().next() else {
        return lines[0].clone().map(Layout::Line);
    };
    if possible().any(|(other, _)| other != line) {
        let doubles: TileSet = possible().filter_map(|(_, &spinner)| spinner).collect();
        let number = spinner.map_or(0, Tile::high);
        bail!(
            "any of {doubles} could be the spinner; add it to the ends, as in `spinner={number}`"
        );
    }
    line.clone().map(Layout::Line)
}

fn line_round(spinner: Option<Tile>, rules: &Rules, laid: TileSet, ends: &Ends) -> Result<Line> {
    let is_started = |tip: &Tip| tip.end <= End::Tail || !is_bare(tip, spinner);
    let mut tips: Vec<Tip> = ends.tips.iter().copied().filter(is_started).collect();
    tips.sort_by_key(|tip| tip.end);
    find_doubles(&mut tips, laid, spinner)?;
    match spinner.filter(|&spinner| tips.iter().all(|tip| tip.tile != Some(spinner))) {
        Some(covered) => trails::check_round(covered, laid, &tips)?,
        None if ends.tips.len() > 2 => {
            bail!("there are more than two ends only once a spinner has a tile on both sides")
        }
        None => trails::check_line(laid, &tips)?,
    }
    Ok(Line::mid_hand(rules, &tips, spinner, laid.len()))
}

/// `laid` has the `engine`, and `sizes` are the hands, from seat 0's.
pub(super) fn trains(
    rules: &Rules,
    (engine, laid): (Tile, TileSet),
    ends: &Ends,
    marked: &[End],
    sizes: &[usize],
) -> Result<Layout> {
    let mut tips = ends.tips.clone();
    tips.retain(|tip| !is_bare(tip, Some(engine)));
    if tips.is_empty() && laid.len() > 1 {
        // A train has come round to the engine's number.
        tips.extend(ends.tips.first().filter(|tip| tip.tile.is_none()));
    }
    find_doubles(&mut tips, laid, None)?;
    trails::check_round(engine, laid, &tips)?;
    // A first turn ends with a tile or a mark on the player's own train.
    let is_yet_to_start = |seat: usize| {
        let mut used = tips.iter().map(|tip| &tip.end).chain(marked);
        sizes[seat] == usize::from(rules.hand) && used.all(|end| end.owner() != Some(seat))
    };
    let is_opening = |seat| is_yet_to_start(seat) || seat == 0 && is_yet_to_start(1);
    let played = (engine, laid - TileSet::only(engine));
    Ok(Layout::Trains(Trains::mid_hand(rules, played, &tips, marked, is_opening)))
}

/// Whether no tile has been laid at `tip`, which starts from a `double`.
fn is_bare(tip: &Tip, double: Option<Tile>) -> bool {
    double.is_some_and(|it| it.high() == tip.number && tip.tile.is_none_or(|tile| tile == it))
}

/// Checks the tiles that `tips` name, and adds any double that can only lie at one of them.
fn find_doubles(tips: &mut [Tip], laid: TileSet, spinner: Option<Tile>) -> Result<()> {
    for place in 0..tips.len() {
        let Tip { number, tile, .. } = tips[place];
        let double = Tile::of_halves(number, number);
        let is_named = |tile: Tile| tips.iter().filter(|tip| tip.tile == Some(tile)).count();
        let ends = tips.iter().filter(|tip| tip.number == number).count();
        let joins = ((laid & TileSet::showing(number)) - TileSet::only(double)).len();
        // A spinner in the middle has a join for each of its arms too.
        let arms = if spinner == Some(double) { tips.len() } else { 1 };
        match tile {
            Some(tile) if !laid.has(tile) => {
                bail!("{} is at an end, but the table doesn't list it", TileSet::only(tile))
            }
            _ if laid.len() == 1 => tips[place].tile = laid.heaviest().filter(|&it| it == double),
            Some(tile) if is_named(tile) > 1 => {
                bail!("{} can't be at two ends", TileSet::only(tile))
            }
            None if laid.has(double) && is_named(double) == 0 && joins < ends + arms => {
                tips[place].tile = Some(double);
            }
            _ => {}
        }
    }
    Ok(())
}
