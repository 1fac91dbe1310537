//! Rules for people to read.

use super::presets::PRESETS;
use super::{Blocked, Draw, Lead, NextLead, Opening, Points, Rules, Shape, Winner};
use crate::text::counted;

impl Rules {
    /// A short name, such as `block` or `block with hand=5`.
    pub fn title(&self) -> String {
        if let Some(preset) = PRESETS.iter().find(|preset| preset.rules == *self) {
            return preset.name.to_owned();
        }
        let base = self.nearest_preset();
        let changes: Vec<String> = self
            .changes_from(&base.rules)
            .iter()
            .map(|(key, value)| format!("{key}={value}"))
            .collect();
        format!("{} with {}", base.name, changes.join(", "))
    }

    /// A sentence of caution, if the game has drawing but its deal leaves nothing to draw.
    ///
    /// ```
    /// let rules = boneyard::Rules::preset("mexican-train")?;
    /// assert_eq!(rules.deal_note(), None);
    /// assert!(rules.with([("players", "6")])?.deal_note().unwrap().contains("hand=12"));
    /// # Ok::<(), boneyard::Error>(())
    /// ```
    pub fn deal_note(&self) -> Option<String> {
        let Self { players, hand, .. } = *self;
        let usual = match (self.has_trains(), self.set, players) {
            (true, 12, ..=4) => Some(15),
            (true, 12, 5 | 6) => Some(12),
            (true, 12, _) => Some(10),
            (false, 6, 2) => Some(7),
            (false, 6, 3 | 4) => Some(5),
            _ => None,
        };
        let remedy = match usual.filter(|&usual| usual < hand) {
            Some(usual) => format!("the usual deal for {players} is hand={usual}"),
            None if self.reserve > 0 => "a smaller `reserve` would leave some".into(),
            None => "a smaller `hand` would leave some".into(),
        };
        (self.draw != Draw::None && self.drawable() == 0).then(|| {
            format!("With {players} players and hand={hand} there are no tiles to draw; {remedy}.")
        })
    }

    /// The rules as a list of sentences.
    pub fn in_words(&self) -> Vec<String> {
        let who = if self.teams {
            "Two teams of two".to_owned()
        } else {
            counted(self.players.into(), "player")
        };
        let mut sentences = vec![format!(
            "{who} use a double-{} set, with {} each.",
            self.set,
            counted(self.hand.into(), "tile")
        )];
        match self.layout {
            Shape::Line => sentences.extend([self.lead_in_words().into(), self.draw_in_words()]),
            Shape::Trains => sentences.extend(self.trains_in_words().map(String::from)),
            Shape::Tree => sentences.extend(self.tree_in_words().chain([self.draw_in_words()])),
        }
        if self.spinner {
            sentences.push(
                "The first double opens two more ends once both its sides are covered.".into(),
            );
        }
        sentences.extend([self.winner_in_words(), self.points_in_words().to_owned()]);
        sentences.extend(self.ends_in_words().map(String::from));
        sentences.extend(self.bonuses_in_words());
        sentences.push(self.game_in_words());
        if self.six_love {
            sentences.push("Once every side has points, all go back to 0.".into());
        }
        if self.exact {
            sentences.push("Points that would go past the target are not scored.".into());
        }
        sentences
    }

