use crate::Rules;
use crate::cli::options::RulesArgs;
use crate::cli::output::print_lines;
use crate::cli::show::text::wrap;
use crate::error::Result;

/// List the presets, or print one rule set as a rules file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boneyard rules partners --rule target=100 > ours.toml")]
pub(super) struct Args {
    /// A preset or a rules file
    #[arg(value_name = "PRESET|FILE")]
    rules: Option<String>,
    /// Change one rule, such as hand=7
    #[arg(long, value_name = "KEY=VALUE")]
    rule: Vec<String>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    if args.rules.is_none() && args.rule.is_empty() {
        print_lines(Rules::presets().map(|(name, summary)| format!("{name:17}{summary}")))?;
    } else {
        let rules = RulesArgs { rules: args.rules.clone(), rule: args.rule.clone() }.resolve()?;
        let comments =
            rules.in_words().into_iter().flat_map(|sentence| wrap(&format!("  {sentence}"), 2));
        print_lines(comments.map(|line| format!("#{}", &line[1..])))?;
        print_lines(rules.to_toml().lines())?;
    }
    Ok(())
}
