//! The pages of a review.

mod chances;
mod game;
mod pages;
#[cfg(test)]
mod tests;
mod tiles;

use std::collections::BTreeSet;

use askama::Template;
pub use pages::ReviewPages;

use self::game::GamePart;
use crate::coach::review::{PlayerTotal, Review, ReviewTotals};
use crate::text::{counted, grouped};

/// The most games in a list, which keeps memory flat.
const MOST_LISTED: usize = 1000;

impl Review {
    /// The most games that [`ReviewPages`] puts on a page.
    pub const MOST_ON_A_PAGE: usize = 10;

    /// One offline page of some `reviews`, with each seat's chance through its game, and the table at each move.
    ///
    /// It shows no tile that the reviewed seats didn't see.
    pub fn page(reviews: &[Self]) -> String {
        let mut page = Page::default();
        for (review, number) in reviews.iter().zip(1..) {
            page.add(review, number);
        }
        page.html()
    }
}

#[derive(Debug, Default, Template)]
#[template(path = "review/page.html", config = "src/report/templates/askama.toml")]
struct Page {
    /// Of the games in its list. On the first of several pages, those are more than it shows.
    totals: ReviewTotals,
    hands: u64,
    /// Each rule set's title and sentences.
    rules: BTreeSet<(String, Vec<String>)>,
    list: Vec<Listed>,
    /// Those that it shows, which are the first in its list.
    games: Vec<String>,
    /// Each link to another page: its words, and the file's name.
    links: Vec<(&'static str, String)>,
    /// What to say of games that are on no page.
    remark: Option<String>,
}

#[derive(Debug)]
struct Listed {
    number: u64,
    /// The name of the file that shows it, which is empty for this one, unless none does.
    file: Option<String>,
    title: String,
    result: String,
    /// Each reviewed seat's number and verdict.
    seats: Vec<(usize, String)>,
}

impl Page {
    /// Lists and shows a game.
    fn add(&mut self, review: &Review, number: u64) {
        self.count(review);
        self.list.push(Listed::new(review, number, Some(String::new())));
        self.games.push(GamePart::new(review, number).to_string());
    }

    /// Lists a game that it doesn't show.
    fn mention(&mut self, review: &Review, number: u64, file: Option<String>) {
        self.count(review);
        if self.list.len() < MOST_LISTED {
            self.list.push(Listed::new(review, number, file));
        } else if self.remark.is_none() {
            self.remark =
                Some(format!("Only the first {} are listed.", grouped(MOST_LISTED as u64)));
        }
    }

    fn count(&mut self, review: &Review) {
        self.totals.add(review);
        self.hands += review.story.hands.len() as u64;
        if self.list.len() < MOST_LISTED {
            self.rules.insert((review.story.rules().title(), review.story.rules().in_words()));
        }
    }

    fn html(&self) -> String {
        self.to_string() + "\n"
    }

    /// The verdict, if it is about one seat in one game.
    fn lone_verdict(&self) -> Option<&String> {
        match &self.list[..] {
            [Listed { seats, .. }] if seats.len() == 1 && self.links.is_empty() => {
                Some(&seats[0].1)
            }
            _ => None,
        }
    }

    fn finding(&self) -> String {
        let players = self.totals.players();
        let choices = counted(players.iter().map(|it| it.choices).sum(), "choice");
        match (self.lone_verdict(), players.iter().map(|it| it.mistakes).sum()) {
            (Some(verdict), _) => verdict.clone(),
            (_, 0) => format!("The table made no clear mistake in {choices}."),
            (_, count) => format!("The review finds {} in {choices}.", counted(count, "mistake")),
        }
    }

    fn facts(&self) -> Vec<String> {
        let games = (self.totals.games() > 1).then(|| counted(self.totals.games(), "game"));
        let titles = self.rules.iter().map(|(title, _)| title.clone());
        titles.chain(games).chain([counted(self.hands, "hand")]).collect()
    }
}

impl Listed {
    fn new(review: &Review, number: u64, file: Option<String>) -> Self {
        let (story, last) = (&review.story, review.story.hands.len() - 1);
        let score = story.score_after(last).map(|score| format!(" {score}."));
        Self {
            number,
            file,
            title: story.title(),
            result: story.result_of(last) + &score.unwrap_or_default(),
            seats: review.seats().iter().map(|it| (it.seat, review.verdict(it))).collect(),
        }
    }
}
