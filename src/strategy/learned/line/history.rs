//! What each seat has shown of its hand: by the tiles that it laid, and by those that it didn't.

use crate::game::{Action, Clue, ClueFinder, View, voids_when_stuck};
use crate::rules::{Lead, MAX_SEATS};
use crate::tile::TileSet;

/// How strongly the play so far speaks against a seat's holding a tile, the strongest first.
pub(super) const DOUBTS: usize = 4;

/// One seat's part in a hand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shown {
    /// By number, how often it has left it open, and how often covered it.
    pub opened: [u8; 16],
    pub covered: [u8; 16],
    /// The number that its latest tile left open.
    pub latest: Option<u8>,
    /// The tiles that it can't hold.
    pub void: TileSet,
    /// Those that it could hold only by a later draw.
    was_void: TileSet,
    /// Those that would have fitted when it laid another.
    passed_over: TileSet,
    /// Those of them that it would have had cause to lay: heavier ones, or twice passed over.
    spurned: TileSet,
}

/// All that the clues depend on besides the events: the seats, the set, a spinner, any rule that chose the lead, and who led.
type Opening = (u8, u8, bool, Option<Lead>, usize);

/// The last hand that was asked about, since the next question is usually about the same one a little later.
#[derive(Default)]
pub(crate) struct History {
    hand: Option<(Opening, ClueFinder)>,
    /// The [code](crate::game::Event::code) of each event that has been followed.
    events: Vec<u32>,
    seats: [Shown; MAX_SEATS],
}

impl History {
    /// By seat, what it has shown by the time of `view`. What is remembered changes no answer.
    #[inline(always)]
    pub fn shown(&mut self, view: &View) -> &[Shown; MAX_SEATS] {
        let (Self { hand, events, seats }, rules, all) = (self, view.rules(), view.history());
        let (is_forced, leader) =
            (view.is_lead_forced(), all.first().map_or(view.turn(), |event| event.seat()));
        let key =
            (rules.players, rules.set, rules.spinner, is_forced.then_some(rules.lead), leader);
        let changes = events.iter().zip(all).fold(0, |any, (code, it)| any | code ^ it.code());
        let goes_on = changes == 0 && events.len() <= all.len();
        let finder = match hand {
            Some((known, finder)) if goes_on && *known == key => finder,
            _ => {
                events.clear();
                seats[..rules.players()].fill(Shown::default());
                let finder = ClueFinder::new(rules, view.start(), leader);
                &mut hand.insert((key, finder)).1
            }
        };
        let new = &all[events.len()..];
        events.extend(new.iter().map(|event| event.code()));
        finder.follow(
            (rules, view.start()),
            new.iter().map(|event| (event.seat(), event.action())),
            view.turn(),
            #[inline(always)]
            |clue| {
                if !clue.undealt.is_empty() {
                    for seat in &mut seats[..rules.players()] {
                        (seat.void, seat.was_void) = (clue.undealt, clue.undealt);
                    }
                }
                seats[clue.seat % MAX_SEATS].note(clue, is_forced);
            },
        );
        seats
    }
}

impl Shown {
    #[inline(always)]
    fn note(&mut self, Clue { action, open, has_drawn, .. }: Clue, is_lead_forced: bool) {
        if let Some(Action::Play(play)) = action {
            self.opened[usize::from(play.fresh()) % 16] += 1;
            self.covered[usize::from(play.covered) % 16] += 1;
            self.latest = Some(play.fresh());
            let options = open.only_if(!(has_drawn | play.opens & is_lead_forced));
            self.spurned |= options.heavier_than(play.tile) | options & self.passed_over;
            self.passed_over |= options;
        } else {
            self.void = voids_when_stuck(self.void, open, has_drawn);
            self.spurned = self.spurned.only_if(!has_drawn);
            self.was_void |= open;
        }
    }

    /// The `unseen` tiles that there is any doubt of, each in just one of the [`DOUBTS`].
    #[inline(always)]
    pub fn doubts(&self, unseen: TileSet) -> [TileSet; DOUBTS] {
        let possible = unseen - self.was_void;
        [
            unseen & self.void,
            unseen & (self.was_void - self.void),
            possible & self.spurned,
            possible & (self.passed_over - self.spurned),
        ]
    }

    /// The rest of the `unseen` tiles.
    #[inline(always)]
    pub fn undoubted(&self, unseen: TileSet) -> TileSet {
        unseen - self.was_void - self.passed_over
    }
}
