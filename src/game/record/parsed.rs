//! One record as it was written, and the hand that it describes.

use std::sync::OnceLock;

use super::check::Replayed;
use super::fields::{self, Fields, Json, list, text, unless_null, whole, written};
use super::place::Place;
use crate::error::{Error, Result, bail};
use crate::game::{Deal, Follower, Position, SeatNames, Start, Table, Transcript, Written};
use crate::rules::{MAX_HANDS, MAX_SCORE, Rules};
use crate::text::{counted, excerpt};
use crate::tile::{Domino, Pile, Tile, read_tile, split_tiles};

/// The record of a hand, which could be read and may yet be wrong. Each fault found in it names its line.
///
/// ```
/// let json = r#"{"rules":{"set":2,"hand":2},"hands":["2-2 0-1","1-2 0-0"],"moves":"2-2 1-2 0-1"}"#;
/// for record in boneyard::Record::read(json.as_bytes()) {
///     let position = record?.position()?;
///     assert_eq!(position.result().unwrap().winner(), Some(0));
///     assert!(position.to_record(&[], None).ends_with(r#""winner":0,"points":[0,0]}"#));
/// }
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) place: Place,
    pub(super) rules: Rules,
    pub(super) players: Vec<String>,
    pub(super) round: Option<u64>,
    pub(super) game: Option<u64>,
    leader: Option<usize>,
    scores: Option<Vec<u32>>,
    hand_number: Option<u32>,
    carried: u32,
    taken_back: u32,
    hands: Vec<Pile>,
    /// Empty if it was left out.
    boneyard: Pile,
    pub(crate) transcript: Transcript,
    /// `Some(None)` claims a tie.
    winner: Option<Option<i64>>,
    points: Option<Vec<i64>>,
    pub(super) replayed: OnceLock<Replayed>,
}

impl Record {
    pub(super) fn new(place: Place, fields: &Fields) -> Result<Self> {
        let rules = fields.required("rules", fields::rules)?;
        let tile = |json: &Json| {
            let text = written(json)?;
            match Written::own(&text) {
                Some(Written::Play(domino, None)) => Ok(domino),
                _ => read_tile(&text, rules.set),
            }
        };
        let pile = |json: &Json| match json {
            Json::Str(tiles) => split_tiles(tiles, rules.set).map(Pile::from_iter),
            _ => list(json, ("tile", 1), tile).map(Pile::from_iter),
        };
        let moves = |json: &Json| match json {
            Json::Str(moves) => Transcript::read(moves, &rules),
            _ => {
                let mut moves =
                    Transcript::from(Vec::with_capacity(json.as_array().map_or(0, <[_]>::len)));
                list(json, ("move", 1), |entry| moves.push(&written(entry)?, &rules)).map(|_| moves)
            }
        };
        Ok(Self {
            place,
            rules,
            players: fields
                .optional("players", |it| list(it, ("seat", 0), text))?
                .unwrap_or_default(),
            round: fields.optional("round", whole)?,
            game: fields.optional("game", whole)?,
            leader: fields.optional("leader", whole)?,
            scores: fields.optional("scores", |it| list(it, ("side", 0), whole))?,
            hand_number: fields.optional("hand_number", whole)?,
            carried: fields.optional("carried", whole)?.unwrap_or(0),
            taken_back: fields.optional("taken_back", whole)?.unwrap_or(0),
            hands: fields.required("hands", |it| list(it, ("seat", 0), pile))?,
            boneyard: fields.optional("boneyard", pile)?.unwrap_or_default(),
            transcript: fields.required("moves", moves)?,
            winner: fields.given("winner", |it| unless_null(it, whole))?,
            points: fields.optional("points", |it| list(it, ("side", 0), whole))?,
            replayed: OnceLock::new(),
        })
    }

    /// The line of its input on which it starts, from 1.
    pub fn line(&self) -> u64 {
        self.place.line
    }

    /// A name for each seat, or none. They are as written, so not yet safe to print.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// Its round in a tournament, if it says.
    pub fn round(&self) -> Option<u64> {
        self.round
    }

