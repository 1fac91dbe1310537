//! Everything that fixes the results of a run.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::engine::{Fact, Seating, pairs_among};
use crate::error::{Error, Result, bail};
use crate::rules::Rules;
use crate::stats::Sprt;
use crate::strategy::{PlayerFactory, Spec};
use crate::text::{counted, excerpt, group_by_key};

const MAX_STRATEGIES: usize = 100;
const MAX_GAMES: u64 = 1 << 40;

/// A run's settings, as plain data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub rules: Rules,
    /// In order of label, so that the order they were named in changes nothing.
    pub strategies: Vec<Spec>,
    pub format: Format,
    pub seed: u64,
    /// Games a pairing, over all shards: a whole number of rounds.
    pub games: u64,
    pub unpaired: bool,
    pub shard: Shard,
    /// The facts that games are split by, in order and with none repeated.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by: Vec<Fact>,
}

/// Who meets whom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    RoundRobin,
    /// The strategy with this label meets each other one.
    Gauntlet(String),
    /// Two strategies meet until a test decides.
    Compare(Challenge),
    /// All the strategies play at once, one to a seat.
    OneTable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Challenge {
    /// The label of the strategy whose lead is tested.
    pub challenger: String,
    #[serde(flatten)]
    pub test: Sprt,
}

