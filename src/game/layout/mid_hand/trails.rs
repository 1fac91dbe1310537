//! Whether some tiles can be laid so as to show some ends.
//!
//! Numbers are the vertices of a graph, and tiles its edges. A row of tiles is a trail. Edges that are
//! connected and pair up at each vertex can be shared among trails if each trail has a path of its own,
//! since what is left is loops, which can be spliced in.

use super::Tip;
use crate::error::{Result, bail};
use crate::tile::{HIGHEST_NUMBER, Tile, TileSet};

const NUMBERS: usize = HIGHEST_NUMBER as usize + 1;
const CHECK: &str = "check the tiles and the ends";

/// Fails unless all the `tiles` make one line between two `tips`.
pub fn check_line(tiles: TileSet, tips: &[Tip]) -> Result<()> {
    check_pairs(tiles, &[tips[0].number, tips[1].number])?;
    let (inner, tips) = (tiles - outer_tiles(tips), tips.iter().map(inner_number));
    let ends: Vec<u8> = tips.collect();
    check_paths(inner, ends[0], &ends[1..])
}

/// Fails unless they make a row from a `double` to each of the `tips`.
pub fn check_round(double: Tile, tiles: TileSet, tips: &[Tip]) -> Result<()> {
    let (centre, tiles) = (double.high(), tiles - TileSet::only(double));
    let loose_ends: Vec<u8> = tips.iter().flat_map(|tip| [centre, tip.number]).collect();
    let joins = (tiles & TileSet::showing(centre)).len();
    if joins < loose_ends.iter().filter(|&&number| number == centre).count() {
        let (double, rows) = (TileSet::only(double), tips.len());
        bail!(
            "too few tiles on the table show {centre} for {rows} of the ends to lead from {double}"
        );
    } else if tips.is_empty() && !tiles.is_empty() {
        bail!("tiles have been laid, so give the end of each train that has any");
    }
    check_pairs(tiles, &loose_ends)?;
    let ends: Vec<u8> = tips.iter().map(inner_number).collect();
    check_paths(tiles - outer_tiles(tips), centre, &ends)
}

fn outer_tiles(tips: &[Tip]) -> TileSet {
    tips.iter().filter_map(|tip| tip.tile).collect()
}

/// What `tip` showed before its tile was laid, if that tile is known.
fn inner_number(tip: &Tip) -> u8 {
    tip.tile.map_or(tip.number, |tile| tile.other_half(tip.number))
}

/// Every half of a tile meets another of its number, or is one of the `loose_ends`.
pub fn check_pairs(tiles: TileSet, loose_ends: &[u8]) -> Result<()> {
    let is_odd = |&number: &u8| {
        let halves = ((tiles & TileSet::showing(number)) - TileSet::DOUBLES).len();
        (halves + loose_ends.iter().filter(|&&end| end == number).count()) % 2 == 1
    };
    match (0..=HIGHEST_NUMBER).filter(is_odd).collect::<Vec<_>>()[..] {
        [] => Ok(()),
        [one, other] => {
            let tile = Tile::of_halves(one, other);
            let slip = if tiles.has(tile) { "listed by mistake" } else { "missing from the table" };
            bail!(
                "with these ends, a {one} and a {other} on the table meet no match; is an end wrong, or is {} {slip}?",
                TileSet::only(tile)
            )
        }
        ref odd => {
            let odd: Vec<String> = odd.iter().map(u8::to_string).collect();
            bail!(
                "with these ends, one each of {} on the table meets no match; {CHECK}",
                odd.join(", ")
            )
        }
    }
}

/// Fails unless every tile is connected to `from`, and there is a separate path from it to each of the `ends`.
pub fn check_paths(tiles: TileSet, from: u8, ends: &[u8]) -> Result<()> {
    let mut spare = [[0; NUMBERS]; NUMBERS];
    for tile in (tiles - TileSet::DOUBLES).tiles() {
        let (low, high) = (usize::from(tile.low()), usize::from(tile.high()));
        (spare[low][high], spare[high][low]) = (1, 1);
    }
    let is_reached =
        |tile: &Tile| take_path(&mut { spare }, from.into(), tile.low().into(), &mut 0);
    let apart = tiles - tiles.tiles().filter(is_reached).collect();
    if !apart.is_empty() {
        bail!("{apart} can't be joined to the rest of the table; {CHECK}");
    } else if !ends.iter().all(|&end| take_path(&mut spare, from.into(), end.into(), &mut 0)) {
        bail!("the tiles on the table can't be laid so as to reach all these ends; {CHECK}");
    }
    Ok(())
}

/// An augmenting path: it uses up `spare` tiles, and may reroute the paths before it.
fn take_path(spare: &mut [[u8; NUMBERS]; NUMBERS], from: usize, to: usize, seen: &mut u16) -> bool {
    *seen |= 1 << from;
    for next in (0..NUMBERS).filter(|_| from != to) {
        if spare[from][next] > 0 && *seen >> next & 1 == 0 && take_path(spare, next, to, seen) {
            spare[from][next] -= 1;
            spare[next][from] += 1;
            return true;
        }
    }
    from == to
}