    /// Its game within that round, if it says.
    pub fn game(&self) -> Option<u64> {
        self.game
    }

    /// How many times a person went back in this hand, to play on from an earlier move.
    pub fn taken_back(&self) -> u32 {
        self.taken_back
    }

    /// The hand with every move followed, and any winner and points verified, ready to be played on.
    pub fn position(&self) -> Result<Position, Error> {
        self.table_and_names().map(|(table, _)| Position::of(table))
    }

    /// The same, with the name that the moves give to each seat, if any.
    pub(crate) fn table_and_names(&self) -> Result<(Table, Vec<Option<String>>)> {
        let mut table = self.dealt()?;
        let names = self.follow(&mut table)?.written();
        if !self.has_boneyard() && table.state().drawable() > 0 && !table.state().is_over() {
            bail!("{}: tiles may yet be drawn, so the record needs its `boneyard`", self.place);
        }
        Ok((table, names))
    }

    /// The hand as far as its moves are legal, for showing a wrong record. `None` if its deal is wrong.
    pub fn legal_part(&self) -> Option<Position> {
        let mut table = self.dealt().ok()?;
        let _ = self.follow(&mut table);
        Some(Position::of(table))
    }

    /// Whether the order of the boneyard is given. If not, positions have it from light to heavy.
    pub fn has_boneyard(&self) -> bool {
        !self.boneyard.is_empty()
    }

    /// The hand before its first move.
    pub(super) fn dealt(&self) -> Result<Table> {
        let deal = || {
            let seats = self.rules.players();
            if !self.players.is_empty() && self.players.len() != seats {
                let names = counted(self.players.len() as u64, "name");
                bail!("`players` has {names} for {seats} seats");
            }
            let is_dealt = |tile: &Domino| self.hands.iter().any(|hand| hand.contains(tile));
            let start = self.start()?;
            let rest = || {
                self.rules.stack(start.hand_number).iter().filter(|tile| !is_dealt(tile)).collect()
            };
            let boneyard = if self.has_boneyard() || self.rules.boneyard_size() == 0 {
                &self.boneyard
            } else {
                &rest()
            };
            let deal = Deal::checked(&self.rules, start.hand_number, &self.hands, boneyard)?;
            Ok(Table::new(&self.rules, &deal, start))
        };
        deal().map_err(|error| error.at(self.place))
    }

