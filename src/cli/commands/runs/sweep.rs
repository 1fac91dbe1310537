use std::path::{Path, PathBuf};
use std::time::Instant;

use super::field::FieldArgs;
use super::options::{RunArgs, names_again};
use crate::cli::exit::Exit;
use crate::cli::options::{key_and_values, load_rules, thousands_note};
use crate::cli::output::{complain, print_lines, tell, wrote};
use crate::cli::progress::{Meter, WITH_TIME_LEFT};
use crate::cli::show::{notes, scores};
use crate::error::{Result, bail};
use crate::text::counted;
use crate::{ErrorKind, Rules, Summary, Sweep, SweepSummary, Tournament};

const EXAMPLES: &str = "\
Examples:
  boneyard sweep weighted blocker heaviest-first --vary hand=4..9
  boneyard sweep weighted weighted --vary target=50..200:50
  boneyard sweep weighted blocker --vary rules=block,draw,ours.toml
  boneyard sweep weighted random --one-table --vary players/hand=2/7,3/6,4/5
  boneyard sweep --vary players=2,3,4 --vary draw=one,none --out styles
  boneyard sweep --out styles --resume";

/// Play a tournament at every mix of some rule values
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    field: FieldArgs,
    /// A rule and its values, such as hand=5,7, target=50..200:50, rules=block,draw or players/hand=2/7,4/5; up to 256 mixes in all
    #[arg(long, value_name = "KEY=VALUES", num_args = 1.., required_unless_present = "resume")]
    vary: Vec<String>,
    #[command(flatten)]
    run: RunArgs,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let (sweep, folder) = set_up(args)?;
    let (began, mut meter) = (Instant::now(), None);
    let swept = sweep.clone().run(|update, played, planned| {
        let new = || Meter::new(WITH_TIME_LEFT, played, planned, args.run.quiet);
        let meter = meter.get_or_insert_with(new);
        update.new_forfeits().iter().for_each(|forfeit| meter.tell(&format!("forfeit: {forfeit}")));
        meter.show(played, || "games".into());
    });
    drop(meter);
    let (found, exit) = match swept {
        Ok(found) if found.is_complete() => {
            return print(args, &found, &folder, began).map(|()| Exit::Done);
        }
        Ok(found) => (Some(found), Exit::Interrupted),
        Err(fault) if matches!(fault.kind(), ErrorKind::Player | ErrorKind::Io) => {
            complain(&fault);
            let is_saved = fault.kind() == ErrorKind::Player;
            (is_saved.then(|| SweepSummary::load(&folder)).transpose()?, Exit::Failed)
        }
        Err(refusal) => {
            args.run.give_back(&folder);
            return Err(refusal);
        }
    };
    // A closed pipe must not hide that the sweep stopped early.
    let _ = found.map(|found| print(args, &found, &folder, began));
    args.run.tell_how_to_resume(&folder, |program, more| sweep.command(program, more))?;
    Ok(exit)
}

/// The sweep, and the folder that it writes.
fn set_up(Args { field, vary, run }: &Args) -> Result<(Sweep, PathBuf)> {
    let resumed = run.resumed("sweep.json");
    let earlier = resumed.filter(|out| holds_a_run(out)).map(SweepSummary::load).transpose()?;
    if resumed.is_none() && vary.is_empty() {
        bail!("--out holds no sweep to resume; to start one, give --vary");
    } else if earlier.is_none() && vary.is_empty() {
        bail!(
            "the sweep in --out stopped before it wrote down its players; give its whole command, with --resume"
        );
    }
    let first = earlier.as_ref().and_then(|earlier| earlier.runs().next());
    let names = field.names(run, earlier.is_some());
    // The first run stands for the sweep, but for the varied keys.
    let inherit = |out: &Path, (mix, first): &(String, &Summary)| {
        run.enter(&[], run.rules.base(*first.rules())?, Some(&out.join(mix)))
    };
    let entered = match resumed.zip(first.as_ref()) {
        Some((out, first)) if run.inherits(&names) => inherit(out, first)?,
        stored => match (run.enter(&names, rules_of_first_mix(run, vary)?, None), stored) {
            (Err(_), Some((out, first))) if names_again(&names, first.1) => inherit(out, first)?,
            (entered, _) => entered?,
        },
    };
    let tournament = field.arrange(run, entered)?;
    let tournament = field.games.into_iter().fold(tournament, Tournament::games);

    let varied = match &earlier {
        Some(earlier) if vary.is_empty() => earlier.varied().collect(),
        _ => vary.iter().map(|text| key_and_values(text)).collect::<Result<Vec<_>>>()?,
    };
    vary.iter().filter_map(|text| thousands_note(text)).for_each(tell);
    let changes = run.rules.changes()?;
    let (tournament, folder) = run.apply(tournament, first.map(|(_, first)| first))?;
    let sweep = changes
        .into_iter()
        .try_fold(Sweep::new(tournament), |it, (key, value)| it.rule(key, value));
    let sweep =
        sweep.and_then(|it| varied.iter().try_fold(it, |it, (key, values)| it.vary(key, values)));
    Ok((sweep.inspect_err(|_| run.give_back(&folder))?, folder))
}

/// Players are first built for these, since a network is refused by rules that it doesn't fit.
fn rules_of_first_mix(run: &RunArgs, vary: &[String]) -> Result<Rules> {
    let varied = vary.iter().filter_map(|it| it.split_once('='));
    let (sets, keys): (Vec<_>, Vec<_>) =
        varied.partition(|(key, _)| key.trim().eq_ignore_ascii_case("rules"));
    // Each is loaded for any note about it. A pipe is left for the sweep to read.
    let load = |name: &str| match Path::new(name).is_file() {
        true => load_rules(name).ok(),
        false => Rules::preset(name).ok(),
    };
    let sets: Vec<_> =
        sets.iter().flat_map(|it| it.1.split(',')).map(str::trim).map(load).collect();
    let base = match sets.first() {
        Some(_) if run.rules.rules.is_some() => {
            bail!("the rules are both set and varied; leave out --rules")
        }
        Some(first) => first.unwrap_or_default(),
        None => run.rules.base(Rules::default())?,
    };
    let firsts = keys.into_iter().flat_map(|(keys, values)| {
        keys.split('/').zip(values.split([',', '.']).next().unwrap_or_default().split('/'))
    });
    // The sweep itself says what is wrong with a mix.
    Ok(base.with(run.rules.changes()?.into_iter().chain(firsts)).unwrap_or(base))
}

/// Whether a sweep got as far as the run folder of some mix, such as `hand=5`.
fn holds_a_run(folder: &Path) -> bool {
    folder.read_dir().into_iter().flatten().flatten().any(|entry| {
        entry.file_name().to_string_lossy().contains('=') && entry.path().join("run.json").exists()
    })
}

fn print(args: &Args, found: &SweepSummary, folder: &Path, began: Instant) -> Result<()> {
    found.runs().filter_map(|(_, run)| run.rules().deal_note()).for_each(tell);
    if args.run.csv || args.run.quiet {
        scores::sweep_cautions(found).iter().for_each(tell);
        if !args.run.csv {
            return print_lines([wrote(folder)]);
        }
        tell(wrote(folder));
        return print_lines(found.to_csv().lines());
    }
    let games = counted(found.runs().map(|(_, run)| run.games_played()).sum(), "game");
    let time =
        format!("The sweep holds {games}; this took {:.2} s.", began.elapsed().as_secs_f64());
    let notes = [notes::changing_networks(found), scores::sweep_cautions(found)].concat();
    print_lines([scores::sweep(found), notes, vec![time, wrote(folder)]].concat())
}
