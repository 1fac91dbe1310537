//! Fits a train to the board: the largest tiles that will do, or the smallest with some folded away.

use super::face::Scale;
use super::snake::{Area, Heading, Piece, Placed, Snake};
use crate::cli::show::chain::{Chain, flipped};
use crate::{Domino, End};

/// The columns on each side of a spinner's middle that belong to its arms and their labels.
const ARM_MARGIN: i32 = 4;

pub(super) struct Layout {
    pub scale: Scale,
    pub pieces: Vec<Placed>,
}

impl Layout {
    /// The train in the middle of `board`, with every open end in view. `None` if there is no train.
    pub fn new(chain: &Chain, board: Area) -> Option<Self> {
        let lay = |scale| {
            let pieces = match chain.number_at(End::Up) {
                Some(_) => pinwheel(chain, scale, board),
                None => winding(chain, scale, board),
            };
            pieces.map(|pieces| Self { scale, pieces })
        };
        let in_full = |scale| lay(scale).filter(|layout| folded(&layout.pieces) == 0);
        let mut layout = [Scale::Large, Scale::Small]
            .into_iter()
            .find_map(in_full)
            .or_else(|| lay(Scale::Narrow))?;
        let bounds = bounds(&layout.pieces);
        let centred = board.centred((bounds.width as u16, bounds.height as u16));
        for placed in &mut layout.pieces {
            placed.area.x += centred.x - bounds.x;
            placed.area.y += centred.y - bounds.y;
        }
        Some(layout)
    }
}

/// A train of two ends, in rows from the head at the top left.
fn winding(chain: &Chain, scale: Scale, board: Area) -> Option<Vec<Placed>> {
    let label = |end| chain.number_at(end).map(|number| Piece::Label(end, number));
    let (head, tail, tiles) = (label(End::Head)?, label(End::Tail)?, &chain.spine);
    let lay = |hidden: usize, width: i32| {
        let line = with_fold(tiles, (tiles.len() - hidden) / 2, hidden);
        let (across, onward) = (Heading::Right, Heading::Down);
        let snake = Snake { scale, edges: 0..width, across, onward, starts_onward: false };
        let start = Area { x: -1, height: 1, ..Area::default() };
        let pieces = snake.lay(start, &[vec![head], line, vec![tail]].concat());
        let size = bounds(&pieces);
        (size.width <= board.width && size.height <= board.height).then_some(pieces)
    };
    // Narrower rows turn at other tiles, which can save the height that a double takes at a corner.
    let widths = [0, 4, 8].map(|less| board.width - less);
    fold_sizes(tiles.len().saturating_sub(2))
        .find_map(|hidden| widths.into_iter().find_map(|width| lay(hidden, width)))
}

/// A train of four ends, each winding through its own quarter around the spinner.
fn pinwheel(chain: &Chain, scale: Scale, board: Area) -> Option<Vec<Placed>> {
    let place = chain.spine.iter().position(|&tile| Some(tile) == chain.spinner)?;
    let head: Vec<Domino> = chain.spine[..place].iter().rev().copied().map(flipped).collect();
    let arms = [&head[..], &chain.spine[place + 1..], &chain.up, &chain.down];
    let around = |(right, down): (i32, i32)| {
        let area =
            Area { x: board.x + right, y: board.y + down, ..board }.centred(scale.tile(true));
        let piece = Piece::Tile(chain.spine[place]);
        let mut pieces = vec![Placed { piece, area, heading: Heading::Right }];
        for (end, tiles) in [End::Head, End::Tail, End::Up, End::Down].into_iter().zip(arms) {
            let label = Piece::Label(end, chain.number_at(end)?);
            pieces.extend(arm(&quarter(end, scale, board, area), area, tiles, label, board)?);
        }
        Some(pieces)
    };
    // The spinner leaves the middle only to make room for a long arm.
    let shifts = |most: i32| (-most..=most).step_by(2);
    let places = shifts(board.width / 8 * 2)
        .flat_map(|right| shifts(board.height / 6 * 2).map(move |down| (right, down)));
    let mut places: Vec<(i32, i32)> = places.collect();
    places.sort_by_key(|(right, down)| right.abs() + 2 * down.abs());
    let tries = places.into_iter().filter_map(around);
    tries
        .clone()
        .find(|pieces| folded(pieces) == 0)
        .or_else(|| tries.min_by_key(|pieces| folded(pieces)))
}