/// Every `count`th round, starting with the `index`th. `index` counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub(crate) struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Plan {
    /// A round robin of 100,000 games a pairing, with the strategies yet to be entered.
    pub fn new(rules: Rules) -> Self {
        let format = Format::RoundRobin;
        Self {
            rules,
            strategies: Vec::new(),
            format,
            seed: 0,
            games: 100_000,
            unpaired: false,
            shard: Shard::WHOLE,
            by: Vec::new(),
        }
    }

    /// Enters `entrants`, and puts them in the plan's order. Repeats are told apart as `NAME#2`, and
    /// the games are rounded up to whole cycles of seatings.
    pub fn enter(&mut self, entrants: &mut [PlayerFactory]) -> Result<()> {
        let specs: Vec<&Spec> =
            entrants.iter().flat_map(|it| [&it.spec].into_iter().chain(&it.spec.members)).collect();
        if let Some(spec) =
            specs.iter().find(|one| specs.iter().any(|other| one.clashes_with(other)))
        {
            let label = excerpt(&spec.label);
            bail!("two different strategies are called `{label}`; give one a LABEL= of its own");
        }
        for index in 1..entrants.len() {
            let (earlier, later) = entrants.split_at_mut(index);
            let (label, name) = (later[0].spec.label.clone(), &mut later[0].spec.label);
            for copy in 2.. {
                if earlier.iter().all(|entrant| entrant.spec.label != *name) {
                    break;
                }
                *name = format!("{label}#{copy}");
            }
        }
        entrants.sort_by(|one, other| one.spec.label.cmp(&other.spec.label));
        self.strategies = entrants.iter().map(|entrant| entrant.spec.clone()).collect();
        self.check_field()?;
        let cycle = |group: &Vec<usize>| {
            let are_pairs: Vec<bool> =
                group.iter().map(|&it| self.strategies[it].is_pair()).collect();
            Seating::cycle(&self.rules, &are_pairs).len() as u64
        };
        // A pairing's cycle has 1, 2 or 4 rounds, so the longest is a multiple of them all.
        let longest = self.groups().iter().map(cycle).max().unwrap_or(1);
        self.games = self.games.checked_next_multiple_of(longest).unwrap_or(u64::MAX);
        self.check()
    }

    /// Refuses strategies that can't meet in this format, by these rules.
    fn check_field(&self) -> Result<()> {
        let (entered, seats) = (self.strategies.len(), self.rules.players());
        if self.format == Format::OneTable && self.rules.teams {
            bail!(
                "one table is for players on their own, but these rules have `teams`; enter pairs as A+B instead"
            );
        } else if self.format == Format::OneTable && entered != seats {
            bail!(
                "one table takes a strategy for each seat, but there are {seats} `players` and {entered} entered"
            );
        } else if entered < 2 {
            bail!(
                "a tournament needs at least two strategies; to see one meet itself, name it twice"
            );
        } else if entered > MAX_STRATEGIES {
            bail!("a tournament takes at most {MAX_STRATEGIES} strategies, not {entered}");
        }
        self.strategies.iter().try_for_each(|spec| spec.check_pair(&self.rules))
    }

    /// Refuses a plan that can't be played, whether it was typed or read from a file.
    pub fn check(&self) -> Result<()> {
        self.check_field()?;
        let entered = self.strategies.len();
        if !self.strategies.is_sorted_by(|one, next| one.label < next.label) {
            bail!("the strategies must be in order of label, with none repeated");
        } else if !self.by.is_sorted_by(|one, next| one < next) {
            bail!("the facts must be in order, with none repeated");
        } else if !(1..=MAX_GAMES).contains(&self.games)
            || !self.games.is_multiple_of(self.games_per_round() as u64)
        {
            bail!(
                "{} can't be played: a pairing takes whole rounds, from one round to 2^40 games",
                counted(self.games, "game")
            );
        }
        self.shard.to_string().parse::<Shard>()?;
        if let Format::Compare(Challenge { test, .. }) = &self.format {
            Sprt::new(test.elo0, test.elo1)?;
            if entered != 2 {
                bail!("a comparison takes two strategies, not {entered}");
            } else if self.shard != Shard::WHOLE {
                bail!("a comparison stops when it knows, so it can't be split into shards");
            }
        }
        match self.featured_label() {
            Some(label) if self.featured().is_none() => {
                bail!("`{}` is not among the strategies", excerpt(label))
            }
            _ => Ok(()),
        }
    }

    pub fn comparison(&self) -> Option<&Challenge> {
        if let Format::Compare(comparison) = &self.format { Some(comparison) } else { None }
    }

    pub fn cheats(&self, label: &str) -> bool {
        self.strategies.iter().any(|spec| spec.cheats && spec.label == label)
    }

    /// A sentence of caution for each player whose network wasn't trained by its rules.
    pub fn untrained_notes(&self) -> impl Iterator<Item = String> {
        self.players().filter_map(|it| it.untrained_note(&self.rules))
    }

    fn featured_label(&self) -> Option<&str> {
        match &self.format {
            Format::RoundRobin | Format::OneTable => None,
            Format::Gauntlet(label) | Format::Compare(Challenge { challenger: label, .. }) => {
                Some(label)
            }
        }
    }

    /// The strategy that plays in every pairing of a gauntlet or a comparison.
    pub fn featured(&self) -> Option<usize> {
        let label = self.featured_label()?;
        self.strategies.iter().position(|spec| spec.label == label)
    }

    /// The strategy that meets the others, if there are several and they don't meet each other.
    pub fn gauntlet(&self) -> Option<&str> {
        self.featured_label().filter(|_| self.strategies.len() > 2)
    }

    /// Each pairing, as two places in `strategies`, the lower first.
    pub fn pairings(&self) -> Vec<[usize; 2]> {
        let (all, featured) = (pairs_among(self.strategies.len()), self.featured());
        all.filter(|pair| featured.is_none_or(|featured| pair.contains(&featured))).collect()
    }

    /// Everyone who takes a seat, with each mixed pair as its two players.
    pub fn players(&self) -> impl Iterator<Item = &Spec> {
        self.strategies.iter().flat_map(Spec::players)
    }

    /// Whether more than two strategies play each game. With two, one table is a pairing like any other.
    pub fn shares_a_table(&self) -> bool {
        self.members() > 2
    }

    /// How many strategies play each game.
    pub fn members(&self) -> usize {
        if self.format == Format::OneTable { self.strategies.len() } else { 2 }
    }

    /// The score of a strategy that is as good as the others, which is also what a tie is worth.
    pub fn level(&self) -> f64 {
        1.0 / self.members() as f64
    }

    /// One side's equal share of the games, which is also what a tie is worth to it.
    ///
    /// It is less than [`level`](Self::level) where a strategy holds several sides.
    pub fn par(&self) -> f64 {
        1.0 / self.rules.sides() as f64
    }

    /// Each different strategy, as the places in `strategies` of its copies.
    pub fn pools(&self) -> Vec<Vec<usize>> {
        let original = |spec: &Spec| Spec { label: spec.first_label().to_owned(), ..spec.clone() };
        let pools = group_by_key(self.strategies.iter().map(original).zip(0..));
        pools.into_iter().map(|(_, places)| places).collect()
    }

    pub fn has_copies(&self) -> bool {
        self.pools().len() < self.strategies.len()
    }

    /// Whether every strategy is a copy of the first.
    pub fn is_among_equals(&self) -> bool {
        self.pools().len() == 1
    }

    /// The strategies that meet in each fixture of a round, as places in `strategies`.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        match self.shares_a_table() {
            true => vec![(0..self.strategies.len()).collect()],
            false => self.pairings().into_iter().map(Vec::from).collect(),
        }
    }

    pub fn group_count(&self) -> usize {
        if self.shares_a_table() { 1 } else { self.pairings().len() }
    }

    pub fn games_per_round(&self) -> usize {
        Seating::games_per_round(&self.rules, self.members())
    }

    /// How many games fall to this shard, over all groups.
    pub fn games_in_all(&self) -> u64 {
        self.fixtures() * self.games_per_round() as u64
    }

    /// How many fixtures fall to this shard.
    pub fn fixtures(&self) -> u64 {
        let rounds = self.games / self.games_per_round() as u64;
        let own =
            rounds.saturating_sub((self.shard.index - 1).into()).div_ceil(self.shard.count.into());
        own * self.group_count() as u64
    }
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// The number in the whole run of this shard's `nth` round.
    #[inline]
    pub fn round(self, nth: u64) -> u64 {
        nth * u64::from(self.count) + u64::from(self.index - 1)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text
            .split_once('/')
            .map(|(index, count)| (index.trim().parse(), count.trim().parse()))
        {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => {
                Ok(Self { index, count })
            }
            _ => bail!(
                "`{}` is not a shard; write I/N with I from 1 to N, such as 2/8",
                excerpt(text)
            ),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
