//! The page of a review.

use std::collections::BTreeSet;

use askama::Template;

use super::chances::ChanceChart;
use super::tiles::{Drawn, Symbol, symbols};
use super::turns::{Choice, Turn, in_order, turns};
use crate::coach::review::{Moment, Review, SeatReview};
use crate::text::counted;

/// The most mistakes of one seat that are shown above the moves.
const WORST: usize = 5;

impl Review {
    /// The most games that `boneyard review` puts on a page.
    pub const MOST_ON_A_PAGE: usize = 10;

    /// One offline page of some `reviews`, with each seat's chance through its game, and the table at each move.
    ///
    /// It shows no tile that the reviewed seats didn't see.
    pub fn page(reviews: &[Self]) -> String {
        let games: Vec<GamePart> = reviews.iter().map(GamePart::new).collect();
        let finding = match reviews {
            [review] if review.seats().len() == 1 => review.verdict(&review.seats()[0]),
            _ => {
                let seats = || reviews.iter().flat_map(Review::seats);
                let choices = counted(seats().map(|it| it.decisions.len() as u64).sum(), "choice");
                match seats().map(|it| it.mistakes().len() as u64).sum() {
                    0 => format!("The table made no clear mistake in {choices}."),
                    count => {
                        format!("The review finds {} in {choices}.", counted(count, "mistake"))
                    }
                }
            }
        };
        let all_rules = || reviews.iter().map(|review| review.story.rules());
        let rules: BTreeSet<_> =
            all_rules().map(|rules| (rules.title(), rules.in_words())).collect();
        let hands = reviews.iter().map(|review| review.story.hands.len() as u64).sum();
        let mut facts: Vec<String> = rules.iter().map(|(title, _)| title.clone()).collect();
        facts.extend((games.len() > 1).then(|| counted(games.len() as u64, "game")));
        facts.push(counted(hands, "hand"));
        let symbols = symbols(all_rules().map(|rules| rules.set).max().unwrap_or(0));
        ReviewPage { finding, facts, symbols, games, rules }.to_string() + "\n"
    }
}

#[derive(Template)]
#[template(path = "review.html", config = "src/report/templates/askama.toml")]
struct ReviewPage {
    finding: String,
    facts: Vec<String>,
    symbols: Vec<Symbol>,
    games: Vec<GamePart>,
    /// Each rule set's title and sentences.
    rules: BTreeSet<(String, Vec<String>)>,
}

struct GamePart {
    /// What a chance is the chance to win.
    prize: &'static str,
    seats: Vec<SeatPart>,
    hands: Vec<HandPart>,
}

struct SeatPart {
    verdict: String,
    /// A title, a figure and a remark for each.
    ledger: [(&'static str, String, String); 4],
    chances: ChanceChart,
    worst: Vec<Choice>,
}

struct HandPart {
    /// By reviewed seat, whose the tiles are that it was dealt.
    dealt: Vec<(String, Vec<Drawn>)>,
    turns: Vec<Turn>,
    ending: String,
}

impl GamePart {
    fn new(review: &Review) -> Self {
        let story = &review.story;
        let hand = |hand: usize| {
            let dealt = |it: &SeatReview| {
                (story.names.name(it.seat), in_order(story.hands[hand].table.deal().hands[it.seat]))
            };
            HandPart {
                dealt: review.seats().iter().map(dealt).collect(),
                turns: turns(review, hand),
                ending: story.ending_of(hand),
            }
        };
        Self {
            prize: story.names.game(),
            seats: review.seats().iter().map(|seat| SeatPart::new(review, seat)).collect(),
            hands: (0..story.hands.len()).map(hand).collect(),
        }
    }
}

impl SeatPart {
    fn new(review: &Review, seat: &SeatReview) -> Self {
        let (story, worst) = (&review.story, seat.mistakes().into_iter().take(WORST));
        let [at_deal, thrown_away, luck, at_end] = seat.figures();
        let choices = counted(seat.decisions.len() as u64, "choice");
        Self {
            verdict: review.verdict(seat),
            ledger: [
                ("At the deal", at_deal, format!("the chance to win the {}", story.names.game())),
                ("Thrown away", thrown_away, format!("in {choices}")),
                ("Luck", luck, "the unseen tiles, and the others' play".into()),
                ("At the end", at_end, review.end_in_words(seat)),
            ],
            chances: ChanceChart::new(review, seat),
            worst: worst.map(|decision| Choice::new(story, seat.seat, decision)).collect(),
        }
    }
}

impl Moment {
    /// The name of the move that follows it, in the page's `game`.
    fn anchor(&self, game: impl std::fmt::Display) -> String {
        format!("move-{game}-{}-{}", self.hand + 1, self.events + 1)
    }
}
