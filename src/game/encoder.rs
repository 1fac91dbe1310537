//! A view as numbers, for a neural network.
//!
//! This is a format: a model that was trained on it must play on in every later version.

use std::ops::Range;

use super::{Action, Draws, End, Move, Moves, View};
use crate::rules::Rules;
use crate::tile::{Domino, MAX_TILES, Tile, TileSet, tiles_in_set};

/// What points are divided by in a game with no target.
const USUAL_TARGET: u32 = 100;
/// What the ends' total, and the points for one move, are divided by.
const USUAL_POINTS: f32 = 10.0;

/// The observations and the action numbers of one set of rules. Later versions keep them as they are.
///
/// ```
/// use boneyard::{Encoder, Game, Rules};
///
/// let rules = Rules::preset("block")?;
/// let (game, encoder) = (Game::new(rules, 1), Encoder::new(&rules));
/// let view = game.view(0)?;
/// let mut observation = vec![0.0; encoder.observation_size()];
/// encoder.observe(&view, &mut observation);
///
/// let (_, hand) = encoder.layout().find(|(name, _)| *name == "hand").unwrap();
/// assert_eq!(observation[hand].iter().sum::<f32>(), 7.0);
/// let lead = view.moves().next().unwrap();
/// assert_eq!(encoder.to_move(&view, encoder.to_action(&view, lead)), Some(lead));
/// # Ok::<(), boneyard::Error>(())
/// ```
#[doc = include_str!("../../docs/observation.md")]
#[derive(Clone, Debug)]
pub struct Encoder {
    rules: Rules,
    tiles: usize,
    numbers: usize,
    /// The actions for each tile.
    ends: usize,
    /// By part, and then the size of them all.
    starts: [usize; PARTS.len() + 1],
}

macro_rules! parts {
    ($($part:ident $name:literal,)*) => {
        #[derive(Clone, Copy)]
        enum Part { $($part),* }
        const PARTS: &[(Part, &str)] = &[$((Part::$part, $name)),*];
    };
}

parts! {
    Hand "hand",
    Unseen "unseen",
    Laid "laid",
    Order "order",
    Ends "ends",
    Opened "opened",
    Covered "covered",
    Lacks "lacks",
    HandSizes "hand_sizes",
    Leader "leader",
    ForcedLead "forced_lead",
    Boneyard "boneyard",
    Stuck "stuck",
    DrawnSince "drawn_since",
    Scores "scores",
    HandNumber "hand_number",
    Doubles "doubles",
    EndTotal "end_total",
    Points "points",
    Marked "marked",
    Opening "opening",
    Stakes "stakes",
    Foot "foot",
}

