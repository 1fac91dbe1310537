//! All that the engines need to know of a run, and the choice between them.

use fearless_simd::Level;

use super::facts::Fact;
use super::lineup::{Lineup, Occupant, Seating, pairs_among, place_in_cycle};
use crate::error::{Result, bail};
use crate::game::Dealer;
use crate::game::seeds::PlayerSeed;
use crate::rules::Rules;
use crate::simd::{self, LanePlayer};
use crate::strategy::PlayerFactory;
use crate::text::excerpt;

/// How many games of a group are in play at once, if it has a policy.
const GAMES_IN_A_BATCH: usize = 1024;

/// How a run is played. Apart from faults, none of it changes any result.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setup {
    pub kernel: Kernel,
    pub on_fault: OnFault,
    /// Whether to hand over each game's result.
    pub logs_games: bool,
    /// Whether to hand over a record of each hand.
    pub logs_records: bool,
    /// Whether to count choices and comebacks.
    pub counts_play_stats: bool,
}

impl Setup {
    #[inline]
    pub(super) fn keeps_logs(&self) -> bool {
        self.logs_games || self.logs_records
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    /// The vector kernel on the instruction set of this name, for the pairings that it covers.
    Vector(&'static str, Level),
    /// The scalar engine for every pairing, for this reason. Search players keep their own rollouts.
    Scalar(&'static str),
}

impl Kernel {
    /// `auto`, `scalar`, or an instruction set that this CPU has.
    pub fn named(name: &str) -> Result<Self> {
        let levels =
            simd::levels().into_iter().map(|(name, level)| (name, Self::Vector(name, level)));
        let mut all = vec![("auto", Self::default()), ("scalar", Self::Scalar("it was asked for"))];
        all.extend(levels);
        let plain = |name: &str| name.trim().to_lowercase().replace(['-', '_'], "");
        match all.iter().find(|(known, _)| plain(known) == plain(name)) {
            Some(&(_, kernel)) => Ok(kernel),
            None => {
                let names: Vec<String> = all.iter().map(|(name, _)| name.to_lowercase()).collect();
                bail!(
                    "there is no kernel `{}` on this CPU; choose from {}",
                    excerpt(name),
                    names.join(", ")
                )
            }
        }
    }
}

impl Default for Kernel {
    fn default() -> Self {
        match simd::levels()[..] {
            [(name, level), ..] => Self::Vector(name, level),
            [] => Self::Scalar("the CPU lacks the kernel's vector instructions"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum OnFault {
    #[default]
    Stop,
    Forfeit,
    /// As `Forfeit`, but stop once a bot is given up on: games that nobody plays are no evidence.
    ForfeitWhilePlaying,
}

/// The entrants of a run, and each game that they play in a round.
pub(crate) struct Arena {
    pub setup: Setup,
    pub(super) rules: Rules,
    pub(super) dealer: Dealer,
    pub(super) is_unpaired: bool,
    pub(super) entrants: Vec<PlayerFactory>,
    /// As places in `entrants`.
    pub groups: Vec<Vec<usize>>,
    /// At one table, every pair of members after the first.
    pub(super) other_pairs: Vec<[usize; 2]>,
    pub(super) games_per_round: usize,
    /// By group, the games of its [cycle](Seating::cycle).
    pub(super) lineups: Vec<Vec<Lineup>>,
    pub(super) facts: Vec<Fact>,
}

impl Arena {
    pub fn new(
        (rules, seed, unpaired): (Rules, u64, bool),
        entrants: Vec<PlayerFactory>,
        groups: Vec<Vec<usize>>,
        facts: Vec<Fact>,
        setup: Setup,
    ) -> Self {
        let members = groups[0].len();
        let mut arena = Self {
            setup,
            rules,
            dealer: Dealer::new(rules, seed),
            is_unpaired: unpaired,
            entrants,
            groups,
            other_pairs: pairs_among(members).skip(1).collect(),
            games_per_round: Seating::games_per_round(&rules, members),
            lineups: Vec::new(),
            facts,
        };
        arena.lineups = arena.groups.iter().map(|group| arena.cycle(group, seed)).collect();
        arena
    }

    fn cycle(&self, group: &[usize], seed: u64) -> Vec<Lineup> {
        let Self { rules, entrants, .. } = self;
        let are_pairs: Vec<bool> = group.iter().map(|&it| entrants[it].spec.is_pair()).collect();
        let seatings = Seating::cycle(rules, &are_pairs);
        let lineup = |&seating: &Seating| {
            let entrant = |seat| &entrants[group[seating.member(seat)]];
            let label = |seat| entrant(seat).spec.label.as_str();
            let occupant = |seat| {
                let own_seats = || seating.seats_of(seating.member(seat), rules);
                let earlier = own_seats().filter(|&earlier| earlier < seat).count();
                Occupant {
                    entrant: group[seating.member(seat)],
                    copy: if entrant(seat).spec.is_pair() { seating.player(seat) } else { earlier },
                    seeds: PlayerSeed::sequence(seed, label(seat), own_seats()),
                }
            };
            let turned = std::array::from_fn(|leader| {
                let turned = seating.turned_to(leader % rules.players(), rules);
                let found = seatings.iter().position(|&it| it == turned);
                found.expect("a cycle has every turn of a seating")
            });
            let labels = (0..rules.players()).map(label);
            Lineup {
                members: std::array::from_fn(|member| group.get(member).map_or(0, |&it| it as u8)),
                seating,
                seats: (0..rules.players()).map(occupant).collect(),
                turned,
                own_dealer: self.is_unpaired.then(|| self.dealer.unpaired(labels).into()),
            }
        };
        seatings.iter().map(lineup).collect()
    }

    /// The games that a group plays in one round.
    #[inline(always)]
    pub(super) fn round(&self, group: usize, round: u64) -> &[Lineup] {
        let (cycle, games) = (&self.lineups[group], self.games_per_round);
        if cycle.len() == games {
            return cycle;
        }
        &cycle[games * place_in_cycle(round, cycle.len() / games)..][..games]
    }

    /// Who deals this game: its own dealer in an unpaired run, or else the round's.
    #[inline(always)]
    pub(super) fn dealer_of<'a>(&'a self, lineup: &'a Lineup) -> &'a Dealer {
        lineup.own_dealer.as_deref().unwrap_or(&self.dealer)
    }

    #[inline]
    pub(super) fn player(&self, occupant: &Occupant) -> &PlayerFactory {
        self.entrants[occupant.entrant].player(occupant.copy)
    }

    /// The one choice of engine: what keeps this group off the kernel, if anything does.
    pub(super) fn obstacle(&self, group: usize) -> Option<String> {
        let for_all = match self.setup.kernel {
            Kernel::Scalar(reason) => Some(reason),
            _ => simd::obstacle(&self.rules),
        };
        let players = self.groups[group].iter().flat_map(|&it| self.entrants[it].players());
        let mut scalar = players.filter(|player| player.lanes.is_none());
        let named = |it: &PlayerFactory| format!("{} has no vector form", excerpt(&it.spec.label));
        let records = self.setup.logs_records.then(|| "the kernel keeps no records".into());
        for_all.map(String::from).or_else(|| scalar.next().map(named)).or(records)
    }

    pub(super) fn has_policy(&self, group: usize) -> bool {
        let mut players = self.groups[group].iter().flat_map(|&it| self.entrants[it].players());
        players.any(|player| player.policy.is_some())
    }

    /// With a policy, the size of every job: large enough to batch, and the same from run to run.
    pub fn fixtures_in_a_batch(&self) -> Option<u64> {
        let groups = self.groups.len();
        let rounds = GAMES_IN_A_BATCH / self.games_per_round;
        (0..groups).any(|it| self.has_policy(it)).then_some((rounds * groups) as u64)
    }

    /// By seat, the vector forms of the players in a line-up that has no [obstacle](Self::obstacle).
    pub(super) fn lane_players(&self, lineup: &Lineup) -> Vec<&dyn LanePlayer> {
        lineup.seats.iter().filter_map(|seat| self.player(seat).lanes.as_deref()).collect()
    }

    /// The kernel needs some dozens of rounds at a time to fill its lanes, however long a match takes.
    pub fn fewest_fixtures_in_a_job(&self) -> u64 {
        let groups = self.groups.len();
        if (0..groups).all(|it| self.obstacle(it).is_none()) { 64 * groups as u64 } else { 1 }
    }

    /// Which engine plays, such as `vector kernel (AVX2)`, and the first thing that keeps a pairing off it.
    pub fn engine_in_words(&self) -> String {
        let all = self.groups.len();
        let reasons: Vec<String> = (0..all).filter_map(|it| self.obstacle(it)).collect();
        match (self.setup.kernel, all - reasons.len()) {
            (Kernel::Scalar(_), _) | (_, 0) => format!("scalar engine, since {}", reasons[0]),
            (Kernel::Vector(name, _), some) if some < all => format!(
                "vector kernel ({name}) for {some} of {all} pairings, else scalar engine, since {}",
                reasons[0]
            ),
            (Kernel::Vector(name, _), _) => format!("vector kernel ({name})"),
        }
    }
}
