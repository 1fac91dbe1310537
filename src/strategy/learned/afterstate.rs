//! The network's inputs for an afterstate: the position just after a move, as its player knows it.
//!
//! The numbers are renamed for each afterstate: first the one just left open, then the other ends, and then
//! the rest by how many of each the player holds. So what is learned of sixes holds for twos.

use arrayvec::ArrayVec;
use fearless_simd::Level;

use super::history::{DOUBTS, Shown};
use super::inputs::{
    AMOUNTS, Inputs, LARGEST_AMOUNT, MANY_OWN, MANY_PLAYS, MANY_POINTS, MANY_TILES, MANY_UNSEEN,
    MOST_ONES, Offsets, PASTS, amount,
};
use crate::cpu::accelerated;
use crate::game::{End, Line, Move, Variant, View};
use crate::rules::{Blocked, MAX_SEATS};
use crate::tile::{TileSet, tiles_in_set};

/// All that the afterstates of one decision share.
pub(crate) struct Afterstates<'a> {
    view: &'a View<'a>,
    offsets: &'a Offsets,
    line: &'a Line,
    /// By seat from the player's, the unseen tiles that it may hold.
    may_hold: [TileSet; MAX_SEATS],
    /// The inputs that change only by their names: the player's tiles, lightest first, and then the rest.
    facts: ArrayVec<Fact, MOST_ONES>,
    /// By number, what puts it in order, but for the ends.
    merits: [u16; 16],
    own_pips: u32,
    mean_unseen_pips: f32,
}

/// An input about a tile, or about a number and [`NO_NUMBER`], before they are renamed.
#[derive(Clone, Copy)]
struct Fact {
    /// Where the inputs of its kind start.
    kind: u16,
    numbers: [u8; 2],
}

const NO_NUMBER: u8 = 15;
/// By the higher of its names, where a tile's inputs start. A number alone is placed by its own name.
const FIRST_WITH: [u8; 16] = [0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 0, 0, 0];
/// The parts of a merit, from the weightiest: being just opened, and then counts of ends, own tiles and unseen ones.
const FRESH: u16 = 1 << 15;
const AN_END: u16 = 1 << 12;
const AN_OWN: u16 = 1 << 8;
const AN_UNSEEN: u16 = 1 << 4;
const ENDS: [End; 4] = [End::Head, End::Tail, End::Up, End::Down];

impl<'a> Afterstates<'a> {
    /// Calls `work` with them, so that their long list is never moved. It is [`accelerated`].
    #[inline(always)]
    pub fn with(view: &'a View<'a>, offsets: &'a Offsets, work: impl FnOnce(&Self)) {
        accelerated(
            Level::new(),
            #[inline(always)]
            || {
                let (mut afterstates, shown) = (Self::new(view, offsets), Shown::by_all(view));
                afterstates.note_tiles(&shown);
                afterstates.note_pasts(&shown);
                work(&afterstates);
            },
        )
    }

    #[inline(always)]
    fn new(view: &'a View<'a>, offsets: &'a Offsets) -> Self {
        let (hand, unseen, mut merits) = (view.hand(), view.unseen(), [0; 16]);
        for (merit, number) in merits.iter_mut().zip(0..=view.rules().set) {
            let count = |tiles: TileSet| (tiles & TileSet::showing(number)).len() as u16;
            *merit = count(hand) * AN_OWN + count(unseen) * AN_UNSEEN + u16::from(number);
        }
        Self {
            view,
            offsets,
            line: view.layout().line().expect("a network plays only on a line"),
            may_hold: Default::default(),
            facts: ArrayVec::new(),
            merits,
            own_pips: hand.pips(),
            mean_unseen_pips: unseen.pips() as f32 / unseen.len().max(1) as f32,
        }
    }

    #[inline(always)]
    fn note_tiles(&mut self, shown: &[Shown; MAX_SEATS]) {
        let (view, rules, unseen) = (self.view, self.view.rules(), self.view.unseen());
        self.add_tiles(0, view.hand());
        for later in 1..rules.players() {
            let shown = &shown[rules.seat_later(view.seat(), later)];
            self.may_hold[later] = unseen - shown.void;
            for (doubt, doubted) in shown.doubts(unseen).into_iter().enumerate() {
                self.add_tiles(2 + (later - 1) * DOUBTS + doubt, doubted);
            }
            if later == 1 {
                self.add_tiles(1, shown.undoubted(unseen));
            }
        }
    }

    #[inline(always)]
    fn add_tiles(&mut self, kind: usize, tiles: TileSet) {
        let kind = (self.offsets.tiles + kind * tiles_in_set(self.view.rules().set)) as u16;
        self.facts.extend(tiles.tiles().map(|it| Fact { kind, numbers: [it.low(), it.high()] }));
    }

