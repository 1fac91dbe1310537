//! The inputs of a network that plays on trains or a tree.
//!
//! They count tiles and numbers by their parts in the game, and name none, so one network serves any set and any seats.

use super::inputs::{AMOUNTS, Group, Inputs, phase_of, stuck_chance};
use super::standing::Standing;
use crate::game::{End, Layout, Move, View};
use crate::rules::{Draw, MAX_SEATS};
use crate::strategy::chain::{Chain, joined_to};
use crate::tile::{Tile, TileSet};

/// For each number that it holds or that shows: own tiles, unseen ones, where its double is, and how it shows.
const NUMBER: Group<4> = Group::new(AMOUNTS, [4, 6, 3, 4]);
/// For each own tile: whether it is a double, fits and is planned, how many others share each half, and its weight.
const TILE: Group<6> = NUMBER.then([2, 2, 2, 3, 3, 6]);
/// For each own tile with no way to be laid: whether it is a double, the unseen tiles that could open one, and its weight.
const STRANDED: Group<3> = TILE.then([2, 8, 6]);
/// The number just left open: whose end it is, own tiles, unseen ones, and where its double is.
const FRESH: Group<4> = STRANDED.then([3, 4, 6, 3]);
/// A double that has to be followed: the tiles owed, whether it moves again, own tiles that fit, spare ones, and unseen ones.
const DEBT: Group<5> = FRESH.then([3, 2, 4, 3, 6]);
/// For the next two seats, the last, and the one with the fewest tiles: its tiles, how likely it is stuck, and any mark.
const SEAT: Group<4> = DEBT.then([4, 7, 6, 2]);
/// For the same seats, its tiles.
const SEAT_TILES: Group<2> = SEAT.then([4, 20]);
/// Own tiles, and the fewest that another seat has. Then the same for the spare tiles, which are in no plan.
const RACE: Group<2> = SEAT_TILES.then([20, 9]);
const SPARES: Group<2> = RACE.then([10, 9]);
const PLAN: Group<1> = SPARES.then([20]);
/// Its next turn: spare tiles that fit, planned ones that do, its own mark, and whether it is still opening.
const NEXT_TURN: Group<4> = PLAN.then([5, 3, 2, 2]);
/// The marks of others, and the different numbers that show.
const TABLE: Group<2> = NEXT_TURN.then([4, 9]);
const BONEYARD: Group<2> = TABLE.then([3, 8]);
const SEATS: Group<1> = BONEYARD.then([MAX_SEATS + 1]);
const TOES: Group<1> = SEATS.then([4]);
/// What a hand scores, or the last if the game goes to whoever wins it; and how the hand is won.
const POINTS: Group<2> = TOES.then([8, 2]);
pub(super) const COUNT: usize = POINTS.end();

/// Counts of unseen tiles in six steps, and of the boneyard in eight.
const UNSEEN_STEPS: [usize; 14] = [0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 5, 5, 5, 5];
const BONEYARD_STEPS: [usize; 7] = [0, 1, 3, 6, 10, 16, 25];
const STUCK_STEPS: [f32; 5] = [0.03, 0.15, 0.35, 0.6, 0.95];

/// All that the afterstates of one decision share.
pub(super) struct Afterstates<'a> {
    view: &'a View<'a>,
    standing: Standing,
    /// By number, the step of its unseen tiles.
    unseen: [usize; 16],
    own_train: Option<End>,
    /// The longest chain for that train, before the move.
    chain: TileSet,
    /// The seats of [`SEAT`].
    seats: [usize; 4],
    others_tiles: usize,
    mean_unseen_pips: f32,
}

/// The player's tiles and the table, after one move.
struct After {
    hand: TileSet,
    /// The tiles that it can lay with no help: the longest chain on its train, or all that a tree can reach.
    planned: TileSet,
    /// The tiles that would fit at its next turn.
    open: TileSet,
    layout: Layout,
    /// By number, how many ends show it.
    ends: [u8; 16],
}