fn quarter(end: End, scale: Scale, board: Area, spinner: Area) -> Snake {
    let middle = spinner.x + spinner.width / 2;
    let (edges, across, onward) = match end {
        End::Head => (board.x..middle - ARM_MARGIN, Heading::Left, Heading::Up),
        End::Tail => (middle + ARM_MARGIN + 1..board.right(), Heading::Right, Heading::Down),
        End::Up => (middle - ARM_MARGIN + 1..board.right(), Heading::Right, Heading::Up),
        _ => (board.x..middle + ARM_MARGIN, Heading::Left, Heading::Down),
    };
    Snake { scale, edges, across, onward, starts_onward: matches!(end, End::Up | End::Down) }
}

/// One arm, with as few of its innermost tiles folded away as will let it fit.
fn arm(
    snake: &Snake,
    spinner: Area,
    tiles: &[Domino],
    label: Piece,
    board: Area,
) -> Option<Vec<Placed>> {
    let fits = |placed: &Placed| board.union(placed.area) == board && !snake.overruns(placed);
    fold_sizes(tiles.len().saturating_sub(1))
        .map(|hidden| snake.lay(spinner, &[with_fold(tiles, 0, hidden), vec![label]].concat()))
        .find(|pieces| pieces.iter().all(fits))
}

/// A fold takes the room of one tile, so it never hides just one.
fn fold_sizes(most: usize) -> impl Iterator<Item = usize> {
    std::iter::once(0).chain(2..=most)
}

fn with_fold(tiles: &[Domino], first: usize, hidden: usize) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = tiles.iter().copied().map(Piece::Tile).collect();
    pieces.splice(first..first + hidden, (hidden > 0).then_some(Piece::Fold(hidden)));
    pieces
}

fn folded(pieces: &[Placed]) -> usize {
    pieces
        .iter()
        .map(|placed| if let Piece::Fold(hidden) = placed.piece { hidden } else { 0 })
        .sum()
}

fn bounds(pieces: &[Placed]) -> Area {
    pieces.iter().map(|placed| placed.area).reduce(Area::union).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cli::testing::{any_line_rules, random_position, seeded};

    fn overlap(one: Area, other: Area) -> bool {
        let both = one.union(other);
        both.width < one.width + other.width && both.height < one.height + other.height
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_train_fits_with_every_end_in_view(
            rules in any_line_rules(12),
            seed: u64,
            plays in 1..91_usize,
            (width, height) in prop_oneof![Just((44, 13)), Just((52, 13)), (44..150, 13..50)],
        ) {
            let position = random_position(&rules, seed, plays);
            let (view, board) = (position.view(0).unwrap(), Area { x: 1, y: 1, width, height });
            let pieces = Layout::new(&Chain::new(&view), board).unwrap().pieces;
            for (index, placed) in pieces.iter().enumerate() {
                prop_assert_eq!(board.union(placed.area), board);
                prop_assert!(pieces[..index].iter().all(|other| !overlap(other.area, placed.area)));
            }
            for (end, number) in view.ends() {
                prop_assert!(pieces.iter().any(|placed| placed.piece == Piece::Label(end, number)));
            }
            let tiles = pieces.iter().filter(|placed| matches!(placed.piece, Piece::Tile(_)));
            prop_assert_eq!(tiles.count() + folded(&pieces), view.laid().len());
        }
    }
}
