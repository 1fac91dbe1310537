//! What the coach calls the seats, the ends and the moves.

use crate::game::{End, Move, View};
use crate::rules::Rules;
use crate::text::{composed, excerpt, listed};
use crate::tile::Bracketed;

/// What the seats, the sides, the ends and the moves of one table are called. A seat or a side that isn't there panics.
#[derive(Clone, Debug)]
pub struct Names {
    pub(crate) rules: Rules,
    /// By seat, safe to print.
    pub(crate) players: Vec<Option<String>>,
    /// The seat from which those with no name are counted, as in `the next player`.
    pub(crate) viewer: Option<usize>,
}

impl Names {
    pub(crate) fn new(rules: Rules, players: Vec<Option<String>>) -> Self {
        let is_you = |name: &str| ["you", "me", "i"].contains(&name.to_lowercase().as_str());
        let tidy =
            |name: String| if is_you(&name) { "You".into() } else { excerpt(&composed(&name)) };
        let players =
            players.into_iter().map(|name| name.map(tidy).filter(|it| !it.is_empty())).collect();
        Self { rules, players, viewer: None }
    }

    /// For a person in the seat `yours`, and computers.
    pub(crate) fn round_the_table(rules: Rules, yours: usize) -> Self {
        Self::new(rules, (0..rules.players()).map(|it| Some(by_place(&rules, yours, it))).collect())
    }

    /// What a seat is called within a sentence.
    pub(crate) fn name_within(&self, seat: usize) -> String {
        let (rules, is_shared) =
            (&self.rules, |name| self.players.iter().filter(|&it| it == name).count() > 1);
        match (&self.players[seat], self.viewer.map(|viewer| rules.turns_between(viewer, seat))) {
            (name @ Some(player), _) if is_shared(name) => {
                let yours = self.players.iter().position(|it| it.as_deref() == Some("You"));
                match yours.filter(|&yours| !is_shared(&self.players[yours])) {
                    Some(yours) => by_place(rules, yours, seat),
                    None => format!("{player} in seat {seat}"),
                }
            }
            (Some(player), _) if player == "You" => "you".into(),
            (Some(player), _) => player.clone(),
            (None, None) => format!("seat {seat}"),
            (None, Some(0)) => "you".into(),
            (None, Some(_)) if rules.players() == 2 => "your opponent".into(),
            (None, Some(1)) => "the next player".into(),
            (None, Some(2)) if rules.teams => "your partner".into(),
            (None, Some(turns)) if turns + 1 == rules.players() => "the player before you".into(),
            (None, Some(turns)) => format!("the player {turns} after you"),
        }
    }

    /// What a seat is called at the start of a sentence. A player's own name stays as it was written.
    pub fn name(&self, seat: usize) -> String {
        let name = self.name_within(seat);
        match self.players[seat].as_deref() {
            None | Some("You") => name[..1].to_uppercase() + &name[1..],
            Some(_) => name,
        }
    }

    pub(crate) fn is_you(&self, seat: usize) -> bool {
        self.name_within(seat) == "you"
    }

    pub(crate) fn your_side(&self) -> Option<usize> {
        (0..self.rules.players()).find(|&seat| self.is_you(seat)).map(|it| self.rules.side_of(it))
    }

    /// What a side is called at the start of a sentence.
    pub fn side(&self, side: usize) -> String {
        match (self.your_side(), self.name(side)) {
            (_, name) if !self.rules.teams => name,
            (Some(yours), _) => if yours == side { "Your team" } else { "Their team" }.into(),
            (None, name) if self.players[side].as_ref() == Some(&name) => name + "'s team",
            (None, _) => format!("Seat {side}'s team"),
        }
    }

    /// Who partners whom, or else the order of play, where there are more than two.
    pub fn seating(&self) -> Option<String> {
        let seats = Vec::from_iter((1..self.rules.players()).map(|seat| self.name_within(seat)));
        match (self.name(0), &seats[..]) {
            (_, [_]) => None,
            (first, [second, third, fourth]) if self.rules.teams => {
                Some(format!("{first} and {third} are partners, against {second} and {fourth}."))
            }
            _ => Some(format!("The order of play is {}, {}.", self.name_within(0), listed(seats))),
        }
    }

    /// Such as `You pass` or `West passes`.
    pub(crate) fn does(&self, seat: usize, verb: &str) -> String {
        with_verb(self.name(seat), verb)
    }

    pub(crate) fn side_does(&self, side: usize, verb: &str) -> String {
        with_verb(self.side(side), verb)
    }