impl Encoder {
    /// For views by these `rules`, and no others.
    pub fn new(rules: &Rules) -> Self {
        let (tiles, numbers) = (tiles_in_set(rules.set), usize::from(rules.set) + 1);
        let (seats, owns_ends) = (rules.players(), rules.numbers_seats());
        // A tree's ends are told apart only by their numbers, so a tile has just its two halves to choose from.
        let (ends, rows) =
            if rules.has_tree() { (2, 1) } else { (rules.ends().len(), rules.ends().len()) };
        let mut starts = [0; PARTS.len() + 1];
        for (place, (part, _)) in PARTS.iter().enumerate() {
            let (size, is_present) = match part {
                Part::Hand | Part::Unseen | Part::Order => (tiles, true),
                Part::Laid => (seats * tiles, true),
                Part::Ends => (rows * numbers, true),
                Part::Opened | Part::Covered | Part::Lacks => (seats * numbers, true),
                Part::HandSizes | Part::Leader => (seats, true),
                Part::ForcedLead => (1, true),
                Part::Boneyard => (1, rules.drawable() > 0),
                Part::Stuck | Part::DrawnSince => (seats * numbers, rules.drawable() > 0),
                Part::Scores => (rules.sides(), rules.is_match() || rules.scores_in_play()),
                Part::HandNumber => (1, rules.length().is_some()),
                Part::Doubles => (ends, owns_ends || rules.ends_are_distinct()),
                Part::EndTotal => (1, rules.counts_ends()),
                Part::Points => (tiles * ends, rules.scores_in_play()),
                Part::Marked | Part::Opening => (seats, owns_ends),
                Part::Stakes => (1, rules.has_stakes()),
                Part::Foot => (numbers, rules.has_tree()),
            };
            starts[place + 1] = starts[place] + if is_present { size } else { 0 };
        }
        Self { rules: *rules, tiles, numbers, ends, starts }
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many numbers an observation has.
    pub fn observation_size(&self) -> usize {
        self.starts[PARTS.len()]
    }

    /// How many action numbers there are: the tiles times the ends, or on a tree times two.
    pub fn action_count(&self) -> usize {
        self.tiles * self.ends
    }

    /// The name and the place of each part of an observation, in order.
    pub fn layout(&self) -> impl Iterator<Item = (&'static str, Range<usize>)> {
        PARTS.iter().map(|&(part, name)| (name, self.place(part))).filter(|it| !it.1.is_empty())
    }

    /// The tiles in the order of their numbers: 0-0, 0-1, 1-1, 0-2 and so on.
    pub fn tiles(&self) -> impl Iterator<Item = Domino> + use<> {
        TILES[..self.tiles].iter().map(|tile| tile.domino())
    }

    /// The action number of one of the moves of `view`.
    #[inline]
    pub fn to_action(&self, view: &View, play: Move) -> usize {
        let place = match play.end >= End::On0 {
            true => usize::from(play.covered > play.fresh()),
            false => self.end_number(view, play.end),
        };
        tile_number(play.tile) * self.ends + place
    }

    /// The listed move of `view` that has this `action` number, if there is one.
    #[inline]
    pub fn to_move(&self, view: &View, action: usize) -> Option<Move> {
        let tile = TileSet::only(*TILES.get(action / self.ends)?) & view.playable();
        Moves::new(view.layout(), tile).find(|&play| self.to_action(view, play) == action)
    }

    /// Fills in `mask` with whether each action is a listed move of `view`.
    ///
    /// # Panics
    ///
    /// Unless it is [`action_count`](Self::action_count) long.
    #[inline(always)]
    pub fn mask(&self, view: &View, mask: &mut [bool]) {
        assert_eq!(mask.len(), self.action_count(), "the length of an action mask");
        mask.fill(false);
        view.moves().for_each(
            #[inline(always)]
            |play| mask[self.to_action(view, play)] = true,
        );
    }

    /// Fills in `observation` with what the seat of `view` can know.
    ///
    /// # Panics
    ///
    /// Unless it is [`observation_size`](Self::observation_size) long, and the view is by its rules.
    #[inline(always)]
    pub fn observe(&self, view: &View, observation: &mut [f32]) {
        self.observe_after(view, &mut Draws::default(), observation);
    }

    /// The same, with the `draws` of any earlier view of this hand.
    #[inline(always)]
    pub(crate) fn observe_after(&self, view: &View, draws: &mut Draws, observation: &mut [f32]) {
        assert_eq!(observation.len(), self.observation_size(), "the length of an observation");
        assert!(*view.rules() == self.rules, "the view is by other rules than the encoder");
        observation.fill(0.0);
        // Most tiles are unseen, so it is quicker to strike out the others.
        self.part(observation, Part::Unseen).fill(1.0);
        for tile in view.hand().tiles().map(tile_number) {
            self.part(observation, Part::Hand)[tile] = 1.0;
            self.part(observation, Part::Unseen)[tile] = 0.0;
        }
        if let Some(engine) = self.rules.starting_double(view.hand_number()) {
            self.part(observation, Part::Unseen)[tile_number(engine)] = 0.0;
        }
        self.observe_plays(view, observation);
        self.observe_seats(view, observation);
        self.observe_ends(view, observation);
        self.observe_draws(view, draws, observation);
        self.observe_points(view, observation);
    }

    #[inline(always)]
    fn observe_plays(&self, view: &View, observation: &mut [f32]) {
        let (mut laid, in_all) = (0.0, view.layout().len() as f32);
        for event in view.history() {
            let Action::Play(play) = event.action() else { continue };
            let (seat, tile) = (self.seat_number(view, event.seat()), tile_number(play.tile));
            laid += 1.0;
            self.part(observation, Part::Unseen)[tile] = 0.0;
            self.part(observation, Part::Laid)[seat * self.tiles + tile] = 1.0;
            self.part(observation, Part::Order)[tile] = laid / in_all;
            // An opening tile covers nothing, and leaves both its halves open.
            let other_half = if play.opens { Part::Opened } else { Part::Covered };
            for (part, number) in [(Part::Opened, play.fresh()), (other_half, play.covered)] {
                self.part(observation, part)[seat * self.numbers + usize::from(number)] += 1.0;
            }
        }
    }

    #[inline(always)]
    fn observe_seats(&self, view: &View, observation: &mut [f32]) {
        for later in 0..self.rules.players() {
            let seat = self.rules.seat_later(view.seat(), later);
            self.part(observation, Part::HandSizes)[later] = self.in_hands(view.hand_size(seat));
            for double in (view.voids(seat) & self.rules.tiles() & TileSet::DOUBLES).tiles() {
                let place = later * self.numbers + usize::from(double.low());
                self.part(observation, Part::Lacks)[place] = view.lacks(seat, double.low()).into();
            }
            if let Some(marked) = self.part(observation, Part::Marked).get_mut(later) {
                *marked = End::train_of(seat).is_some_and(|end| view.is_marked(end)).into();
                self.part(observation, Part::Opening)[later] =
                    view.layout().is_opening(seat).into();
            }
        }
        self.part(observation, Part::Leader)[self.seat_number(view, view.leader())] = 1.0;
        self.part(observation, Part::ForcedLead)[0] = view.is_lead_forced().into();
    }

    #[inline(always)]
    fn observe_ends(&self, view: &View, observation: &mut [f32]) {
        if self.rules.has_tree() {
            return self.observe_tree(view, observation);
        }
        for &end in self.rules.ends() {
            let Some(number) = view.layout().number(end) else { continue };
            let place = self.end_number(view, end);
            self.part(observation, Part::Ends)[place * self.numbers + usize::from(number)] = 1.0;
            if let Some(is_double) = self.part(observation, Part::Doubles).get_mut(place) {
                *is_double = view.layout().shows_a_double(end).into();
            }
        }
    }

    #[inline(never)]
    fn observe_tree(&self, view: &View, observation: &mut [f32]) {
        for (count, &end) in self.part(observation, Part::Ends).iter_mut().zip(self.rules.ends()) {
            *count = view.layout().count_at(end) as f32;
        }
        if let Some(foot) = view.foot() {
            self.part(observation, Part::Foot)[usize::from(foot.number)] = foot.owed.into();
        }
    }

    #[inline(always)]
    fn observe_draws(&self, view: &View, draws: &mut Draws, observation: &mut [f32]) {
        let [boneyard] = self.part(observation, Part::Boneyard) else { return };
        *boneyard = self.in_hands(view.drawable());
        draws.catch_up(view);
        for seat in 0..self.rules.players() {
            let (row, since) = (
                self.seat_number(view, seat) * self.numbers,
                draws.since_stuck(seat).take(self.numbers),
            );
            for (stuck, since) in
                self.part(observation, Part::Stuck)[row..].iter_mut().zip(since.clone())
            {
                *stuck = since.is_some().into();
            }
            for (drawn, since) in
                self.part(observation, Part::DrawnSince)[row..].iter_mut().zip(since)
            {
                *drawn = since.unwrap_or(0).into();
            }
        }
    }

    #[inline(always)]
    fn observe_points(&self, view: &View, observation: &mut [f32]) {
        let (rules, scores) = (&self.rules, view.scores());
        for (later, score) in self.part(observation, Part::Scores).iter_mut().enumerate() {
            let points = scores[(view.side() + later) % scores.len()];
            *score = points as f32 / rules.target().unwrap_or(USUAL_TARGET) as f32;
        }
        if let [stakes] = self.part(observation, Part::Stakes) {
            let points = rules.stakes(view.hand_number(), view.carried());
            *stakes = points as f32 / rules.target().unwrap_or(USUAL_TARGET) as f32;
        }
        if let Some(length) = rules.length() {
            self.part(observation, Part::HandNumber)[0] = view.hand_number() as f32 / length as f32;
        }
        if let Some(total) = view.end_total() {
            self.part(observation, Part::EndTotal)[0] = total as f32 / USUAL_POINTS;
        }
        if rules.scores_in_play() {
            for play in view.moves() {
                self.part(observation, Part::Points)[self.to_action(view, play)] =
                    view.points_for(play) as f32 / USUAL_POINTS;
            }
        }
    }

    #[inline(always)]
    fn place(&self, part: Part) -> Range<usize> {
        self.starts[part as usize]..self.starts[part as usize + 1]
    }

    #[inline(always)]
    fn part<'a>(&self, observation: &'a mut [f32], part: Part) -> &'a mut [f32] {
        &mut observation[self.place(part)]
    }

    #[inline(always)]
    fn in_hands(&self, tiles: usize) -> f32 {
        tiles as f32 / f32::from(self.rules.hand)
    }

    /// How many turns after the viewer's it comes.
    #[inline(always)]
    fn seat_number(&self, view: &View, seat: usize) -> usize {
        self.rules.seat_later(seat, self.rules.players() - view.seat())
    }

    #[inline(always)]
    fn end_number(&self, view: &View, end: End) -> usize {
        if end < End::Mexican {
            return end as usize;
        }
        match end.owner().map(|owner| self.seat_number(view, owner)) {
            Some(0) => 0,
            Some(later) => 1 + later,
            None => 1,
        }
    }
}

#[inline(always)]
const fn tile_number(tile: Tile) -> usize {
    let high = tile.high() as usize;
    high * (high + 1) / 2 + tile.low() as usize
}

/// By number.
static TILES: [Tile; MAX_TILES] = {
    let (mut tiles, mut rank) = ([Tile::from_rank(0); MAX_TILES], 0);
    while rank < MAX_TILES as u32 {
        tiles[tile_number(Tile::from_rank(rank))] = Tile::from_rank(rank);
        rank += 1;
    }
    tiles
};