impl<'a> Afterstates<'a> {
    #[inline(always)]
    pub fn new(view: &'a View<'a>, standing: Standing) -> Self {
        let (rules, layout, unseen) = (view.rules(), view.layout(), view.unseen());
        let later = |turns: usize| rules.seat_later(view.seat(), turns.min(rules.players() - 1));
        let (mut shortest, mut others_tiles, mut steps) = (later(1), 0, [0; 16]);
        for seat in (1..rules.players()).map(later) {
            others_tiles += view.hand_size(seat);
            shortest =
                if view.hand_size(seat) < view.hand_size(shortest) { seat } else { shortest };
        }
        for (step, number) in steps.iter_mut().zip(0..rules.set + 1) {
            *step = UNSEEN_STEPS[(unseen & TileSet::showing(number)).len()];
        }
        let own = layout.number_of(view.seat());
        Self {
            view,
            standing,
            unseen: steps,
            own_train: own.and(End::train_of(view.seat())),
            chain: own.map_or(TileSet::EMPTY, |own| Chain::longest(view.hand(), own).tiles),
            seats: [later(1), later(2), later(MAX_SEATS), shortest],
            others_tiles,
            mean_unseen_pips: rules.pips_left(unseen) as f32 / unseen.len().max(1) as f32,
        }
    }

    /// Adds to the `inputs` those of the position after `play`.
    #[inline(always)]
    pub fn write(&self, play: Move, inputs: &mut Inputs) {
        let (hand, mut layout) = (self.view.hand().toggle(play.tile), *self.view.layout());
        let moves_again = layout.lay(play);
        let (mut ends, mut shown) = ([0; 16], 0);
        for (end, number) in layout.ends() {
            ends[usize::from(number) % 16] += layout.count_at(end) as u8;
            shown |= 1 << number;
        }
        let planned = match layout.number_of(self.view.seat()) {
            None => joined_to(hand, shown),
            Some(_) if Some(play.end) != self.own_train && !self.chain.has(play.tile) => self.chain,
            Some(number) => Chain::longest(hand, number).tiles,
        };
        let after = After { hand, planned, open: layout.open_to(self.view.seat()), layout, ends };
        self.write_tiles(&after, inputs);
        self.write_move(&after, (play, moves_again), inputs);
        self.write_seats(&after, inputs);
        self.write_totals(&after, inputs);
    }

    #[inline(always)]
    fn write_tiles(&self, after: &After, inputs: &mut Inputs) {
        let (rules, mut own) = (self.view.rules(), [0; 16]);
        for number in 0..rules.set + 1 {
            let (at, double) = (usize::from(number) % 16, Tile::of_halves(number, number));
            own[at] = (after.hand & TileSet::showing(number)).len();
            let ends = usize::from(after.ends[at]);
            let shows = if after.open.has(double) { 1 + ends.max(1) } else { ends.min(1) };
            let place =
                NUMBER.place([own[at], self.unseen[at], self.double_of(number, after), shows]);
            inputs.set_first([place as u16], (own[at] + shows > 0).into());
        }
        for tile in after.hand.tiles() {
            let [low, high] = [tile.low(), tile.high()].map(|half| usize::from(half) % 16);
            let weight = (2 * rules.pips_left(TileSet::only(tile)) / u32::from(rules.set)) as usize;
            let (fewer, more) = (own[low].min(own[high]) - 1, own[low].max(own[high]) - 1);
            let [is_double, fits, is_planned] =
                [tile.is_double(), after.open.has(tile), after.planned.has(tile)].map(usize::from);
            inputs.set(TILE.place([is_double, fits, is_planned, fewer, more, weight]));
            let openers = (self.unseen[low] + self.unseen[high]) >> is_double;
            let place = STRANDED.place([is_double, openers, weight]);
            inputs.set_first([place as u16], (fits + is_planned == 0).into());
        }
    }

