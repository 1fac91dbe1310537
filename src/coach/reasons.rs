//! Why one move was worse than another, in a player's words.
//!
//! A reason is a fact that the mover could see, and that is true of just one of the two moves. The
//! weightiest such fact is given. The search finds only the chances, so it may have had others.

use super::Names;
use crate::game::{Layout, Move, View};
use crate::strategy::longest_chain;
use crate::text::counted;
use crate::tile::{Bracketed, Tile, TileSet};

/// What was wrong with the move that was `made`, and what was right with the `best`. There is at least one.
pub(super) fn between(
    names: &Names,
    view: &View,
    made: Move,
    best: Move,
) -> (Option<String>, Option<String>) {
    let [made, best] = [made, best].map(|play| Afterstate::new(names, view, play));
    let only_of = |facts: &[Fact], one: &Afterstate, other: &Afterstate| {
        facts.iter().find_map(|fact| fact(one).filter(|_| fact(other).is_none()))
    };
    let fault = only_of(FAULTS, &made, &best);
    let merit = best.scores_more(&made).or_else(|| only_of(MERITS, &best, &made));
    let merit = merit.or_else(|| best.counts_better(&made));
    let last_resort = (fault.is_none() && merit.is_none()).then(|| best.differs_from(&made));
    (fault, merit.or(last_resort))
}

type Fact = fn(&Afterstate) -> Option<String>;

#[derive(Clone, Copy, PartialEq)]
enum Who {
    Partner,
    Opponent,
}

use Who::{Opponent, Partner};

const FAULTS: &[Fact] = &[
    |it| it.blocks(),
    |it| it.lacked("opens", it.opened()?, Partner),
    |it| it.lacked("covers", it.closed()?, Opponent),
    |it| it.mine_alone("gives up", it.closed()?),
    |it| it.leaves_a_bare_double(),
    |it| it.shown("covers", it.closed()?, Partner),
    |it| it.is_stuck(),
    |it| it.shown("opens", it.opened()?, Opponent),
    |it| it.strands_a_double(),
    |it| it.spends_the_last(),
];

const MERITS: &[Fact] = &[
    |it| it.blocks(),
    |it| it.stops_the_next(),
    |it| it.lacked("opens", it.opened()?, Opponent),
    |it| it.lacked("covers", it.closed()?, Partner),
    |it| it.mine_alone("opens", it.opened()?),
    |it| it.unmarks(),
    |it| it.frees_a_double(),
    |it| it.play.tile.is_double().then(|| "gets rid of a double".into()),
    |it| it.shown("opens", it.opened()?, Partner),
    |it| it.shown("covers", it.closed()?, Opponent),
    |it| it.opens_a_long_suit(),
];

/// The table after a move, as the mover knows it.
struct Afterstate<'a> {
    names: &'a Names,
    view: &'a View<'a>,
    play: Move,
    layout: Layout,
    rest: TileSet,
}

impl<'a> Afterstate<'a> {
    fn new(names: &'a Names, view: &'a View, play: Move) -> Self {
        let (layout, rest) = (view.layout().after(play), view.hand() - TileSet::only(play.tile));
        Self { names, view, play, layout, rest }
    }

    /// Where all share the ends, the number that the tile brings to an end.
    fn opened(&self) -> Option<u8> {
        let is_new = self.play.opens || !self.play.tile.is_double();
        // Among a tree's many ends, one more of a number changes little.
        let was_open = self.view.ends().any(|(end, _)| end.on_number() == Some(self.play.fresh()));
        (is_new && !was_open && self.layout.is_shared()).then(|| self.play.fresh())
    }

    /// Where all share the ends, the number that the tile covers, if no end shows it any more.
    fn closed(&self) -> Option<u8> {
        let is_gone = self.layout.ends().all(|(_, number)| number != self.play.covered);
        (is_gone && self.layout.is_shared()).then_some(self.play.covered)
    }

    fn name(&self, seat: usize) -> String {
        self.names.name_beside(seat, self.view.seat())
    }

    fn next(&self) -> usize {
        self.view.rules().seat_after(self.view.seat())
    }