    #[inline(always)]
    fn note_pasts(&mut self, shown: &[Shown; MAX_SEATS]) {
        let (rules, numbers) = (self.view.rules(), self.numbers());
        for later in 0..rules.players() {
            let shown = &shown[rules.seat_later(self.view.seat(), later)];
            let past = |kind: usize, number: u8| Fact {
                kind: (self.offsets.pasts + (later * PASTS + kind) * numbers) as u16,
                numbers: [number, NO_NUMBER],
            };
            for number in 0..numbers {
                let [opened, covered] =
                    [shown.opened[number], shown.covered[number]].map(usize::from);
                let kind = opened.min(MANY_PLAYS) * (MANY_PLAYS + 1) + covered.min(MANY_PLAYS);
                // Added and taken back, since the CPU can't guess which numbers have a past.
                self.facts.push(past(kind, number as u8));
                self.facts.truncate(self.facts.len() - usize::from(kind == 0));
            }
            self.facts.extend(shown.latest.filter(|_| later > 0).map(|number| past(0, number)));
        }
    }

    /// Fills in the `inputs` for the position after `play`.
    #[inline(always)]
    pub fn write(&self, play: Move, inputs: &mut Inputs) {
        let (hand, mut line) = (self.view.hand().toggle(play.tile), *self.line);
        line.lay(play);
        inputs.ones.clear();
        inputs.amounts = [0.0; AMOUNTS];
        self.write_renamed(play, &line, inputs);
        self.write_seats(hand, &line, inputs);
        self.write_pips(play, inputs);
        if !self.view.rules().is_won_by_the_hand() {
            self.write_scores(hand, &line, self.view.points_for(play), inputs);
        }
        inputs.amounts.iter_mut().for_each(|it| *it = it.clamp(-LARGEST_AMOUNT, LARGEST_AMOUNT));
    }

    /// The inputs about tiles and numbers.
    #[inline(always)]
    fn write_renamed(&self, play: Move, line: &Line, inputs: &mut Inputs) {
        let (offsets, numbers, ones) = (self.offsets, self.numbers(), &mut inputs.ones);
        let (mut merits, mut open) = (self.merits, 0_u16);
        for (merit, number) in merits.iter_mut().zip(0..) {
            let (is_fresh, is_covered) = (number == play.fresh(), number == play.covered);
            *merit = (*merit - AN_OWN * u16::from(is_fresh | is_covered))
                | (FRESH * u16::from(is_fresh));
        }
        for end in ENDS.into_iter().filter_map(|end| line.number(end)) {
            for (merit, number) in merits.iter_mut().zip(0..) {
                *merit += AN_END * u16::from(number == end);
            }
            open |= 1 << end;
        }
        let mut names = [0_u16; 16];
        for &other in &merits[..numbers] {
            for (name, &merit) in names.iter_mut().zip(&merits) {
                *name += u16::from(other > merit);
            }
        }
        names[usize::from(NO_NUMBER)] = NO_NUMBER.into();

        let name = |number: u8| names[usize::from(number) % 16];
        let renamed = |&Fact { kind, numbers: [one, other] }: &Fact| {
            let (low, high) = (name(one).min(name(other)), name(one).max(name(other)));
            kind + u16::from(FIRST_WITH[usize::from(high) % 16]) + low
        };
        let laid = self.view.hand().len() - 1 - self.view.hand().heavier_than(play.tile).len();
        ones.extend(self.facts[..laid].iter().map(renamed));
        ones.extend(self.facts[laid + 1..].iter().map(renamed));

        let about = |group: usize, kind: usize, number: usize| {
            (group + kind * numbers) as u16 + name(number as u8)
        };
        let count =
            |number: usize, unit: u16| usize::from((merits[number % 16] & !FRESH) / unit % 16);
        for number in 0..numbers {
            let (own, unseen) = (count(number, AN_OWN), count(number, AN_UNSEEN));
            let holding = own.min(MANY_OWN) * (MANY_UNSEEN + 1) + unseen.min(MANY_UNSEEN);
            ones.extend([
                about(offsets.holdings, holding, number),
                about(offsets.values, number, number),
            ]);
        }
        while open != 0 {
            let number = open.trailing_zeros() as usize;
            ones.push(about(offsets.ends, count(number, AN_END) - 1, number));
            open &= open - 1;
        }
        for end in ENDS
            .into_iter()
            .filter(|&end| self.view.rules().ends_are_distinct() && line.shows_a_double(end))
        {
            ones.push(about(offsets.ends, ENDS.len(), line.describe(end).0.into()));
        }
    }

