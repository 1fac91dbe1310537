//! The other hands at a table with no history: their sizes, their lacks, and tiles that fit those.

use crate::error::{Result, bail};
use crate::game::{Deal, View, forced_lead, place_of};
use crate::inference::slots::{any_matching, known_tiles, snapshot_slots, undealt_in};
use crate::rules::{Draw, MAX_SEATS, Rules};
use crate::text::{counted, excerpt};
use crate::tile::{Tile, TileSet};

/// Every hand's size from one's `own`, and how many tiles have been drawn, with so many `played`.
pub(super) fn sizes(
    rules: &Rules,
    own: usize,
    played: usize,
    given: Option<&[u32]>,
) -> Result<(Vec<usize>, usize)> {
    let (hand, others, drawable) = (usize::from(rules.hand), rules.players() - 1, rules.drawable());
    let (dealt, tiles) = (hand * rules.players(), |count: usize| counted(count as u64, "tile"));
    // What the others hold between them, if nothing has been drawn.
    let left = dealt.saturating_sub(own + played);
    let evenly: Vec<usize> = (0..others).rev().map(|later| (left + later) / others).collect();
    let is_even = drawable == 0 && (others == 1 || left <= others || left >= others * hand);
    let theirs = match given {
        _ if own == 0 => bail!("the hand has no tiles, so it is over"),
        Some(given) if given.len() != others => {
            bail!(
                "the sizes should be {}, one for each of the others",
                counted(others as u64, "number")
            )
        }
        Some(given) if given.contains(&0) => bail!("a size is 0, so the hand is over"),
        Some(given) => given.iter().map(|&size| size as usize).collect(),
        None if is_even || played == 0 && !rules.has_engine() => evenly,
        None => {
            let sizes: Vec<String> = evenly.iter().map(|size| size.max(&1).to_string()).collect();
            let why = if drawable > 0 { "drawn" } else { "passed" };
            bail!(
                "give the sizes of the other hands too; if nobody has {why}, they are {}",
                sizes.join(",")
            )
        }
    };
    let sizes = [vec![own], theirs].concat();
    let (all, most) = (played + sizes.iter().sum::<usize>(), dealt + drawable);
    let extra: usize = sizes.iter().map(|size| size.saturating_sub(hand)).sum();
    if sizes.contains(&0) {
        bail!(
            "with {} laid and {own} in the hand, another player has none, so the hand is over",
            tiles(played)
        );
    } else if !(dealt..=most).contains(&all) {
        let drawn = (drawable > 0).then(|| format!(", and {drawable} more can be drawn"));
        bail!(
            "the hands and the {} laid come to {all}, but {dealt} are dealt{}; check the sizes and the table",
            tiles(played),
            drawn.unwrap_or_default()
        );
    } else if extra > all - dealt {
        let largest = sizes.iter().max().unwrap_or(&0);
        bail!(
            "by these counts a hand holds {largest}, but it is dealt {hand}, and too few have been drawn for that"
        );
    }
    Ok((sizes, all - dealt))
}

/// Fails if the counts show a draw or a pass that can't have been made.
pub(super) fn check_turns(
    rules: &Rules,
    hand: TileSet,
    laid: TileSet,
    sizes: &[usize],
    (marks, drawn): (usize, usize),
) -> Result<()> {
    let has_passed = rules.drawable() == 0 && sizes.iter().any(|&size| size + 1 < sizes[0]);
    let is_lacked = |suit: TileSet| laid.meets(suit) && !hand.meets(suit);
    if drawn < marks.min(rules.drawable()) {
        bail!(
            "a train is marked only after a draw, but by the sizes too few tiles have been drawn"
        );
    } else if has_passed
        && !rules.has_trains()
        && !(0..=rules.set).map(TileSet::suit).any(is_lacked)
    {
        bail!("by the sizes you have passed, but the hand has every number that is on the table");
    }
    Ok(())
}

/// Fails unless so many `passes` can have been made in a row, with so many tiles `drawn`.
pub(super) fn passes(rules: &Rules, passes: u32, drawn: usize) -> Result<u8> {
    let is_drawn_out = drawn == rules.drawable();
    let after_a_draw = if rules.draw == Draw::One { drawn } else { 0 };
    let with_no_draw = if is_drawn_out { rules.players() - 1 } else { 0 };
    match passes as usize {
        0 => Ok(0),
        _ if rules.has_trains() => bail!("with trains, give the marks in place of the passes"),
        _ if rules.draw != Draw::One && !is_drawn_out => {
            bail!("nobody can have passed while there are tiles to draw")
        }
        count if count > after_a_draw + with_no_draw => {
            bail!("there can't have been {count} passes in a row; check the sizes")
        }
        count => Ok(count as u8),
    }
}

