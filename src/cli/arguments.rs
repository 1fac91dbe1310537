//! The command line, put into the form that clap can read.

use std::ffi::{OsStr, OsString};

use clap::Parser;
use clap::error::ErrorKind;

use crate::cli::commands::Cli;
use crate::cli::output::PROGRAM;
use crate::error::{Result, bail};
use crate::text::keyword;
use crate::{Entrant, Fact};

pub(crate) fn parse(mut arguments: Vec<OsString>) -> Result<Cli> {
    if let Some(program) = arguments.first() {
        PROGRAM.get_or_init(|| program.display().to_string());
    }
    if arguments.iter().skip(1).find(|word| *word != "help").is_some_and(|word| word == "play") {
        bail!("`play` is an option, not a command; for a game, run `boneyard --play`");
    }
    default_to_tournament(&mut arguments);
    let bots = bot_names(&arguments);
    for option in ["--by", "--vary"] {
        end_lists(&mut arguments, option, |words| {
            words.iter().position(|word| names_a_player(&word.to_string_lossy(), &bots))
        });
    }
    if Cli::try_parse_from(&arguments)
        .is_err_and(|it| it.kind() == ErrorKind::MissingRequiredArgument)
        && arguments.get(1).is_some_and(|command| command == "explain")
    {
        // Its list is a strategy like its opponents, so only its place tells it from them.
        end_lists(&mut arguments, "--against", |words| words.len().checked_sub(1));
    }
    Ok(Cli::parse_from(arguments))
}

/// With no command and no `--play`, the arguments are a tournament's.
fn default_to_tournament(arguments: &mut Vec<OsString>) {
    let is_any = |word: &OsString, flags: &[&str]| {
        flags.iter().any(|&flag| word.to_string_lossy().split('=').next() == Some(flag))
    };
    let has_command =
        |first: &OsString| !is_option(first) || is_any(first, &["--help", "-h", "--version", "-V"]);
    let is_for_play =
        arguments.iter().any(|word| is_any(word, &["--play", "--opponent", "--plain"]));
    if !arguments.is_empty() && !arguments.get(1).is_some_and(has_command) && !is_for_play {
        arguments.insert(1, "tournament".into());
    }
}

/// Clap gives an `option` with many values every word up to the next option. This gives it only its
/// first and so many more as `count` finds among the others, by writing each as `--option=value`.
fn end_lists(
    arguments: &mut Vec<OsString>,
    option: &str,
    count: impl Fn(&[OsString]) -> Option<usize>,
) {
    let options = arguments.iter().take_while(|word| *word != "--").count();
    for at in (0..options).rev() {
        let words = arguments[at + 1..].iter().take_while(|word| !is_option(word)).count();
        if arguments[at] == option
            && words > 1
            && let Some(more) = count(&arguments[at + 2..=at + words])
        {
            arguments.remove(at);
            for value in &mut arguments[at..=at + more] {
                *value = [option.as_ref(), &**value].join(OsStr::new("="));
            }
        }
    }
}

fn is_option(word: &OsStr) -> bool {
    word.to_string_lossy().starts_with('-')
}

fn bot_names(arguments: &[OsString]) -> Vec<String> {
    let name = |pair: &[OsString]| {
        let word = pair[1].to_str()?;
        let bot = if pair[0] == "--bot" { word } else { word.strip_prefix("--bot=")? };
        Some(bot.split_once('=')?.0.trim().to_owned())
    };
    arguments.windows(2).filter_map(name).collect()
}

/// Goes by the spelling alone, since to build a player may use up standard input.
fn names_a_player(word: &str, bots: &[String]) -> bool {
    let is_bot = |part: &str| bots.iter().any(|bot| bot == part.trim());
    let is_strategy = |part: &str| {
        let name = keyword(part);
        name == "priority"
            || name.ends_with(".strategy")
            || Entrant::catalogue().iter().any(|it| it.name == name)
    };
    word.parse::<Fact>().is_err()
        && (is_bot(word)
            || word.split(['+', '(', ')']).any(is_bot)
            || word.split(['+', '(', ')', '=', ':']).any(is_strategy))
}
