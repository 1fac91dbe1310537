//! A tree from its tiles and its ends, with no history.

use super::{Foot, Tree};
use crate::error::{Result, bail};
use crate::game::layout::Layout;
use crate::game::layout::mid_hand::{Told, trails};
use crate::text::counted;
use crate::tile::{Dashed, Tile, TileSet};

/// A double is among the ends once for each tile that it is owed.
pub(in crate::game::layout) fn read(told: &Told, engine: Tile) -> Result<Layout> {
    let (rules, played) = (told.rules, told.laid - TileSet::only(engine));
    let mut tree = Tree { len: played.len() as u8, ..Tree::new(rules, engine) };
    if played.is_empty() && told.ends.tips.is_empty() {
        return Ok(Layout::Tree(tree));
    }
    let feet = (played & TileSet::DOUBLES).only_if(rules.toes > 0);
    tree.foot.owed = 0;
    for tip in &told.ends.tips {
        tip.tile.map_or(Ok(()), |tile| told.check_is_laid(tile))?;
        match tip.tile {
            Some(double) if double == engine || feet.has(double) => {
                if tree.foot.owed > 0 && tree.foot.number != tip.number {
                    bail!("only one double at a time can be owed tiles");
                }
                let owed = tree.foot.owed.saturating_add(1);
                tree.foot = Foot { number: tip.number, owed, is_engine: double == engine };
            }
            _ => {
                tree.ends[usize::from(tip.number)] =
                    tree.ends[usize::from(tip.number)].saturating_add(1);
                tree.shown |= 1 << tip.number;
            }
        }
    }
    check(told, engine, feet, tree.foot)?;
    Ok(Layout::Tree(Tree { open: TileSet::showing_any(tree.allowed()), ..tree }))
}

/// Fails unless the tiles join up round the `engine` and the `feet`, and leave the ends that are told.
fn check(told: &Told, engine: Tile, feet: TileSet, foot: Foot) -> Result<()> {
    let ([arms, toes], tips) =
        ([told.rules.arms, told.rules.toes].map(usize::from), &told.ends.tips);
    let (owed, played) = (usize::from(foot.owed), told.laid.len() - 1);
    let takes = if foot.is_engine { arms } else { toes };
    let expected = arms + feet.len() * toes - feet.len();
    if tips.len() != expected {
        let example = Dashed(feet.heaviest().unwrap_or(engine).domino());
        bail!(
            "this table has {}, but {} are given; list each, and a double once for each tile that it is owed, as in `{example},{example}`",
            counted(expected as u64, "end"),
            tips.len()
        );
    } else if owed > takes {
        bail!("by these rules, no double is owed {owed} tiles");
    } else if (foot.is_engine && owed > 0 || played < arms) && played + owed != arms {
        bail!(
            "the first {} go on the engine; check the table and the ends",
            counted(arms as u64, "tile")
        );
    }
    let is_at_an_end = |tile: &Tile| {
        let mut others = tips.iter().filter(|tip| tip.number != foot.number);
        others.any(|tip| TileSet::showing(tip.number).has(*tile))
    };
    let may_be_toes = (told.laid & TileSet::showing(foot.number)).tiles().filter(is_at_an_end);
    if owed > 0 && may_be_toes.count() + owed < takes {
        bail!("{foot}, so the tiles that their double has must still be at the ends");
    }
    // Each half of a tile meets another tile's, a side of a double that takes tiles, or nothing at an open end.
    let sides = |double: Tile, count| std::iter::repeat_n(double.high(), count);
    let mut unmatched: Vec<u8> = sides(engine, arms).collect();
    unmatched.extend(feet.tiles().flat_map(|double| sides(double, 1 + toes)));
    unmatched.extend(tips.iter().map(|tip| tip.number));
    for number in 0..=told.rules.set {
        let halves = ((told.laid & TileSet::showing(number)) - TileSet::DOUBLES).len();
        let unfilled = if number == foot.number { 2 * owed } else { 0 };
        if halves + unfilled < unmatched.iter().filter(|&&it| it == number).count() {
            bail!(
                "too few tiles on the table show {number} for these ends; is a tile missing, or one owed? A tile among the ends has its open number last"
            );
        }
    }
    trails::check_pairs(told.laid, &unmatched)?;
    trails::check_paths(told.laid, engine.high(), &[])
}
