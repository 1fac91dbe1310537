use super::Exit;
use super::output::print_lines;
use crate::error::Result;
use crate::strategy::{CATALOGUE, FEATURES};

pub(super) fn run() -> Result<Exit> {
    let option = |written: &str, meaning: &str| format!("    {written:20}{meaning}");
    let mut lines = Vec::new();
    for listing in CATALOGUE {
        lines.push(format!("{:18}{}", listing.name, listing.summary));
        for budget in listing.budgets {
            let crowded = budget
                .crowded_default
                .map(|default| format!(" ({default} for 3-4 players, set <= 6)"));
            let meaning = budget.meaning.to_owned() + &crowded.unwrap_or_default();
            lines.push(option(&format!("{}={}", budget.key, budget.default), &meaning));
        }
        if listing.name == "weighted" {
            lines.push(option("file=FILE.toml", "weights from `boneyard tune`, or file=built-in"));
            lines.push(option("FEATURE=WEIGHT", "one weight; features are listed below"));
        }
    }
    lines.push(
        "\nOptions follow the name, as in pimc:samples=50 or weighted:pips=1,double=4.".to_owned(),
    );
    lines.push(
        "\nFeatures of a move, for weighted. Given any option, those not set weigh 0.".to_owned(),
    );
    lines.extend(FEATURES.iter().map(|feature| option(feature.name, feature.meaning)));
    print_lines(lines)?;
    Ok(Exit::Done)
}
