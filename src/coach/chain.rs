//! With trains: the longest chain in a hand, and whether the best move keeps to it.

use super::hint::{Grade, Hint};
use super::{Names, reasons};
use crate::game::{End, Move, View};
use crate::strategy::chain_from;
use crate::text::{chance_in_percent, counted};
use crate::tile::{Bracketed, Domino, TileSet};

pub(super) fn in_words(names: &Names, view: &View, hint: &Hint) -> Option<String> {
    let own = End::train_of(view.seat())?;
    let (number, train, longest) =
        (view.layout().number(own)?, names.end_in_words(own), view.chain());
    if longest.is_empty() {
        return Some(format!("No tile in the hand fits {train}."));
    }
    let with = |play: Move| {
        let rest = view.hand().toggle(play.tile);
        match play.end == own {
            true => {
                [vec![Domino::new(number, play.fresh())], chain_from(rest, play.fresh())].concat()
            }
            false => chain_from(rest, number),
        }
    };
    let Some(best) = hint.advice().first().map(|it| it.play) else {
        return Some(spelt_out(view, &train, &longest));
    };
    let kept = with(best);
    // Of several chains that are as long, the one to show is the one that the best move serves.
    if kept.len() == longest.len() {
        let does =
            if best.end == own { "starts it" } else { "lays a spare tile, and keeps it whole" };
        return Some(format!("{} The best move {does}.", spelt_out(view, &train, &kept)));
    }
    let why = match hint.advice().iter().find(|it| with(it.play).len() == longest.len()) {
        None => "No move that is allowed now keeps it whole".to_owned(),
        Some(keeper) => {
            let but = match (hint.grade(keeper), reasons::between(names, view, keeper.play, best)) {
                (Grade::AsGood, _) => "and does as well".to_owned(),
                (Grade::TooClose, _) => "and is too close to call against the best".to_owned(),
                (_, (Some(fault), _)) => format!("but it {fault}"),
                (_, (None, merit)) => format!("but the best move {}", merit.unwrap_or_default()),
            };
            let (play, chance) = (names.move_in_words(view, keeper.play), keeper.score.value);
            format!(
                "{play} keeps it whole, for a chance of {}%, {but}",
                chance_in_percent(chance, 1)
            )
        }
    };
    let (chain, left) = (spelt_out(view, &train, &longest), counted(kept.len() as u64, "tile"));
    Some(format!("{chain} The best move cuts it to {left}. {why}."))
}

fn spelt_out(view: &View, train: &str, chain: &[Domino]) -> String {
    let spare = view.hand() - TileSet::from_dominoes(chain.iter().copied()).unwrap_or_default();
    let tiles: Vec<String> = chain.iter().map(|&it| Bracketed(it).to_string()).collect();
    let rest = match counted(view.rules().pips_left(spare).into(), "pip") {
        _ if spare.is_empty() => "That is the whole hand.".to_owned(),
        pips => format!("It leaves {spare} ({pips})."),
    };
    format!("The longest chain for {train} is {}. {rest}", tiles.join(" "))
}