    fn trains_in_words(&self) -> impl Iterator<Item = &'static str> {
        let chain = "A first turn lays as many tiles as will follow on one's own train.";
        [
            "Each hand starts from a double, the highest first.",
            "Play on your own train, the Mexican train or any marked one.",
            "A player who can't draws a tile, and if it doesn't fit, marks their train until they play on it.",
            "A double has to be covered next, and whoever lays it moves again.",
        ]
        .into_iter()
        .chain((self.opening == Opening::Chain).then_some(chain))
    }

    fn tree_in_words(&self) -> impl Iterator<Item = String> {
        let [arms, toes] = [self.arms, self.toes].map(|count| counted(count.into(), "tile"));
        let foot =
            format!("Each later double is a foot, and needs {toes} on it before any other play.");
        [
            format!("Each hand starts from a double, the highest first, which needs {arms} on it."),
            "Then anyone may play on any open end.".into(),
        ]
        .into_iter()
        .chain((self.toes > 0).then_some(foot))
    }

    fn ends_in_words(&self) -> Option<&'static str> {
        let fives = match self.points {
            Points::Hand | Points::Out | Points::None => {
                "A play that makes the ends total a multiple of 5 scores that total."
            }
            _ => {
                "A play that makes the ends total a multiple of 5 scores that total, and points at the end of a hand \
                 round to the nearest 5."
            }
        };
        let threes =
            "A play scores a point for each 3, and each 5, that goes exactly into the ends' total.";
        self.fives.then_some(fives).or(self.fives_and_threes.then_some(threes))
    }

    fn bonuses_in_words(&self) -> impl Iterator<Item = String> {
        let going_out = self.ways_out().map(|way| {
            format!("Going out with {} adds {}.", way.tile_in_words(), self.bonus_for(way))
        });
        let overlaps = self.rewards_rarer_ways_out() && self.ways_out().count() > 1;
        let going_out = going_out
            .chain(overlaps.then(|| "Only the first of those that applies is added.".into()));
        let early = (1..4).map(|hand| self.stakes(hand, 0).to_string()).collect::<Vec<_>>();
        let others = [
            (self.pass_bonus, "Playing again after everyone else has passed scores", String::new()),
            (
                self.opening_bonus,
                "A lead that the next player passes on scores",
                ", or twice that if it is no double".into(),
            ),
            (
                self.early_bonus,
                "Winning the first hand adds",
                format!(", and the next three {}, {} and {}", early[0], early[1], early[2]),
            ),
            (self.double_blank, "The 0-0, left in a hand, counts as", String::new()),
            (self.get_in, "A side with no points scores nothing for less than", String::new()),
        ];
        let in_force = others.into_iter().filter(|&(points, ..)| points > 0);
        let carry =
            "A tied hand adds 1 to the next winner's points, and the next is led as the first was.";
        going_out
            .chain(in_force.map(|(points, feat, more)| format!("{feat} {points}{more}.")))
            .chain(self.carry.then(|| carry.into()))
    }

    fn lead_in_words(&self) -> &'static str {
        match self.lead {
            Lead::HighestDouble => {
                "The highest double dealt leads, or with no double the heaviest tile."
            }
            Lead::LowestDouble => {
                "The lowest double dealt from 1-1 up leads, or else 0-0, or else the heaviest tile."
            }
            Lead::Any => "The first seat leads any tile.",
        }
    }

    fn draw_in_words(&self) -> String {
        let action = match self.draw {
            _ if self.drawable() == 0 => return "A player who can't play passes.".into(),
            Draw::One => "draws one tile, and plays it if it fits",
            _ => "draws until a tile fits",
        };
        match self.reserve {
            0 => format!("A player who can't play {action}."),
            kept => format!(
                "A player who can't play {action}; the boneyard keeps its last {}.",
                counted(kept.into(), "tile")
            ),
        }
    }

    fn winner_in_words(&self) -> String {
        let lightest = match self.blocked {
            Blocked::LightestSide => "the side with the fewest pips",
            Blocked::LightestPlayer => "the side with the lightest single hand",
            Blocked::BlockerOrNext => {
                "whoever laid the last tile, unless the next player has fewer pips"
            }
        };
        match self.winner {
            Winner::FirstOut => {
                format!("Going out wins the hand; a blocked hand goes to {lightest}.")
            }
            Winner::Lightest if self.blocked == Blocked::BlockerOrNext => {
                format!("When someone goes out or play is blocked, the hand goes to {lightest}.")
            }
            Winner::Lightest => {
                format!("When someone goes out or play is blocked, {lightest} wins the hand.")
            }
        }
    }

    fn points_in_words(&self) -> &'static str {
        match self.points {
            Points::Opponents => "The winner scores the opponents' pips.",
            Points::Difference => "The winner scores the opponents' pips less its own.",
            Points::All => "The winner scores all the pips left in every hand.",
            Points::Hand => "The winner scores 1.",
            Points::Out => "The winner scores 1, unless the hand was blocked.",
            Points::None => "The winner scores nothing for the hand itself.",
            Points::Own => "Every side is charged the pips that it is left with.",
        }
    }

    fn game_in_words(&self) -> String {
        let leader = match self.next_lead {
            NextLead::Rotate => "the lead passes round the table",
            NextLead::Winner => "the winner of a hand leads the next",
        };
        let best = if self.lowest_wins() { "the lowest total" } else { "most points" };
        match (self.target(), self.length()) {
            (Some(target), _) if self.lowest_wins() => {
                format!(
                    "Once a side has {}, {best} wins; {leader}.",
                    counted(target.into(), "point")
                )
            }
            (Some(target), _) => {
                format!("A game is a match to {}, and {leader}.", counted(target.into(), "point"))
            }
            (_, Some(hands @ 2..)) => {
                format!("A game is {hands} hands, and {best} wins it; {leader}.")
            }
            _ if self.is_won_by_the_hand() => "A game is one hand.".into(),
            _ => format!("A game is one hand, and {best} wins it."),
        }
    }
}
