//! `games.csv` and `games.jsonl`, which grow as a run goes.

use std::fs::{File, OpenOptions};
use std::io::{BufWriter, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::disk::write_failed;
use super::{GAMES, RECORDS, Settings};
use crate::engine::GameLog;
use crate::error::Result;
use crate::text::spreadsheet::{as_text, to_csv};
use crate::tournament::Plan;

pub(super) const COLUMNS: &str = "round,game,strategy,opponent,seats,leader,result,points,opponent_points,hands,blocked,tiles,forfeit\n";

pub(super) const RESULTS: [&str; 3] = ["loss", "tie", "win"];
pub(super) const FORFEITS: [&str; 4] = ["", "strategy", "opponent", "both"];

/// The names of the logs that a run keeps, in the order of [`Logs::files`].
pub(super) fn names(settings: &Settings) -> [Option<&'static str>; 2] {
    [settings.per_game.then_some(GAMES), settings.record.then_some(RECORDS)]
}

/// The round that a line of either log belongs to; `None` for the header.
pub(super) fn round_of(line: &str) -> Option<u64> {
    let from_round = if line.starts_with('{') { line.split_once("\"round\":")?.1 } else { line };
    from_round.split(',').next()?.parse().ok()
}

/// The start of a log.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub bytes: u64,
    /// Their CRC-32.
    pub checksum: u32,
}

pub(super) struct Logs {
    pub files: [Option<Log>; 2],
    label_cells: Vec<Vec<String>>,
}

impl Logs {
    /// Opens the logs that `settings` ask for, dropping whatever was written after what is `kept`.
    pub fn open(folder: &Path, settings: &Settings, kept: [Extent; 2]) -> Result<Self> {
        let open = |log: usize| {
            names(settings)[log].map(|name| Log::open(folder.join(name), kept[log])).transpose()
        };
        let mut files = [open(0)?, open(1)?];
        if let (Some(games), 0) = (&mut files[0], kept[0].bytes) {
            games.append(COLUMNS.as_bytes())?;
        }
        let label_cells = if settings.per_game { label_cells(&settings.plan) } else { Vec::new() };
        Ok(Self { files, label_cells })
    }

    pub fn append(&mut self, plan: &Plan, games: &[GameLog]) -> Result<()> {
        let [rows, records] = &mut self.files;
        if let Some(rows) = rows {
            rows.append(&rows_of(plan, &self.label_cells, games))?;
        }
        if let Some(records) = records {
            games.iter().try_for_each(|game| records.append(game.records.as_bytes()))?;
        }
        Ok(())
    }

    /// Gets everything to the disk, and returns how far each log reaches.
    pub fn sync(&mut self) -> Result<[Extent; 2]> {
        let [games, records] =
            self.files.each_mut().map(|log| log.as_mut().map_or(Ok(Extent::default()), Log::sync));
        Ok([games?, records?])
    }
}

pub(super) struct Log {
    path: PathBuf,
    file: BufWriter<File>,
    checksum: crc32fast::Hasher,
}

impl Log {
    fn open(path: PathBuf, Extent { bytes, checksum }: Extent) -> Result<Self> {
        let open = || {
            let mut file =
                OpenOptions::new().create(true).truncate(false).write(true).open(&path)?;
            file.set_len(bytes)?;
            file.seek(SeekFrom::Start(bytes))?;
            Ok(BufWriter::with_capacity(1 << 16, file))
        };
        let file = open().map_err(|error| write_failed(&path, error))?;
        Ok(Self { path, file, checksum: crc32fast::Hasher::new_with_initial(checksum) })
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.checksum.update(bytes);
        self.file.write_all(bytes).map_err(|error| write_failed(&self.path, error))
    }

    fn sync(&mut self) -> Result<Extent> {
        let synced = self.file.flush().and_then(|()| self.file.get_ref().sync_data());
        synced
            .and_then(|()| self.file.stream_position())
            .map(|bytes| Extent { bytes, checksum: self.checksum.clone().finalize() })
            .map_err(|error| write_failed(&self.path, error))
    }
}

/// The members of a group that get a row for each game: the first of a pairing, or all at one table.
pub(super) fn members_with_rows(plan: &Plan) -> Range<usize> {
    0..if plan.shares_a_table() { plan.members() } else { 1 }
}

/// By group, the `strategy` and `opponent` cells as they may stand in a row.
pub(super) fn label_cells(plan: &Plan) -> Vec<Vec<String>> {
    let label = |entrant: usize| as_text(&plan.strategies[entrant].label);
    let cells = |group: &[usize], member: usize| {
        let opponent = if plan.shares_a_table() { String::new() } else { label(group[1]) };
        to_csv(&[], [[label(group[member]), opponent]]).replace('\n', "")
    };
    let of_group =
        |group: &Vec<usize>| members_with_rows(plan).map(|it| cells(group, it)).collect();
    plan.groups().iter().map(of_group).collect()
}

/// Only the labels can need quotes, and they have theirs. At one table, a row's opponent is all the others together.
fn rows_of(plan: &Plan, label_cells: &[Vec<String>], games: &[GameLog]) -> Vec<u8> {
    let (members, games_per_round) = (plan.members(), plan.games_per_round() as u64);
    let mut rows = Cells(Vec::with_capacity(80 * games.len()));
    for log @ GameLog { round, game, seating, result, forfeits, .. } in games {
        for (own, labels) in label_cells[(game / games_per_round) as usize].iter().enumerate() {
            let others = || (0..members).filter(|&other| other != own);
            let half_points = match result.winner() {
                Some(side) => 2 * usize::from(seating.member(side) == own),
                None => usize::from(!forfeits[own] || others().all(|other| forfeits[other])),
            };
            let forfeit =
                usize::from(forfeits[own]) + 2 * usize::from(others().any(|it| forfeits[it]));
            rows.numbers([*round, *game]).text(labels).digits(seating.seats_of(own, &plan.rules));
            rows.numbers([result.leader]).text(RESULTS[half_points]);
            rows.numbers([log.points(own), others().map(|other| log.points(other)).sum()]);
            rows.numbers([result.hands, result.blocked_hands, result.tiles])
                .text(FORFEITS[forfeit]);
            rows.end_with(b'\n');
        }
    }
    rows.0
}

/// Cells that need no quotes, each followed by a comma.
struct Cells(Vec<u8>);

impl Cells {
    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self.0.push(b',');
        self
    }

    #[inline(always)]
    fn numbers<const N: usize>(&mut self, numbers: [impl itoa::Integer; N]) -> &mut Self {
        numbers.into_iter().fold(self, |cells, it| cells.text(itoa::Buffer::new().format(it)))
    }

    /// One cell, with spaces between.
    #[inline(always)]
    fn digits(&mut self, digits: impl Iterator<Item = usize>) {
        digits.for_each(|digit| self.0.extend([b'0' + digit as u8, b' ']));
        self.end_with(b',');
    }

    /// Replaces the latest separator.
    #[inline(always)]
    fn end_with(&mut self, separator: u8) {
        self.0.pop();
        self.0.push(separator);
    }
}
