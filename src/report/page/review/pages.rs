//! Any number of games, on pages that link to each other.

use super::Page;
use crate::coach::Review;
use crate::text::counted;

/// A page takes no more games once it has this many bytes, since a long match is megabytes.
const FULL: usize = 3_000_000;

/// Puts reviews on pages as they come, in flat memory. The first page lists the games, and sums up the players.
///
/// ```
/// use boneyard::{Game, ReviewPages, Reviewer, Rules, Story};
///
/// let mut pages = ReviewPages::linked("club.html");
/// let mut files = Vec::new();
/// for seed in 0..12 {
///     let story = Story::from_game(&Game::new(Rules::preset("block")?, seed), &[]);
///     files.extend(pages.add(&Reviewer::new().run(&story, |_, _| {})?.expect("nothing stops it")));
/// }
/// files.extend(pages.finish());
/// assert_eq!(Vec::from_iter(files.iter().map(|(name, _html)| name)), ["club.html", "club.page-2.html"]);
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct ReviewPages {
    /// That of the first page's file, unless there are to be no others.
    name: Option<String>,
    first: Page,
    /// The page that is being filled, with its number from 2.
    later: Option<(usize, Page)>,
}

impl ReviewPages {
    /// For files in one folder, of which the first has this `name`.
    pub fn linked(name: &str) -> Self {
        Self { name: Some(name.into()), ..Self::default() }
    }

    /// For the first page alone, which has no name. Games that don't fit on it are still listed and summed up.
    pub fn first_only() -> Self {
        Self::default()
    }

    /// Adds a game. If that starts a page, it may give the one before: its file's name, and its text.
    pub fn add(&mut self, review: &Review) -> Option<(String, String)> {
        let number = self.first.totals.games() + 1;
        if !is_full(&self.first) {
            self.first.add(review, number);
            return None;
        } else if self.name.is_none() {
            let shown = counted(self.first.games.len() as u64, "game");
            self.first.remark =
                Some(format!("This page shows {shown}. To see them all, use review --html."));
            self.first.mention(review, number, None);
            return None;
        }
        let full = self.later.take_if(|(_, page)| is_full(page));
        let next = full.as_ref().map_or(2, |(place, _)| place + 1);
        let (place, page) = self.later.get_or_insert_with(|| (next, Page::default()));
        page.add(review, number);
        let place = *place;
        self.first.mention(review, number, Some(self.file(place)));
        full.map(|(place, page)| self.written(place, page, true))
    }

    /// The first page, and the last if that is another.
    pub fn finish(mut self) -> Vec<(String, String)> {
        let (first, last) = (std::mem::take(&mut self.first), self.later.take());
        let first = self.written(1, first, last.is_some());
        let last = last.map(|(place, page)| self.written(place, page, false));
        [first].into_iter().chain(last).collect()
    }

    fn written(&self, place: usize, mut page: Page, has_next: bool) -> (String, String) {
        let links = [
            (place > 1, "All the games", 1),
            (place > 2, "Previous page", place - 1),
            (has_next, "Next page", place + 1),
        ];
        let links = links.into_iter().filter(|&(is_there, ..)| is_there);
        page.links = links.map(|(_, words, place)| (words, self.file(place))).collect();
        (self.file(place), page.html())
    }

    /// The name of the page at this `place`, from 1. One such as `review.page-2.html` is unlikely to be another review's.
    pub fn file(&self, place: usize) -> String {
        match self.name.as_deref().unwrap_or_default() {
            name if place == 1 => name.into(),
            name => format!("{}.page-{place}.html", name.strip_suffix(".html").unwrap_or(name)),
        }
    }
}

fn is_full(page: &Page) -> bool {
    page.games.len() >= Review::MOST_ON_A_PAGE
        || page.games.iter().map(String::len).sum::<usize>() >= FULL
}