    /// The tiles that the next player may hold, and could lay.
    fn replies(&self) -> TileSet {
        (self.view.unseen() - self.view.voids(self.next())) & self.layout.open_to(self.next())
    }

    /// In order of play.
    fn seats(&self, who: Who) -> impl Iterator<Item = usize> {
        let (rules, own) = (self.view.rules(), self.view.seat());
        let others = (1..rules.players()).map(move |turns| rules.seat_later(own, turns));
        others.filter(move |&seat| (rules.side_of(seat) == self.view.side()) == (who == Partner))
    }

    fn held(&self, number: u8) -> TileSet {
        self.rest & TileSet::showing(number)
    }

    fn is_out_there(&self, number: u8) -> bool {
        self.view.unseen().meets(TileSet::showing(number))
    }

    fn blocks(&self) -> Option<String> {
        let is_dead = !(self.view.unseen() | self.rest).meets(self.layout.fitting());
        let pips = counted(self.view.rules().pips_left(self.rest).into(), "pip");
        (is_dead && !self.rest.is_empty()).then(|| match self.view.drawable() {
            0 => format!("blocks the game, with {pips} left in the hand"),
            _ => "blocks the game".into(),
        })
    }

    fn stops_the_next(&self) -> Option<String> {
        let does = if self.view.drawable() > 0 { "draw" } else { "pass" };
        let is_stuck = self.layout.is_shared() && self.replies().is_empty();
        is_stuck.then(|| format!("is sure to make {} {does}", self.name(self.next())))
    }

    fn lacked(&self, verb: &str, number: u8, who: Who) -> Option<String> {
        let seat = self.seats(who).find(|&seat| self.view.lacks(seat, number))?;
        let how =
            if self.view.rules().drawable() > 0 { "had to draw or pass on" } else { "passed on" };
        let has = if self.names.is_you(seat) { "have" } else { "has" };
        Some(format!("{verb} {}, which {} {has} {how}", suit(number), self.name(seat)))
    }

    /// A number that someone has led or left open is likely to be a long suit of theirs.
    fn shown(&self, verb: &str, number: u8, who: Who) -> Option<String> {
        let (view, suit_of) = (self.view, TileSet::showing(number));
        let lead = view.lead().filter(|_| view.engine().is_none());
        let led = |seat| seat == view.leader() && lead.is_some_and(|lead| suit_of.has(lead));
        let has_shown = |&seat: &usize| led(seat) || view.opened_by_player(seat).meets(suit_of);
        let mut seats = self.seats(who).filter(has_shown);
        let seat = seats.find(|&seat| self.is_out_there(number) && !view.lacks(seat, number))?;
        let how = if led(seat) { "led" } else { "left open before" };
        Some(format!("{verb} {}, which {} {how}", suit(number), self.name(seat)))
    }

    fn mine_alone(&self, verb: &str, number: u8) -> Option<String> {
        let is_mine = !self.is_out_there(number) && !self.held(number).is_empty();
        is_mine.then(|| format!("{verb} {}, which nobody else can play on", suit(number)))
    }

    fn is_stuck(&self) -> Option<String> {
        let is_stuck =
            !self.rest.is_empty() && !self.rest.meets(self.layout.open_to(self.view.seat()));
        let is_chaining = self.layout.is_opening(self.view.seat());
        let words =
            if is_chaining { "ends the chain" } else { "leaves no tile in the hand that fits" };
        is_stuck.then(|| words.into())
    }

    fn strands_a_double(&self) -> Option<String> {
        let number = self.closed()?;
        let double = TileSet::only(Tile::of_halves(number, number));
        (self.held(number) == double).then(|| {
            format!("covers {}, and leaves the hand only {double} of that suit", suit(number))
        })
    }

    fn spends_the_last(&self) -> Option<String> {
        let is_spent = |&number: &u8| self.held(number).is_empty() && self.is_out_there(number);
        let number = [self.play.fresh(), self.play.covered].into_iter().find(is_spent)?;
        self.layout.is_shared().then(|| format!("spends the last {} in the hand", one(number)))
    }