    /// What `seat` is called in a remark on a move by `mover`, which makes plain if they are partners.
    pub(crate) fn name_beside(&self, seat: usize, mover: usize) -> String {
        let (rules, name) = (&self.rules, self.name_within(seat));
        let is_plain = self.is_you(seat) || name.to_lowercase().contains("partner");
        match rules.side_of(seat) == rules.side_of(mover) && !is_plain {
            true => format!("{} partner, {name},", if self.is_you(mover) { "your" } else { "the" }),
            false => name,
        }
    }

    /// What a chance is the chance to win.
    pub(crate) fn game(&self) -> &'static str {
        if self.rules.has_many_hands() { "match" } else { "game" }
    }

    /// The totals, such as `40 to 120`, with the side of `view` first or else with names, if there are any to speak of.
    pub(crate) fn score_in_words(&self, view: &View) -> Option<String> {
        let (scores, own) = (view.scores(), view.side());
        let totals =
            (0..scores.len()).map(|later| scores[(own + later) % scores.len()].to_string());
        let is_news = view.hand_number() > 0 || scores.iter().any(|&score| score > 0);
        is_news.then(|| match scores.len() {
            2 => totals.collect::<Vec<_>>().join(" to "),
            _ => self.score(scores),
        })
    }

    /// Such as `with the ends at 3 and 5, at a score of 40 to 120`.
    pub(crate) fn table_in_words(&self, view: &View) -> String {
        let score = self.score_in_words(view).map(|score| format!(", at a score of {score}"));
        self.ends_in_words(view) + &score.unwrap_or_default()
    }

    fn ends_in_words(&self, view: &View) -> String {
        if let Some(foot) = view.foot() {
            return format!("when {foot}");
        }
        let usable = view.ends().filter(|&(end, _)| view.may_play_on(end));
        let shown = |(end, number): (End, u8)| match end.is_train() {
            true => format!("{} at {number}", self.end_in_words(end)),
            false => number.to_string(),
        };
        let ends = listed(usable.map(shown).collect());
        match view.layout().is_shared() {
            _ if ends.is_empty() => "on the lead".into(),
            true => format!("with the ends at {ends}"),
            false => format!("with {ends}"),
        }
    }

    /// Such as `Ana's train` or `the head`.
    pub fn end_in_words(&self, end: End) -> String {
        match (end.owner(), end.on_number()) {
            (Some(seat), _) => match self.name_within(seat) {
                name if name == "you" => "your train".into(),
                name if name.ends_with(" you") => format!("the train of {name}"),
                name => name + "'s train",
            },
            (_, Some(number)) => format!("the {number}"),
            _ if end == End::Mexican => "the Mexican train".into(),
            _ if end <= End::Tail => format!("the {end}"),
            _ => format!("the spinner's {end} arm"),
        }
    }

    /// Such as `[2|5] on the 5`, for a move of the `view`.
    pub fn move_in_words(&self, view: &View, play: Move) -> String {
        format!("{} {}", Bracketed(play.domino()), self.place_in_words(view, play))
    }

    /// Where a tile goes, such as `on the 3`. An end of a line is named only where its number leaves a doubt.
    pub fn place_in_words(&self, view: &View, play: Move) -> String {
        let mut rivals =
            view.moves().filter(|it| (it.tile, it.covered) == (play.tile, play.covered));
        match play.end() {
            None => "as the lead".into(),
            Some(end) if end.owner() == Some(view.seat()) && !self.is_you(view.seat()) => {
                "on their own train".into()
            }
            Some(end) if end.is_train() => format!("on {}", self.end_in_words(end)),
            Some(end) if rivals.any(|it| !view.are_alike(it, play)) => {
                format!("on the {} at {}", play.covered, self.end_in_words(end))
            }
            Some(_) => format!("on the {}", play.covered),
        }
    }
}

/// What a person in the seat `yours` calls another `seat`.
fn by_place(rules: &Rules, yours: usize, seat: usize) -> String {
    match (rules.players(), rules.turns_between(yours, seat)) {
        (_, 0) => "You".into(),
        (2, _) => "Computer".into(),
        (5.., _) => format!("Seat {seat}"),
        (_, 1) => "West".into(),
        (4, 2) if rules.teams => "Partner".into(),
        (4, 2) => "North".into(),
        _ => "East".into(),
    }
}

fn with_verb(name: String, verb: &str) -> String {
    let ending = match name.as_str() {
        "You" => "",
        _ if verb.ends_with(['s', 'o', 'h']) => "es",
        _ => "s",
    };
    format!("{name} {verb}{ending}")
}
