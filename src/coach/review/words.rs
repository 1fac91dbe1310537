//! A review in plain words, for a terminal and for the page.

use super::{Decision, Review, SeatReview, Story};
use crate::coach::hint::Grade;
use crate::coach::{Note, NoteKind};
use crate::game::seeds::PlayerSeed;
use crate::game::{Ending, Move, View};
use crate::text::{chance_in_percent, counted};

/// The most mistakes of one seat that are spelt out.
const WORST: usize = 3;

impl Review {
    /// Paragraphs for each seat: its chances, its skill and its luck, and then its three worst moves with reasons.
    ///
    /// Each line of a paragraph is left for the caller to wrap.
    pub fn in_words(&self) -> Vec<String> {
        self.seats.iter().flat_map(|seat| self.seat_in_words(seat)).collect()
    }

    fn seat_in_words(&self, seat: &SeatReview) -> Vec<String> {
        let (story, mistakes) = (&self.story, seat.mistakes());
        let mut verdict = self.verdict(seat);
        if mistakes.len() > WORST {
            verdict += &format!(" The {WORST} worst are below.");
        }
        let start = self.start_in_words(seat);
        let ledger = [
            format!("Chance to win the {} at the deal{start}", story.names.game()),
            "Thrown away in those choices".into(),
            "Luck, and the others' play".into(),
            format!("At the end, {}", self.end_in_words(seat)),
        ];
        let ledger =
            ledger.iter().zip(seat.figures()).map(|(what, figure)| format!("{figure:>8}  {what}"));
        let ledger: Vec<String> = ledger.collect();
        let worst = mistakes.into_iter().take(WORST).map(|it| self.mistake_in_words(seat.seat, it));
        [format!("{verdict}\n{}", ledger.join("\n"))].into_iter().chain(worst).collect()
    }

    /// Such as `Ana made 2 mistakes in 5 choices.`
    pub(crate) fn verdict(&self, seat: &SeatReview) -> String {
        let (name, choices) =
            (self.story.names.name(seat.seat), counted(seat.decisions.len() as u64, "choice"));
        match seat.mistakes().len() {
            _ if seat.decisions.is_empty() => format!("{name} never had a choice to make."),
            0 => format!("{name} made no clear mistake in {choices}."),
            count => format!("{name} made {} in {choices}.", counted(count as u64, "mistake")),
        }
    }

    /// Nothing, unless the story starts with a later hand of its match.
    fn start_in_words(&self, seat: &SeatReview) -> String {
        let table = self.story.hands[0].table.rewound(0);
        let score = self.story.names.score_in_words(&View::of_seat(
            &table,
            seat.seat,
            PlayerSeed::default(),
        ));
        score.map(|score| format!(" of a later hand, at {score}")).unwrap_or_default()
    }

    /// Such as `when Ana went out`.
    pub(crate) fn end_in_words(&self, seat: &SeatReview) -> String {
        let (story, last) = (&self.story, self.story.hands.len() - 1);
        let goes_on =
            story.hands[last].table.state().outcome().is_some_and(|outcome| match story.teller {
                Some(_) => story.rules().has_many_hands() && seat.at_end.fract() > 0.0,
                None => !outcome.ends_game(story.rules()),
            });
        format!(
            "when {}{}",
            story.ending_of(last),
            if goes_on { ", with the match undecided" } else { "" }
        )
    }

    fn mistake_in_words(&self, seat: usize, decision: &Decision) -> String {
        let (story, Decision { moment, play, best, score, best_score, hint, .. }) =
            (&self.story, decision);
        let table = story.hands[moment.hand].table.rewound(moment.events);
        let view = View::of_seat(&table, seat, PlayerSeed::default());
        let line = |label: &str, play: Move, chance: f64, why: &str| {
            let (play, chance) = (story.names.move_in_words(&view, play), percent(chance));
            format!("  {label}: {play}, for a chance of {chance}. {why}").trim_end().to_owned()
        };
        let (when, ends) = (story.when(decision), story.names.table_in_words(&view));
        let mut lines = vec![
            format!("{when}, {ends}, holding {}:", view.hand()),
            line("Played", *play, *score, &decision.drawback().unwrap_or_default()),
            line("Better", *best, *best_score, &hint.reason),
        ];
        lines.extend(hint.chain.iter().map(|chain| format!("  {chain}")));
        lines.join("\n")
    }
}