    fn opens_a_long_suit(&self) -> Option<String> {
        let number = self.opened()?;
        let count = self.held(number).len();
        (count >= 2)
            .then(|| format!("opens {}, with {count} more of them in the hand", suit(number)))
    }

    fn leaves_a_bare_double(&self) -> Option<String> {
        let starts_a_foot = self.play.tile.is_double() && self.layout.foot().is_some();
        let is_open = starts_a_foot || self.layout.open_double() == Some(self.play.end);
        (is_open && self.held(self.play.fresh()).is_empty())
            .then(|| "is a double that nothing in the hand covers".into())
    }

    /// Where a double takes toes, it is the hardest tile to place.
    fn frees_a_double(&self) -> Option<String> {
        let double = self.held(self.opened()?) & TileSet::DOUBLES;
        (self.view.rules().has_feet() && !double.is_empty())
            .then(|| format!("leaves a place for {double}"))
    }

    fn unmarks(&self) -> Option<String> {
        let is_own = self.play.end.owner() == Some(self.view.seat());
        (is_own && self.view.is_marked(self.play.end))
            .then(|| "takes the mark off the train".into())
    }

    fn scores_more(&self, other: &Self) -> Option<String> {
        match [self.play, other.play].map(|play| self.view.points_for(play)) {
            [more, 0] if more > 0 => Some(format!("scores {more} at once")),
            [more, less] if more > less => Some(format!("scores {more} at once, not {less}")),
            _ => None,
        }
    }

    fn counts_better(&self, other: &Self) -> Option<String> {
        let both = |count: fn(&Self) -> usize| Some((count(self), count(other)));
        let more = |count| both(count).filter(|(own, other)| own > other);
        let tiles = |count: usize| counted(count as u64, "tile");
        if let Some((own, other)) = more(Self::chain) {
            Some(format!("keeps a chain of {} in the hand, not {other}", tiles(own)))
        } else if let Some((own, other)) = both(Self::scoring_replies).filter(|it| it.0 < it.1) {
            let next = self.name(self.next());
            Some(format!("leaves {} that {next} might score with, not {other}", tiles(own)))
        } else if let Some((own, other)) = both(|it| it.replies().len()).filter(|it| it.0 < it.1) {
            let next = self.name(self.next());
            Some(format!("leaves {} that {next} might lay, not {other}", tiles(own)))
        } else if let Some((own, other)) =
            more(|it| (it.rest & it.layout.open_to(it.view.seat())).len())
        {
            Some(format!("leaves a place for {} of the hand, not {other}", tiles(own)))
        } else {
            more(|it| it.view.rules().pips_left(TileSet::only(it.play.tile)) as usize)
                .map(|(own, other)| format!("sheds {own} pips, not {other}"))
        }
    }

    fn scoring_replies(&self) -> usize {
        let rules = self.view.rules();
        let score = self.view.scores()[rules.side_of(self.next())];
        self.replies().tiles().filter(|&it| self.layout.best_points(it, rules, score) > 0).count()
    }

    fn chain(&self) -> usize {
        let own = self.layout.number_of(self.view.seat());
        own.map_or(0, |number| longest_chain(self.rest, number).len())
    }

    fn differs_from(&self, other: &Self) -> String {
        let [own, theirs] = [self, other].map(|it| it.layout.total());
        if self.view.rules().counts_ends() && own != theirs {
            return format!("leaves the ends adding up to {own}, not {theirs}");
        }
        match other.play.tile {
            kept if kept != self.play.tile
                && kept.pips() == 0
                && self.view.rules().double_blank > 0 =>
            {
                format!("plays {} first", Bracketed(self.play.domino()))
            }
            kept if kept != self.play.tile => {
                format!("keeps {} for later", Bracketed(kept.domino()))
            }
            _ if !self.layout.is_shared() || self.play.covered == other.play.covered => {
                format!("leaves {} as it is", self.names.end_in_words(other.play.end))
            }
            _ => {
                format!("leaves {} open, not {}", suit(self.play.fresh()), suit(other.play.fresh()))
            }
        }
    }
}

fn one(number: u8) -> String {
    if number == 0 { "blank".into() } else { number.to_string() }
}

fn suit(number: u8) -> String {
    format!("the {}s", one(number))
}
