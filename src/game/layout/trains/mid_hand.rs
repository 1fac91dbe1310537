//! Trains from their tiles, ends and marks, with no history.

use super::{TrainSet, Trains, own, train_of};
use crate::error::{Result, bail};
use crate::game::End;
use crate::game::layout::mid_hand::{Tip, Told, question, trails};
use crate::game::layout::{Layout, Variant};
use crate::rules::Opening;
use crate::text::counted;
use crate::tile::{Tile, TileSet};

pub(crate) const CHAIN_IS_OVER: &str =
    "no tile of the hand follows on its opening chain, so it is the next player's turn";

pub(in crate::game::layout) fn read(told: &Told, engine: Tile) -> Result<Layout> {
    told.with_rows_from(Some(engine), |tips| started(told, engine, tips))
}

/// The trains at these `tips` have been started, the one with the oldest double first. Seat 0 is to move.
fn started(told: &Told, engine: Tile, tips: &[Tip]) -> Result<Layout> {
    trails::check_round(engine, told.laid, tips)?;
    let mut trains = Trains::new(told.rules, engine, 0);
    (trains.off_table, trains.len) = (trains.off_table - told.laid, told.laid.len() as u8 - 1);
    for (tip, age) in tips.iter().zip(1..) {
        let train = train_of(tip.end);
        trains.show(train, tip.number);
        trains.grew_at[train] = age;
        trains.doubles |= TrainSet::from(tip.is_double()) << train;
    }
    told.marked.iter().for_each(|&end| trains.marked |= 1 << train_of(end));
    trains.unopened = (0..seats_yet_to_open(told, tips)?).map(own).sum();
    trains.refresh();
    if trains.is_chaining() && !told.hand.meets(trains.open()) {
        bail!("{CHAIN_IS_OVER}");
    }
    Ok(Layout::Trains(trains))
}

/// How many seats, from the player's, have yet to finish an opening chain.
fn seats_yet_to_open(told: &Told, tips: &[Tip]) -> Result<usize> {
    let Told { rules, marked, sizes, .. } = *told;
    if rules.opening != Opening::Chain {
        return Ok(0);
    }
    let tip_at = |end: End| tips.iter().find(|tip| tip.end == end);
    let (dealt, is_early) = (usize::from(rules.hand), tip_at(End::Mexican).is_none());
    // A first turn ends with a tile or a mark on the player's own train.
    let is_unused = |&seat: &usize| {
        tips.iter().map(|tip| &tip.end).chain(marked).all(|end| end.owner() != Some(seat))
    };
    let waiting = (1..rules.players()).take_while(is_unused).count();
    for seat in (0..rules.players()).filter(is_unused) {
        let unused = format!("`train{seat}` has no tile and no mark");
        if seat > waiting || !is_early {
            bail!("{unused}, but its owner must have had a turn; is a mark missing?");
        } else if !(dealt..=dealt + usize::from(seat == 0)).contains(&sizes[seat]) {
            let tiles = counted(dealt as u64, "tile");
            bail!("{unused}, so its owner should still hold the {tiles} dealt; is a mark missing?");
        }
    }
    // The last to open may be laying a chain, or may have had every turn since on their own train.
    let is_from_one_turn = |tip: &Tip| {
        !marked.contains(&tip.end) && tip.end.owner().is_some_and(|seat| sizes[seat] <= dealt)
    };
    let could_be_chaining = told.drawn <= rules.players()
        && tips.iter().all(is_from_one_turn)
        && tip_at(End::Train0).is_some_and(|tip| told.hand.meets(TileSet::showing(tip.number)));
    // With no draw and no double, nothing can have given a finished chain a tile that fits.
    let is_undisturbed =
        told.drawn == 0 && rules.drawable() > 0 && (told.laid & TileSet::DOUBLES).len() == 1;
    let is_plainly_first = waiting > 0 || is_unused(&0) || could_be_chaining && is_undisturbed;
    match told.is_first_turn {
        Some(false) if is_plainly_first => bail!("by the trains, this is your first turn"),
        Some(true) if !is_plainly_first && !could_be_chaining => {
            bail!("by the trains, your first turn is over")
        }
        _ if is_plainly_first && marked.contains(&End::Train0) => {
            bail!("your train is marked, but `train1` has no tile and no mark; is a mark missing?")
        }
        None if !is_plainly_first && could_be_chaining => Err(question(
            "first-turn",
            "you could still be laying your opening chain; say whether this is your first turn",
        )),
        said => Ok(waiting + usize::from(said.unwrap_or(is_plainly_first))),
    }
}