    /// Each seat's hand size, and how well it can follow.
    #[inline(always)]
    fn write_seats(&self, hand: TileSet, line: &Line, inputs: &mut Inputs) {
        let (view, rules, offsets) = (self.view, self.view.rules(), self.offsets);
        let mut count = |group: usize, seat: usize, tiles: usize| {
            inputs.ones.push((group + seat * (MANY_TILES + 1) + tiles.min(MANY_TILES)) as u16)
        };
        count(offsets.hand_sizes, 0, hand.len());
        count(offsets.fitting, 0, (hand & line.open()).len());
        count(offsets.drawable, 0, view.drawable());
        for later in 1..rules.players() {
            let (pool, held) = (self.may_hold[later], self.hand_size(later));
            let fitting = (pool & line.open()).len();
            count(offsets.hand_sizes, later, held);
            count(offsets.fitting, later, fitting);
            inputs.amounts[amount::STUCK[later.min(3) - 1]] =
                2.0 * stuck_chance(pool.len(), fitting, held);
        }
        let leader = view.history().first().map_or(view.seat(), |event| event.seat());
        let later = rules.seat_later(leader, rules.players() - view.seat());
        inputs.ones.push((offsets.leader + later) as u16);
    }

    /// The pips in hand, the mean on an unseen tile, and how much lighter its side is likely to be now.
    ///
    /// Unlike the term `lock`, that lead leaves out any tiles still to be drawn. A frozen player rests on each.
    #[inline(always)]
    fn write_pips(&self, play: Move, inputs: &mut Inputs) {
        let (rules, mean) = (self.view.rules(), self.mean_unseen_pips);
        let (own, usual) =
            ((self.own_pips - u32::from(play.tile.pips())) as f32, f32::from(rules.set));
        let mut theirs = self.hand_size(1) as f32;
        if rules.teams && rules.blocked == Blocked::LightestSide {
            theirs += self.hand_size(3) as f32 - self.hand_size(2) as f32;
        }
        inputs.amounts[amount::OWN_PIPS] = own / (3.0 * usual) - 1.0;
        inputs.amounts[amount::UNSEEN_PIPS] = 3.0 * (mean / usual - 1.0);
        inputs.amounts[amount::PIP_LEAD] = (theirs * mean - own) / (1.5 * usual);
    }

    /// The race to the target once the move has `scored`, and the points that the ends now offer.
    #[inline(always)]
    fn write_scores(&self, hand: TileSet, line: &Line, scored: u32, inputs: &mut Inputs) {
        let (view, rules, offsets) = (self.view, self.view.rules(), self.offsets);
        let others = (0..rules.sides()).filter(|&side| side != view.side());
        let others = others.map(|side| view.scores()[side]);
        let rival = if rules.lowest_wins() { others.min() } else { others.max() }.unwrap_or(0);
        let (own, stride) = (view.scores()[view.side()] + scored, rules.stride());
        let mut to_play = rules.length().map_or(1, |hands| hands - view.hand_number()) as f32;
        if let Some(target) = rules.target() {
            let needed = [own, rival].map(|score| target.saturating_sub(score));
            to_play = 1.0 + (needed[0] + needed[1]) as f32 / stride;
            for (side, needed) in needed.into_iter().enumerate() {
                inputs.amounts[amount::NEAR_TARGET[side]] =
                    4.0 * stride / (needed as f32 + 2.0 * stride);
                // Where pips are scored, a few more or less make little odds.
                let steps = if stride > 3.0 { needed.div_ceil(5) } else { needed } as usize;
                let near = (steps < MANY_POINTS).then_some(side * MANY_POINTS + steps);
                inputs.ones.extend(near.map(|place| (offsets.needed + place) as u16));
            }
        }
        inputs.amounts[amount::SCORE_LEAD] =
            (own as f32 - rival as f32) / (stride * to_play.sqrt());
        if rules.counts_ends() {
            inputs.ones.push((offsets.end_total + MANY_POINTS.min(line.total() as usize)) as u16);
            let (pool, mut offered, mut most) = (self.may_hold[1], 0, [0; 2]);
            for tile in ((hand | pool) & line.open()).tiles() {
                let (is_own, score) = (hand.has(tile), if hand.has(tile) { own } else { rival });
                let points = line.best_points(tile, rules, score);
                most[usize::from(is_own)] = most[usize::from(is_own)].max(points);
                offered += points * u32::from(!is_own);
            }
            let share = self.hand_size(1) as f32 / pool.len().max(1) as f32;
            inputs.amounts[amount::LIKELY_REPLY] = offered as f32 * share / stride;
            inputs.amounts[amount::BEST_REPLY] = most[0] as f32 / stride;
            inputs.amounts[amount::BEST_OWN] = most[1] as f32 / stride;
        }
    }

    #[inline(always)]
    fn numbers(&self) -> usize {
        usize::from(self.view.rules().set) + 1
    }

    #[inline(always)]
    fn hand_size(&self, later: usize) -> usize {
        self.view.hand_size(self.view.rules().seat_later(self.view.seat(), later))
    }
}

/// The chance that none of the tiles `held` from a `pool` is among the `fitting`. A dozen are as good as more.
#[inline(always)]
fn stuck_chance(pool: usize, fitting: usize, held: usize) -> f32 {
    let (mut misses, mut all) = (1.0, 1.0);
    for taken in 0..held.min(12) {
        misses *= (pool - fitting).saturating_sub(taken) as f32;
        all *= pool.saturating_sub(taken).max(1) as f32;
    }
    misses / all
}