    #[inline(always)]
    fn write_move(&self, after: &After, (play, moves_again): (Move, bool), inputs: &mut Inputs) {
        let count = |tiles: TileSet, number: u8| (tiles & TileSet::showing(number)).len();
        let unseen = |number: u8| self.unseen[usize::from(number) % 16];
        let whose = play.end.owner().map_or(0, |owner| 1 + usize::from(owner == self.view.seat()));
        let fresh = play.fresh();
        let double = self.double_of(fresh, after);
        inputs.set(FRESH.place([whose, count(after.hand, fresh), unseen(fresh), double]));

        let of_a_train = after.layout.open_double().and_then(|end| after.layout.number(end));
        let of_a_foot = after.layout.foot().map(|foot| (foot.number, usize::from(foot.owed)));
        if let Some((number, owed)) = of_a_foot.or(of_a_train.map(|number| (number, 1))) {
            let (own, spare) =
                (count(after.hand, number), count(after.hand - after.planned, number));
            inputs.set(DEBT.place([owed - 1, moves_again.into(), own, spare, unseen(number)]));
        }
    }

    #[inline(always)]
    fn write_seats(&self, after: &After, inputs: &mut Inputs) {
        let view = self.view;
        let is_marked = |seat| End::train_of(seat).is_some_and(|end| after.layout.is_marked(end));
        for (role, seat) in self.seats.into_iter().enumerate() {
            let (pool, held) = (view.unseen() - view.voids(seat), view.hand_size(seat));
            let stuck = stuck_chance(pool.len(), (pool & after.layout.open_to(seat)).len(), held);
            let step = STUCK_STEPS.iter().filter(|&&it| stuck > it).count();
            inputs.set(SEAT.place([role, held.saturating_sub(1), step, is_marked(seat).into()]));
            inputs.set(SEAT_TILES.place([role, held]));
            inputs.amounts[role] = 2.0 * stuck;
        }
        let (spares, fewest) = (after.hand - after.planned, view.hand_size(self.seats[3]));
        inputs.set(RACE.place([after.hand.len(), fewest]));
        inputs.set(SPARES.place([spares.len(), fewest]));
        inputs.set(PLAN.place([after.planned.len()]));
        let [own_mark, is_opening] =
            [is_marked(view.seat()), after.layout.is_opening(view.seat())].map(usize::from);
        let [spares, planned] = [spares, after.planned].map(|tiles| (tiles & after.open).len());
        inputs.set(NEXT_TURN.place([spares, planned, own_mark, is_opening]));
        let marks = (0..view.rules().players()).filter(|&seat| is_marked(seat)).count() - own_mark;
        inputs.set(TABLE.place([marks, after.ends.iter().filter(|&&it| it > 0).count()]));
        inputs.phase = phase_of(1 + after.hand.len().min(fewest).div_ceil(2));
    }

    /// The pips, the score and the rules.
    #[inline(always)]
    fn write_totals(&self, after: &After, inputs: &mut Inputs) {
        let (view, rules) = (self.view, self.view.rules());
        let stride = 2.5 * f32::from(rules.set);
        let strides = |tiles: TileSet| rules.pips_left(tiles) as f32 / stride;
        let each_other = self.others_tiles as f32 / (rules.players() - 1) as f32;
        inputs.amounts[4..].copy_from_slice(&[
            strides(after.hand) / 2.0 - 1.0,
            strides(after.hand - after.planned),
            strides(after.hand - after.planned - after.open),
            strides(after.hand & TileSet::only(Tile::of_halves(0, 0))),
            each_other / 4.0 - 1.5,
            (each_other * self.mean_unseen_pips / stride - strides(after.hand)) / 2.0,
            self.standing.baseline / 2.0,
            2.0 * self.standing.scale,
        ]);
        let draw = [Draw::One, Draw::UntilPlayable].iter().position(|&it| it == rules.draw);
        let left = BONEYARD_STEPS.iter().filter(|&&it| view.drawable() > it).count();
        inputs.set(BONEYARD.place([draw.unwrap_or(2), left]));
        inputs.set(SEATS.place([rules.players()]));
        inputs.set(TOES.place([rules.toes.into()]));
        let points = if rules.is_won_by_the_hand() { 7 } else { rules.points as usize };
        inputs.set(POINTS.place([points, rules.winner as usize]));
    }

    /// Where the double of a `number` is: laid, its own, or unseen.
    #[inline(always)]
    fn double_of(&self, number: u8, after: &After) -> usize {
        let double = Tile::of_halves(number, number);
        usize::from(after.hand.has(double)) + 2 * usize::from(self.view.unseen().has(double))
    }
}
