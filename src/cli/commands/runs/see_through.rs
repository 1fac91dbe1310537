//! Seeing a run through: playing it with a progress bar, and saying what came of it.

use std::path::Path;
use std::time::Instant;

use super::options::RunArgs;
use crate::cli::exit::Exit;
use crate::cli::options::Seed;
use crate::cli::output::{complain, print_lines, program, tell, wrote};
use crate::cli::progress::{Meter, OPEN_ENDED, WITH_TIME_LEFT};
use crate::cli::show::text::wrap;
use crate::cli::show::{notes, tables};
use crate::error::Result;
use crate::text::{counted, grouped, printable};
use crate::{Comparison, ErrorKind, Run, Summary, Tournament};

impl RunArgs {
    /// Plays `tournament`, with so many `games` a pairing if they are given.
    pub fn see_through(
        &self,
        tournament: Tournament,
        games: Option<u64>,
        earlier: Option<&Summary>,
    ) -> Result<Exit> {
        let (mut run, folder) =
            self.start(games.into_iter().fold(tournament, Tournament::games), earlier)?;
        let (began, before) = (Instant::now(), run.summary());
        if self.seed == Some(Seed::Random) && earlier.is_none() && before.shard().is_some() {
            tell(format_args!("Give the other shards --seed {}.", before.seed()));
        }
        if games.is_some_and(|asked| asked != before.games()) {
            tell(format_args!(
                "Rounded up to {}, to share the seats evenly.",
                notes::games_each(&before, before.games())
            ));
        }
        let played = self.play(&mut run, &before);
        let summary = run.summary();
        let speed = format!(
            "Played {} games in {:.2} s on {}{}.",
            grouped(summary.games_played() - before.games_played()),
            began.elapsed().as_secs_f64(),
            counted(self.threads.count() as u64, "thread"),
            self.engine_note(&run),
        );
        if !played.as_ref().is_err_and(|error| error.kind() == ErrorKind::Io) {
            let printed = self.print(&summary, &speed, &folder);
            // A closed pipe must not hide that a run stopped early.
            if summary.is_complete() && played.is_ok() {
                return printed.map(|()| Exit::Done);
            }
        }
        played.as_ref().err().into_iter().for_each(complain);
        self.tell_how_to_resume(&folder, |program, more| Ok(summary.command(program, more)))?;
        Ok(if played.is_ok() { Exit::Interrupted } else { Exit::Failed })
    }

    /// The engine changes no result, so it is named only if it was chosen, or an option slowed it.
    fn engine_note(&self, run: &Run) -> String {
        let engine = run.engine();
        let matters = self.kernel.is_some() || engine.ends_with("keeps no records");
        if matters { format!(": {engine}") } else { String::new() }
    }

    fn play(&self, run: &mut Run, before: &Summary) -> Result<(), crate::Error> {
        let template = if before.comparison().is_some() { OPEN_ENDED } else { WITH_TIME_LEFT };
        let mut meter =
            Meter::new(template, before.games_played(), run.games_planned(), self.quiet);
        run.play(|update| {
            update
                .new_forfeits()
                .iter()
                .for_each(|forfeit| meter.tell(&format!("forfeit: {forfeit}")));
            meter.show(update.games_played(), || {
                update.comparison().as_ref().map_or("games".into(), evidence)
            });
        })
    }

    fn print(&self, summary: &Summary, speed: &str, folder: &Path) -> Result<()> {
        let mut lines = Vec::new();
        if self.quiet || self.csv {
            notes::cautions(summary).iter().for_each(tell);
        } else {
            lines.extend(tables::summary(summary).into_iter().chain(wrap(speed, 2)));
        }
        lines.push(wrote(folder));
        if let Some(comparison) = summary.comparison() {
            lines.extend(
                lead(&comparison).filter(|_| !self.quiet).iter().flat_map(|lead| wrap(lead, 2)),
            );
            lines.push(printable(&comparison.sentence));
        }
        if self.csv {
            lines.iter().for_each(tell);
            return print_lines(summary.standings_csv().lines());
        }
        print_lines(lines)
    }

    /// `command` makes the line of shell, from the program's name and more options.
    pub fn tell_how_to_resume(
        &self,
        folder: &Path,
        command: impl Fn(&str, &[&str]) -> Result<String>,
    ) -> Result<()> {
        let threads = self.threads.as_typed();
        let out = format!("--out={}", folder.display());
        let more: Vec<&str> = threads.as_deref().into_iter().chain([&*out, "--resume"]).collect();
        tell(format_args!("Stopped early. To go on:\n{}", command(program(), &more)?));
        Ok(())
    }
}

/// How near the test is to a verdict.
fn evidence(Comparison { log_likelihood_ratio, threshold, .. }: &Comparison) -> String {
    format!("log-likelihood ratio {log_likelihood_ratio:+.2} (needs ±{threshold:.2} at a look)")
}

fn lead(comparison: &Comparison) -> Option<String> {
    let lead = match (comparison.lead?.value, comparison.lead?.elo_text()) {
        (f64::INFINITY, _) => "no finite Elo, since it won every game".to_owned(),
        (f64::NEG_INFINITY, _) => "no finite Elo, since it lost every game".to_owned(),
        (_, [value, interval]) => format!("{value} Elo ({interval})"),
    };
    Some(format!(
        "Lead of {}: {lead}; {}.",
        printable(&comparison.challenger),
        evidence(comparison)
    ))
}
