//! Mixes of keys that can't be dealt, mean nothing, or give a match that never ends.

use super::{Draw, Lead, MAX_HANDS, Opening, Points, Rules, Shape, WayOut};
use crate::error::{Result, bail};

impl Rules {
    /// `tree_key` is `arms` or `toes`, if either was set.
    pub(super) fn check(&self, tree_key: Option<&'static str>) -> Result<()> {
        self.check_deal()?;
        self.check_layout(tree_key)?;
        self.check_scoring()?;
        self.check_can_score()?;
        self.check_target()
    }

    fn check_deal(&self) -> Result<()> {
        let Self { set, players, teams, hand, reserve, .. } = *self;
        let (dealt, tiles) = (self.players() * usize::from(hand), self.stack_size());
        if teams && players != 4 {
            bail!("`teams` needs four players, not {players}");
        } else if dealt > tiles {
            let engine = if self.has_engine() { " besides the engine" } else { "" };
            bail!(
                "{players} players with a `hand` of {hand} need {dealt} tiles, but a double-{set} set has {tiles}{engine}"
            );
        } else if usize::from(reserve) > tiles - dealt {
            bail!(
                "a `reserve` of {reserve} is more than the {} tiles left after the deal",
                tiles - dealt
            );
        }
        Ok(())
    }

    fn check_layout(&self, tree_key: Option<&'static str>) -> Result<()> {
        let (Self { arms, set, .. }, usual) = (*self, Self::default());
        let of_a_tree = tree_key
            .or(first_set(&[("arms", arms != usual.arms), ("toes", self.toes != usual.toes)]));
        let of_a_line =
            [("reserve", self.reserve > 0), ("teams", self.teams), ("spinner", self.spinner)];
        match (self.layout, first_set(&of_a_line).or(self.extra_points()), of_a_tree) {
            (Shape::Line | Shape::Tree, ..) if self.opening == Opening::Chain => {
                bail!("`opening` chain is laid on one's own train, so it needs `layout` trains")
            }
            (Shape::Line | Shape::Trains, _, Some(key)) => {
                bail!("`{key}` needs `layout` tree, as in the preset chicken-foot")
            }
            (Shape::Trains, ..) if self.draw != Draw::One || self.lead != Lead::Any => {
                bail!(
                    "`layout` trains needs `draw` one and `lead` any, as in the preset mexican-train"
                )
            }
            (Shape::Tree, ..) if self.lead != Lead::Any => {
                bail!("`layout` tree needs `lead` any, as in the preset chicken-foot")
            }
            (Shape::Tree, ..) if arms > set => {
                bail!("`arms` is {arms}, but in a double-{set} set the engine can take only {set}")
            }
            (Shape::Trains, Some(key), _) => bail!("`layout` trains can't go with `{key}`"),
            (Shape::Tree, Some(key), _) => bail!("`layout` tree can't go with `{key}`"),
            _ => Ok(()),
        }
    }

    fn check_scoring(&self) -> Result<()> {
        let for_a_target = first_set(&[("six-love", self.six_love), ("exact", self.exact)]);
        let for_a_match =
            first_set(&[("early-bonus", self.early_bonus > 0), ("carry", self.carry)]);
        if self.length > 0 && self.target > 0 {
            bail!("a game has a `length` or a `target`, not both; set one of them to 0");
        } else if self.fives && self.fives_and_threes {
            bail!("`fives` and `fives-and-threes` are two ways to score the ends; choose one");
        } else if let Some(way) = self.ways_out().find(|way| self.spinner && way.needs_two_ends()) {
            bail!("`{}` is for a tile that fits both ends, but a `spinner` makes four", way.key());
        } else if let Some(key) =
            self.extra_points().or(for_a_match).or(for_a_target).filter(|_| self.lowest_wins())
        {
            bail!("`points` own makes every point a penalty, so it can't go with `{key}`");
        } else if let Some(key) = for_a_target.filter(|_| self.target == 0) {
            bail!("`{key}` needs a `target`");
        } else if let Some(key) = for_a_match.filter(|_| !self.is_match()) {
            bail!("`{key}` is for the hands of a match, so it needs a `target` or a `length`");
        }
        Ok(())
    }

    /// Some side has to be able to get its first points.
    fn check_can_score(&self) -> Result<()> {
        let (get_in, most) = (u32::from(self.get_in), self.most_at_once());
        let has_other_points = self.scores_in_play() || self.rewards_going_out();
        if self.exact && get_in > self.target {
            bail!("a `get-in` of {get_in} overshoots the `exact` `target`, so nobody could score");
        } else if self.is_match() && self.points == Points::None && !has_other_points {
            bail!(
                "with `points` none, a match needs points for the ends or a bonus that can come in any hand"
            );
        } else if get_in > most {
            bail!("nobody could reach a `get-in` of {get_in}: a hand is worth {most} at most");
        }
        Ok(())
    }

    /// No play, with the points for the hand that it ends, can be worth more.
    fn most_at_once(&self) -> u32 {
        let heaviest_left = |seats: usize| {
            let held = seats * usize::from(self.hand) + self.drawable();
            let lighter = self.tiles().len().saturating_sub(held);
            let pips: u32 = self.tiles().iter().skip(lighter).map(|it| it.weight()).sum();
            pips + u32::from(self.double_blank) + 2 * u32::from(self.fives)
        };
        let for_the_hand = match self.points {
            Points::None => 0,
            Points::Hand | Points::Out => 1,
            Points::All | Points::Own => heaviest_left(self.players()),
            Points::Opponents | Points::Difference => {
                heaviest_left(self.players() - self.players() / self.sides())
            }
        };
        let ends = u32::from(self.set) * if self.spinner { 8 } else { 4 };
        let in_play = ends * u32::from(self.fives)
            + (ends / 3 + ends / 5) * u32::from(self.fives_and_threes)
            + u32::from(self.pass_bonus + 2 * self.opening_bonus);
        let going_out = self.ways_out().map(|way| self.bonus_for(way)).max().unwrap_or(0);
        for_the_hand + in_play + going_out + u32::from(self.early_bonus)
    }

