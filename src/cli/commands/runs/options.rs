//! The options that `tournament`, `compare` and `sweep` share, and the run that they ask for.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::cli::entrants::BotArgs;
use crate::cli::interrupt::catch_interrupt;
use crate::cli::options::{RulesArgs, Seed, ThreadsArg};
use crate::cli::output::tell;
use crate::error::Result;
use crate::store::unwritable;
use crate::{Entrant, IfExists, Rules, Run, Summary, Tournament};

#[derive(clap::Args)]
pub(crate) struct RunArgs {
    #[command(flatten)]
    pub rules: RulesArgs,
    /// Fixes every deal and random choice; `random` picks one and records it [default: 0]
    #[arg(long, value_name = "N|random")]
    pub seed: Option<Seed>,
    /// The folder to write [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Give every game its own deal, so that a bot can't remember one
    #[arg(long)]
    unpaired: bool,
    /// Also write games.csv, with a row for each game
    #[arg(long)]
    per_game: bool,
    /// Also write games.jsonl, with a record of each hand
    #[arg(long)]
    record: bool,
    #[command(flatten)]
    pub bots: BotArgs,
    /// What a bot's fault does [default: stop]
    #[arg(long, ignore_case = true)]
    on_fault: Option<FaultChoice>,
    #[command(flatten)]
    pub threads: ThreadsArg,
    /// The engine: auto, scalar, or the vector kernel on avx-512, avx2 or neon; the run then says which played
    #[arg(long, value_name = "NAME")]
    pub kernel: Option<String>,
    /// Go on with the run in --out, or extend it to more games
    #[arg(long, requires = "out", conflicts_with = "force")]
    resume: bool,
    /// Replace a run that is already in --out
    #[arg(long)]
    force: bool,
    /// Print no progress and no tables
    #[arg(long, short)]
    pub quiet: bool,
    /// Print only standings.csv, or a sweep's sweep.csv; the rest goes to standard error
    #[arg(long)]
    pub csv: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FaultChoice {
    /// Stop the run, which can be resumed
    Stop,
    /// Lose that game, and restart the bot
    Forfeit,
}

impl RunArgs {
    /// The folder that is being resumed, if it has this `manifest`.
    pub fn resumed(&self, manifest: &str) -> Option<&Path> {
        self.out.as_deref().filter(|out| self.resume && out.join(manifest).exists())
    }

    /// The run that is being resumed, if there is one.
    pub fn earlier(&self) -> Result<Option<Summary>> {
        self.resumed("run.json").map(Summary::load).transpose()
    }

    /// Whether a resumed run takes from its folder every setting that isn't given again.
    pub fn inherits(&self, names: &[String]) -> bool {
        names.is_empty() && self.bots.bots.is_empty()
    }

    /// The tournament of `names` and the bots, with whoever was named.
    pub fn tournament(
        &self,
        names: &[String],
        earlier: Option<&Summary>,
    ) -> Result<(Tournament, Vec<Entrant>)> {
        let inherited = earlier.filter(|_| self.inherits(names));
        let rules = self.rules.resolve_over(inherited.map(|it| *it.rules()).unwrap_or_default())?;
        let entered = self.enter(names, rules, inherited.and(self.out.as_deref()));
        match earlier {
            Some(earlier) if entered.is_err() && names_again(names, earlier) => {
                self.enter(&[], rules, self.out.as_deref())
            }
            _ => entered,
        }
    }

    /// The same by these `rules`, or else the tournament that is `inherited` from a folder.
    pub fn enter(
        &self,
        names: &[String],
        rules: Rules,
        inherited: Option<&Path>,
    ) -> Result<(Tournament, Vec<Entrant>)> {
        let entrants = self.bots.entrants(names, &rules)?;
        let tournament = match inherited {
            Some(folder) => Tournament::resume(folder)?.rules(rules),
            None => entrants.iter().cloned().fold(Tournament::new(rules), Tournament::entrant),
        };
        Ok((tournament, entrants))
    }

    /// Gives `tournament` these options, and tells which folder it is to write.
    pub fn apply(
        &self,
        mut tournament: Tournament,
        earlier: Option<&Summary>,
    ) -> Result<(Tournament, PathBuf)> {
        let seed = match (self.seed, earlier) {
            (Some(Seed::Random), Some(earlier)) => Some(earlier.seed()),
            (seed, _) => seed.map(Seed::pick),
        };
        tournament = seed.into_iter().fold(tournament, Tournament::seed);
        tournament = self.bots.bot_timeout.into_iter().fold(tournament, Tournament::bot_timeout);
        let forfeits = self.on_fault.map(|choice| choice == FaultChoice::Forfeit);
        tournament = forfeits.into_iter().fold(tournament, Tournament::forfeit_faults);
        for (is_set, set) in [
            (self.unpaired, Tournament::unpaired as fn(_) -> _),
            (self.per_game, Tournament::save_games),
            (self.record, Tournament::save_records),
        ] {
            tournament = if is_set { set(tournament) } else { tournament };
        }
        tournament = tournament.kernel(self.kernel.as_deref().unwrap_or("auto"))?;
        let interrupt = catch_interrupt()?;
        let if_exists = match (self.resume, self.force) {
            (true, _) => IfExists::Resume,
            (_, true) => IfExists::Replace,
            _ => IfExists::Refuse,
        };
        let folder = self.out.clone().map_or_else(next_free_folder, Ok)?;
        let tournament = tournament.threads(self.threads.count()).stop_on(interrupt);
        Ok((tournament.save_to(&folder, if_exists), folder))
    }

    /// Takes back the `folder` that was picked for a run which was then refused.
    pub fn give_back(&self, folder: &Path) {
        if self.out.is_none() {
            // These remove nothing but the empty folders that were just made.
            let _ = fs::remove_dir(folder).and_then(|()| fs::remove_dir(RESULTS));
        }
    }

    /// Starts `tournament` with these options, and tells which folder it writes.
    pub fn start(
        &self,
        tournament: Tournament,
        earlier: Option<&Summary>,
    ) -> Result<(Run, PathBuf)> {
        let (tournament, folder) = self.apply(tournament, earlier)?;
        let (run, place) =
            (tournament.start().inspect_err(|_| self.give_back(&folder))?, folder.display());
        if self.resume && earlier.is_none() {
            tell(format_args!("{place} holds no run yet, so this one starts from the beginning."));
        }
        if run.is_unlocked() {
            tell(format_args!(
                "{place} is on a file system without locks: start no other run in it."
            ));
        }
        Ok((run, folder))
    }
}

const RESULTS: &str = "results";

/// Makes the first free one of `results/run-001`, `results/run-002` and so on.
fn next_free_folder() -> Result<PathBuf> {
    for number in 1_u64.. {
        let path = Path::new(RESULTS).join(format!("run-{number:03}"));
        match fs::create_dir_all(RESULTS).map(|()| fs::create_dir(&path)) {
            Ok(Ok(())) => return Ok(path),
            Ok(Err(error)) if error.kind() == ErrorKind::AlreadyExists => {}
            Ok(Err(error)) | Err(error) => return Err(unwritable(&path, error)),
        }
    }
    unreachable!("some number is free")
}

/// Whether `names` are just the players of an `earlier` run. Its folder can stand in for one whose network can't be found now.
pub(super) fn names_again(names: &[String], earlier: &Summary) -> bool {
    let labels = earlier.results().standings.iter().map(|it| &it.strategy);
    !names.is_empty() && labels.collect::<BTreeSet<_>>() == names.iter().collect()
}