/// Whether the player could have laid the last tile, with a pass from each of the others since, and can play again.
pub(super) fn may_be_owed_pass_bonus(view: &View) -> bool {
    let (rules, fitting) = (view.rules(), view.unseen() & view.layout().open());
    let drawn = rules.drawable() - view.drawable();
    rules.pass_bonus > 0
        && !view.playable().is_empty()
        && view.hand().len() < usize::from(rules.hand) + drawn
        && passes(rules, rules.players() as u32 - 1, drawn).is_ok()
        && (1..rules.players()).all(|seat| (fitting - view.voids(seat)).is_empty())
}

/// By seat, the suits of the numbers that it is said to lack.
pub(super) fn voids(rules: &Rules, lacks: &[(String, Vec<u32>)]) -> Result<[TileSet; MAX_SEATS]> {
    let (mut voids, last) = ([TileSet::EMPTY; MAX_SEATS], rules.players() - 1);
    for (who, numbers) in lacks {
        let seat = who.trim().parse().ok().or_else(|| place_of(who.trim(), rules));
        let Some(seat) = seat.filter(|seat| (1..=last).contains(seat)) else {
            let partner = if rules.teams { " partner," } else { "" };
            bail!(
                "`{}` is none of the other players; write next,{partner} previous, or a count of seats up to {last}",
                excerpt(who)
            );
        };
        for &number in numbers {
            if number > rules.set.into() {
                bail!(
                    "no tile of a double-{} set shows {number}, so nobody can lack it",
                    rules.set
                );
            }
            voids[seat] |= TileSet::suit(number as u8);
        }
    }
    Ok(voids)
}

/// Seat 0's `hand`, and other hands that are only of the right `sizes`.
pub(super) fn any_of_these_sizes(
    rules: &Rules,
    hand: TileSet,
    laid: TileSet,
    sizes: &[usize],
) -> Deal {
    let (mut hands, mut unseen) =
        ([TileSet::EMPTY; MAX_SEATS], (rules.tiles() - hand - laid).tiles());
    hands[0] = hand;
    for (theirs, &size) in hands.iter_mut().zip(sizes).skip(1) {
        *theirs = unseen.by_ref().take(size).collect();
    }
    Deal::new(hands, &vec![Tile::default(); rules.boneyard_size()])
}

/// Some way for the tiles to lie that fits `view`, in a hand that can go on.
pub(super) fn that_fit(view: &View) -> Result<Deal> {
    let (slots, undealt) = (snapshot_slots(view), undealt_in(view));
    let lead = "would have had to be led, but isn't on the table";
    let rival = |tiles: TileSet| TileSet::only(forced_lead(view.rules(), tiles));
    if view.hand().meets(undealt) {
        bail!("{} {lead}", rival(view.hand() & undealt));
    } else if undealt.len() > view.boneyard_size() {
        bail!("{} or a tile like it was dealt, and {lead}", rival(undealt));
    }
    let Some(tiles) = any_matching(&slots) else { bail!("{}", why_none_fits(view)) };
    let may_be_held = slots.iter().filter(|slot| slot.seat.is_some()).map(|slot| slot.allowed);
    if view.drawable() == 0
        && !may_be_held.chain([view.hand()]).any(|it| it.meets(view.layout().fitting()))
    {
        bail!("nobody can play or draw, so the hand is over");
    }
    let mut deal = known_tiles(view);
    for (slot, tile) in slots.iter().zip(tiles) {
        slot.seat.into_iter().for_each(|seat| deal.hands[seat] |= TileSet::only(tile));
        slot.place.into_iter().for_each(|place| deal.boneyard_mut()[place] = tile);
    }
    Ok(deal)
}

fn why_none_fits(view: &View) -> String {
    let others = 1..view.rules().players();
    let may_hold = |seat| view.unseen() - view.voids(seat);
    let homeless = others.clone().fold(view.unseen(), |tiles, seat| tiles - may_hold(seat));
    let why = match others.clone().find(|&seat| may_hold(seat).len() < view.hand_size(seat)) {
        Some(seat) => format!(
            "the player {} after you holds {}, and the lacks leave it only {}",
            counted(seat as u64, "seat"),
            counted(view.hand_size(seat) as u64, "tile"),
            may_hold(seat).len()
        ),
        None if homeless.len() > view.boneyard_size() => format!("nobody can hold {homeless}"),
        None => "the unseen tiles can't be shared among the hands".to_owned(),
    };
    format!("no deal fits: {why}; check the lacks and the sizes")
}