    fn check_target(&self) -> Result<()> {
        let (target, counts_hands) =
            (self.target, matches!(self.points, Points::Hand | Points::Out));
        if counts_hands
            && self.extra_points().is_none()
            && self.early_bonus == 0
            && target > MAX_HANDS
        {
            bail!(
                "a `target` of {target} could never be reached: these `points` give one a hand, and a match has at most {MAX_HANDS} hands"
            );
        }
        let stakes = (0..4).map(|hand| self.stakes(hand, self.carry.into()) as u16);
        let mut bonuses =
            [self.pass_bonus, self.opening_bonus].into_iter().chain(self.going_out).chain(stakes);
        let scores_only_fives = self.fives && !counts_hands && bonuses.all(|it| it % 5 == 0);
        if self.exact && scores_only_fives && target % 5 != 0 {
            bail!(
                "an `exact` `target` of {target} could never be reached: under `fives` every score is a multiple of 5"
            );
        }
        Ok(())
    }

    /// The first key that gives points besides those of `points`.
    fn extra_points(&self) -> Option<&'static str> {
        first_set(&[
            ("fives", self.fives),
            ("fives-and-threes", self.fives_and_threes),
            ("pass-bonus", self.pass_bonus > 0),
            ("opening-bonus", self.opening_bonus > 0),
        ])
        .or(self.ways_out().next().map(WayOut::key))
    }
}

fn first_set(keys: &[(&'static str, bool)]) -> Option<&'static str> {
    keys.iter().find(|(_, is_set)| *is_set).map(|&(key, _)| key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mix_that_means_nothing_is_refused_by_name() {
        for (preset, change, cause) in [
            ("mexican-train", "players=7", "need 105 tiles, but a double-12 set has 90 besides"),
            ("mexican-train", "draw=none", "`layout` trains needs `draw` one"),
            ("mexican-train", "lead=highest-double", "and `lead` any"),
            ("mexican-train", "reserve=2", "can't go with `reserve`"),
            ("mexican-train", "teams=true", "can't go with `teams`"),
            ("mexican-train", "spinner=true", "can't go with `spinner`"),
            ("mexican-train", "pass-bonus=5", "can't go with `pass-bonus`"),
            ("mexican-train", "capicu=5", "can't go with `capicu`"),
            ("mexican-train", "target=100", "a `length` or a `target`, not both"),
            ("mexican-train", "layout=line", "needs `layout` trains"),
            ("chicken-foot", "lead=highest-double", "`layout` tree needs `lead` any"),
            ("chicken-foot", "teams=true", "`layout` tree can't go with `teams`"),
            ("chicken-foot", "fives=true", "`layout` tree can't go with `fives`"),
            ("chicken-foot", "opening=chain", "needs `layout` trains"),
            ("chicken-foot", "set=6 hand=5 arms=7", "the engine can take only 6"),
            ("chicken-foot", "toes=4", "from 0 to 3"),
            ("chicken-foot", "players=8", "has 54 besides the engine"),
            ("classic", "arms=4", "`arms` needs `layout` tree"),
            ("mexican-train", "toes=2", "`toes` needs `layout` tree"),
            ("fives-and-threes", "fives=true", "`fives` and `fives-and-threes`"),
            ("fives-and-threes", "target=0", "`exact` needs a `target`"),
            ("all-fives", "capicu=5", "a `spinner` makes four"),
            ("dominican", "points=own", "`points` own makes every point a penalty"),
            ("jamaican", "points=own", "can't go with `six-love`"),
            ("jamaican", "target=0", "`six-love` needs a `target`"),
            ("jamaican", "target=1001", "could never be reached"),
            ("all-fives", "exact=true target=61", "every score is a multiple of 5"),
            ("all-fives", "cruzada=5", "`cruzada` is for a tile that fits both ends"),
            ("all-fives", "key-tile=5", "`key-tile` is for a tile that fits both ends"),
            ("mexican-train", "chuchazo=5", "can't go with `chuchazo`"),
            ("mexican-train", "carry=true", "can't go with `carry`"),
            ("mexican-train", "early-bonus=8", "can't go with `early-bonus`"),
            ("mexican-train", "lead=lowest-double", "and `lead` any"),
            ("brazilian", "target=0", "`carry` is for the hands of a match"),
            ("puerto-rican", "target=0", "`early-bonus` is for the hands of a match"),
            ("kozel", "points=none", "with `points` none, a match needs"),
            ("brazilian", "get-in=5", "a hand is worth 4 at most"),
            ("kozel", "get-in=150", "a hand is worth 118 at most"),
            ("fives-and-threes", "get-in=20", "nobody could reach a `get-in` of 20"),
            ("all-fives", "points=none get-in=100", "nobody could reach a `get-in` of 100"),
            ("block", "get-in=500", "nobody could reach a `get-in` of 500"),
            ("classic", "zzz=1", "choose from set, players"),
            ("fives-and-threes", "get-in=62", "overshoots the `exact` `target`"),
            ("classic", "players=9", "from 2 to 8"),
            ("classic", "length=1001", "from 0 to 1000"),
        ] {
            let changes = change.split(' ').map(|it| it.split_once('=').unwrap());
            let error = Rules::preset(preset).unwrap().with(changes).unwrap_err().to_string();
            assert!(error.contains(cause), "{preset} {change}: {error}");
        }
    }
}
