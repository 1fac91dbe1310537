//! What `tournament` and `compare` share: their options, and seeing a run through to its folder.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use clap::ValueEnum;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Exit;
use super::lineup::{BotArgs, Lineup};
use super::options::{RulesArgs, Seed, ThreadsArg};
use super::output::{complain, print_lines, tell};
use super::progress::{Meter, OPEN_ENDED, WITH_TIME_LEFT};
use crate::arena::{Arena, Format, Kernel, OnFault, Plan, Progress, Results, Setup, Stop};
use crate::error::{Result, refuse};
use crate::report::{terminal, verdict};
use crate::store::{Folder, MANIFEST, Manifest, Run, Settings};
use crate::strategy::Entrant;
use crate::text::{counted, grouped, printable};

#[derive(clap::Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    rules: RulesArgs,
    /// Fixes every deal and random choice; `random` picks one and records it [default: 0]
    #[arg(long, value_name = "N|random")]
    seed: Option<Seed>,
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
    threads: ThreadsArg,
    /// The engine to use; no result depends on it
    #[arg(long, ignore_case = true, default_value = "auto")]
    kernel: KernelChoice,
    /// Go on with the run in --out, or extend it to more games
    #[arg(long, requires = "out", conflicts_with = "force")]
    resume: bool,
    /// Replace a run that is already in --out
    #[arg(long)]
    force: bool,
    /// Print no progress and no tables
    #[arg(long, short)]
    quiet: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FaultChoice {
    /// Stop the run, which can be resumed
    Stop,
    /// Lose that game, and restart the bot
    Forfeit,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum KernelChoice {
    /// The vector kernel wherever it covers the pairing
    Auto,
    /// One game at a time
    Scalar,
}

impl RunArgs {
    /// Whether there is a run to resume.
    pub fn resumes(&self) -> bool {
        self.resume && self.out.as_ref().is_some_and(|out| out.join(MANIFEST).exists())
    }

    /// Runs `names`, once `shape` has set what is particular to the command.
    ///
    /// A resumed run that names nobody takes from its folder every setting that isn't given again.
    pub fn play(
        &self,
        names: &[String],
        shape: impl FnOnce(&mut Plan, &[Entrant]) -> Result<()>,
    ) -> Result<Exit> {
        let earlier =
            self.out.as_deref().filter(|_| self.resumes()).map(Manifest::read).transpose()?;
        let inherited = earlier
            .as_ref()
            .map(|manifest| &manifest.settings)
            .filter(|_| names.is_empty() && self.bots.bots.is_empty());
        let mut settings = self.settings(inherited, earlier.as_ref())?;
        let mut lineup = self.bots.lineup(names, &settings.plan.rules)?;
        if let Some(inherited) = inherited {
            lineup.entrants = restore_entrants(inherited, &settings.plan)?;
        }
        shape(&mut settings.plan, &lineup.entrants)?;

        let (asked, setup) = (settings.plan.games, self.setup(&settings)?);
        let arena = Arena::new(settings.plan, lineup.entrants.clone(), setup)?;
        settings.plan = arena.plan().clone();
        if settings.plan.games != asked {
            let (games, each) =
                (counted(settings.plan.games, "game"), settings.plan.games_per_round());
            tell(format_args!("Rounded up to {games} a pairing, since a round is {each} games."));
        }
        let (run, progress) = self.open_folder(settings.clone(), earlier.as_ref())?;
        self.see_through(&arena, lineup, &settings, run, progress)
    }

    fn settings(
        &self,
        inherited: Option<&Settings>,
        earlier: Option<&Manifest>,
    ) -> Result<Settings> {
        let mut plan = inherited
            .map_or_else(|| Plan::new(Default::default()), |settings| settings.plan.clone());
        plan.rules = self.rules.resolve_over(plan.rules)?;
        plan.unpaired |= self.unpaired;
        plan.seed = match (self.seed, earlier) {
            (Some(Seed::Random), Some(earlier)) => earlier.settings.plan.seed,
            (seed, _) => seed.map_or(plan.seed, Seed::pick),
        };
        let timeout = self.bots.bot_timeout.map(|seconds| format!("--bot-timeout={seconds}"));
        let forfeit =
            (self.on_fault == Some(FaultChoice::Forfeit)).then(|| "--on-fault=forfeit".to_owned());
        Ok(Settings {
            plan,
            per_game: self.per_game || inherited.is_some_and(|settings| settings.per_game),
            record: self.record || inherited.is_some_and(|settings| settings.record),
            fault_options: timeout.into_iter().chain(forfeit).collect(),
        })
    }

    fn setup(&self, settings: &Settings) -> Result<Setup> {
        let setup = Setup {
            threads: self.threads.count(),
            kernel: if self.kernel == KernelChoice::Scalar {
                Kernel::Scalar
            } else {
                Kernel::default()
            },
            on_fault: if self.on_fault == Some(FaultChoice::Forfeit) {
                OnFault::Forfeit
            } else {
                OnFault::Stop
            },
            logs_games: settings.per_game,
            logs_records: settings.record,
            interrupt: Arc::default(),
        };
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&setup.interrupt))?;
        }
        Ok(setup)
    }

    fn open_folder(
        &self,
        settings: Settings,
        earlier: Option<&Manifest>,
    ) -> Result<(Run, Progress)> {
        let folder = self.out.as_deref().map_or_else(Folder::claim_new, Folder::claim)?;
        if let Some(earlier) = earlier {
            return Run::resume(folder, earlier, settings);
        }
        folder.make_way(self.force)?;
        if self.resume {
            tell(format_args!(
                "{} holds no run yet, so this one starts from the beginning.",
                folder.path().display()
            ));
        }
        Run::start(folder, settings)
    }

    fn see_through(
        &self,
        arena: &Arc<Arena>,
        lineup: Lineup,
        settings: &Settings,
        mut run: Run,
        mut progress: Progress,
    ) -> Result<Exit> {
        let plan = arena.plan();
        let (began, games_before) = (Instant::now(), progress.games(plan));
        let mut stop = self.play_with_meter(arena, &mut run, &mut progress);
        let (seconds, games) = (began.elapsed().as_secs_f64(), progress.games(plan) - games_before);
        drop(lineup);

        if !run.is_broken() {
            match publish(&mut run, &progress) {
                Err(error) => stop = Err(error),
                Ok((manifest, results)) => {
                    let (kernel, threads) =
                        (arena.kernel_in_words(), counted(self.threads.count() as u64, "thread"));
                    let speed = format!(
                        "Played {} games in {seconds:.2} s on {threads}: {kernel}.",
                        grouped(games)
                    );
                    let printed = self.print(&run, &manifest, &results, &progress, &speed);
                    // A closed pipe must not hide that the run stopped early.
                    printed.or_else(|error| {
                        if stop == Ok(Stop::Complete) { Err(error) } else { Ok(()) }
                    })?;
                }
            }
        }
        let exit = match stop {
            Ok(Stop::Complete) => return Ok(Exit::Done),
            Ok(Stop::Interrupted) => Exit::Interrupted,
            Err(error) => {
                complain(&error);
                Exit::Failed
            }
        };
        let command = settings.command(&["--out", &run.path().to_string_lossy(), "--resume"]);
        tell(format_args!("Stopped early. To go on:\n{command}"));
        Ok(exit)
    }

    fn play_with_meter(
        &self,
        arena: &Arc<Arena>,
        run: &mut Run,
        progress: &mut Progress,
    ) -> Result<Stop> {
        let plan = arena.plan();
        let template = if plan.comparison().is_some() { OPEN_ENDED } else { WITH_TIME_LEFT };
        let all_games = plan.fixtures() * plan.games_per_round() as u64;
        let mut meter = Meter::new(template, progress.games(plan), all_games, self.quiet);
        arena.run(progress, |progress, harvest| {
            harvest.faults.iter().for_each(|fault| meter.tell(&format!("forfeit: {fault}")));
            meter.show(progress.games(plan), || match plan.comparison() {
                Some(comparison) => verdict::evidence(comparison, plan, progress),
                None => "games".to_owned(),
            });
            run.append(progress, &harvest.games)
        })
    }

    fn print(
        &self,
        run: &Run,
        manifest: &Manifest,
        results: &Results,
        progress: &Progress,
        speed: &str,
    ) -> Result<()> {
        let plan = &manifest.settings.plan;
        let mut lines = Vec::new();
        if !self.quiet {
            lines.extend(terminal::summary(manifest, results));
            lines.extend(terminal::wrap(speed, 2));
        }
        lines.push(wrote(run));
        if let Format::Compare(comparison) = &plan.format {
            lines.extend(
                verdict::figures(comparison, plan, progress, results)
                    .into_iter()
                    .filter(|_| !self.quiet),
            );
            lines.push(printable(&verdict::sentence(comparison, plan, progress)));
        }
        print_lines(lines)
    }
}

fn restore_entrants(inherited: &Settings, plan: &Plan) -> Result<Vec<Entrant>> {
    if plan.strategies.iter().any(|spec| spec.command.is_some()) {
        let command = inherited.command(&[]);
        refuse!(
            "that run has bots, and a command found in a file is never run; name them again, as in:\n{command}"
        );
    }
    let mut entrants = plan
        .strategies
        .iter()
        .map(|spec| Entrant::restore(spec, &plan.rules))
        .collect::<Result<Vec<_>>>()?;
    entrants.swap(0, plan.featured().unwrap_or(0));
    Ok(entrants)
}

/// Writes every summary file of a run.
pub(super) fn publish(run: &mut Run, progress: &Progress) -> Result<(Manifest, Results)> {
    run.summarise(progress)
}

pub(super) fn wrote(run: &Run) -> String {
    printable(&format!("Wrote {}", run.path().display()))
}