    /// Makes the moves on a [dealt](Self::dealt) table, as far as they are legal.
    pub(super) fn follow(&self, table: &mut Table) -> Result<SeatNames<'_>> {
        let seating = SeatNames::new(&self.transcript, &self.rules, true);
        let mut follower = Follower::new(seating.with_players(&self.players));
        for index in 0..self.transcript.moves.len() {
            self.unless_it_draws(table, |table| follower.follow(table, index))
                .map_err(|error| error.at(format_args!("{}: move {}", self.place, index + 1)))?;
        }
        self.unless_it_draws(table, |table| self.check_result(table))
            .map_err(|error| error.at(self.place))?;
        Ok(follower.seating)
    }

    /// Takes `step`, but takes it back if it draws from a boneyard that was left out.
    fn unless_it_draws(
        &self,
        table: &mut Table,
        step: impl FnOnce(&mut Table) -> Result<()>,
    ) -> Result<()> {
        let before = (!self.has_boneyard()).then(|| table.clone());
        let stepped = step(table);
        if let Some(before) = before.filter(|_| table.state().drawn() > 0) {
            *table = before;
            bail!("a tile is drawn, so the record needs its `boneyard`");
        }
        stepped
    }

    fn start(&self) -> Result<Start> {
        let (rules, mut start) =
            (&self.rules, Start { leader: self.leader, carried: self.carried, ..Start::default() });
        if let Some(scores) = &self.scores {
            if scores.len() != rules.sides() {
                let totals = counted(scores.len() as u64, "total");
                bail!("`scores` has {totals} for {} sides", rules.sides());
            }
            start.scores[..scores.len()].copy_from_slice(scores);
        }
        let is_later = start != Start::default() || rules.six_love && self.scores.is_some();
        start.hand_number = match self.hand_number {
            Some(number) if rules.numbers_hands() => number,
            _ if !is_later => return Ok(start),
            // It changes no rule here, but a game that goes on from this hand is dealt by it.
            Some(number @ 1..MAX_HANDS) => number,
            _ if rules.length().is_some() => {
                bail!("a later hand of a game with a `length` needs its `hand_number`")
            }
            _ if rules.early_bonus > 0 => {
                bail!("with an `early-bonus`, a later hand needs its `hand_number`")
            }
            _ => self.hand_by_engine().max(self.carried),
        };
        let hands = rules.length().unwrap_or(MAX_HANDS);
        start.check_carried(rules)?;
        match (start.leader, rules.target()) {
            _ if start == Start::default() => Ok(start),
            _ if !rules.is_match() => {
                bail!("`leader` and `scores` are for a match, but there is no `target` or `length`")
            }
            _ if start.hand_number == 0 => {
                bail!("`hand_number` is 0, but a first hand has no `leader` or `scores`")
            }
            _ if start.hand_number >= hands => {
                bail!(
                    "`hand_number` is {}, but the hands are 0 to {}",
                    start.hand_number,
                    hands - 1
                )
            }
            (Some(_), _) if start.carried > 0 => {
                bail!(
                    "a hand that is `carried` into is led as the first was, so it has no `leader`"
                )
            }
            (None, _) if !rules.six_love && start.carried == 0 => {
                bail!("a later hand of a match needs a `leader` beside its `scores`")
            }
            (Some(seat), _) if seat >= rules.players() => {
                bail!("`leader` is {seat}, but the seats are 0 to {}", rules.players() - 1)
            }
            (_, Some(target)) if start.scores.iter().any(|&score| score >= target) => {
                bail!("`scores` has already reached the target of {target}")
            }
            _ if start.scores.iter().any(|&score| score > MAX_SCORE) => {
                bail!("`scores` has more points than any game can give")
            }
            _ => Ok(start),
        }
    }

    /// The earliest that a later hand can be: with trains, the first whose engine isn't in the deal.
    fn hand_by_engine(&self) -> u32 {
        let is_dealt = |engine: Tile| {
            self.hands.iter().chain([&self.boneyard]).any(|pile| pile.contains(&engine.domino()))
        };
        let mut hands = 1..=1 + u32::from(self.rules.set);
        hands.find(|&hand| !self.rules.starting_double(hand).is_some_and(is_dealt)).unwrap_or(1)
    }

    fn check_result(&self, table: &mut Table) -> Result<()> {
        if self.winner.is_none() && self.points.is_none() {
            return Ok(());
        }
        table.skip_to_play();
        let position = table.state();
        let Some(outcome) = position.outcome() else {
            bail!(
                "has a result, but the hand isn't over after move {}: seat {} can play {}",
                self.transcript.moves.len(),
                position.seat(),
                position.playable()
            );
        };
        let mut faults = Vec::new();
        let winner = outcome.winner.map(|side| side as i64);
        if let Some(claimed) = self.winner.filter(|&claimed| claimed != winner) {
            let truth =
                winner.map_or("the hand is a tie".into(), |side| format!("side {side} won"));
            faults.push(format!("`winner` is {}, but {truth}", serde_json::Value::from(claimed)));
        }
        let points = outcome.points_since(&table.start().scores).map(i64::from);
        let points = &points[..self.rules.sides()];
        if let Some(claimed) = self.points.as_ref().filter(|&claimed| claimed != points) {
            let claimed = excerpt(&format!("{claimed:?}"));
            faults.push(format!("`points` is {claimed}, but the sides scored {points:?}"));
        }
        if !faults.is_empty() {
            bail!("after move {}: {}", self.transcript.moves.len(), faults.join("; "));
        }
        Ok(())
    }
}

/// Its place in its input, such as `line 3`.
impl std::fmt::Display for Record {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.place.fmt(f)
    }
}