impl Story {
    /// How a `hand` stops, such as `Ana went out`.
    fn ending_of(&self, hand: usize) -> String {
        let state = self.hands[hand].table.state();
        let last = self.names.name_within(state.last_seat.into());
        match state.ending {
            Some(Ending::Out) => format!("{last} went out"),
            Some(Ending::Target) => format!("{last} reached the target"),
            Some(Ending::Blocked) if self.teller.is_some() => {
                "play was blocked (before the count)".into()
            }
            Some(Ending::Blocked) => "play was blocked".into(),
            None => "the moves stop".into(),
        }
    }

    /// The log of a `hand`. Who wins one that a player tells, and so its bonus, may rest on tiles that nobody gave.
    pub(crate) fn notes(&self, hand: usize, sees: impl Fn(usize) -> bool) -> Vec<Note> {
        let mut notes = self.names.notes(&self.hands[hand].table, sees);
        notes.retain(|note| {
            self.teller.is_none()
                || !matches!(note.kind, NoteKind::Bonus(it) if it.is_with_the_hand)
        });
        notes
    }

    /// Who won a `hand`, and the game if that settled it. A hand that one player tells can't be counted.
    pub(crate) fn result_of(&self, hand: usize) -> String {
        let table = &self.hands[hand].table;
        match (self.names.hand_result(table), self.teller) {
            (None, _) => "The hand isn't finished.".into(),
            (_, Some(_)) => format!("The hand ended when {}.", self.ending_of(hand)),
            (Some(result), None) => [result]
                .into_iter()
                .chain(self.names.game_result(table))
                .collect::<Vec<_>>()
                .join(" "),
        }
    }

    /// The totals after a `hand`, if they matter to who wins.
    pub(crate) fn score_after(&self, hand: usize) -> Option<String> {
        let (table, rules) = (&self.hands[hand].table, self.rules());
        let score = match (self.teller, table.state().ending) {
            (Some(_), Some(Ending::Out | Ending::Blocked)) => {
                self.names.score(&table.state().scores[..rules.sides()]) + ", before the count"
            }
            _ => self.names.score(&self.names.totals(table)),
        };
        (!rules.is_won_by_the_hand()).then_some(score)
    }

    /// Such as `Move 9 of hand 2`.
    pub(crate) fn when(&self, decision: &Decision) -> String {
        match self.hands.len() {
            1 => format!("Move {}", decision.turn),
            _ => format!("Move {} of hand {}", decision.turn, decision.moment.hand + 1),
        }
    }
}

impl SeatReview {
    /// The chance at the deal, what was thrown away, the luck, and the chance at the end.
    ///
    /// Luck is the rest of the change, so it takes up the rounding and any loss below 0, and the four add up as printed.
    pub(crate) fn figures(&self) -> [String; 4] {
        let thrown_away = tenths(self.thrown_away()).max(0);
        let luck = tenths(self.at_end) - tenths(self.at_deal) + thrown_away;
        [percent(self.at_deal), change(-thrown_away), change(luck), percent(self.at_end)]
    }
}

impl Decision {
    /// The gap between its two chances as they are printed.
    pub(crate) fn loss_in_words(&self) -> String {
        format!("{:.1}%", f64::from(tenths(self.best_score) - tenths(self.score)) / 10.0)
    }

    /// For a mistake, a sentence on what is wrong with it, unless the reason for the best move has said so.
    pub(crate) fn drawback(&self) -> Option<String> {
        match (self.facts.as_ref()?, self.hint.rival == Some(self.play)) {
            ((Some(fault), Some(_)), _) | ((Some(fault), None), false) => {
                Some(format!("It {fault}."))
            }
            ((None, Some(merit)), false) => {
                Some(format!("Compared with this, the better move {merit}."))
            }
            _ => None,
        }
    }

    /// What to call the best move, beside another that was made.
    pub(crate) fn label_of_best(&self) -> &'static str {
        match self.grade {
            Grade::AsGood => "As good",
            Grade::TooClose => "Too close to call",
            Grade::Slight => "A little better",
            Grade::Mistake => "Better",
        }
    }
}

pub(crate) fn percent(chance: f64) -> String {
    chance_in_percent(chance, 1) + "%"
}

/// A chance in tenths of a percent.
fn tenths(chance: f64) -> i32 {
    (1000.0 * chance).round_ties_even() as i32
}

fn change(tenths: i32) -> String {
    if tenths == 0 { "0.0%".into() } else { format!("{:+.1}%", f64::from(tenths) / 10.0) }
}
