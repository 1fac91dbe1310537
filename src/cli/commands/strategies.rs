use crate::cli::output::print_lines;
use crate::cli::show::text::wrap;
use crate::error::Result;
use crate::{Entrant, TermInfo};

const FORMS: &str = "
Options follow the name, as in pimc:samples=50 or weighted:pips=1,double=4.
A label of your own goes in front, as in bold=weighted:double=3.
With teams, two different players make a side, as in weighted+random.

A priority list is a FILE.strategy, or is written inline:
    'priority:prefer double; least next-may-fit when next-hand-size <= 3'
Each line in turn keeps some of the moves, unless it would keep none. If several
are left, the heaviest tile is played.
    prefer CONDITION    Keeps the moves for which it is true.
    avoid CONDITION     Keeps those for which it is false.
    most NUMBER         Keeps those that tie for the most.
    least NUMBER        Keeps those that tie for the least.
    ... when CONDITION  Does so only if this holds. It takes table terms only.
Terms and numbers are joined by  * /  + -  < <= = != >= >  not  and  or  ( ).";

const MOVE_TERMS: &str = "
Move terms, which are also the features of weighted. Given any option, those not
set weigh 0. A tile is unseen if it is in another hand or in the boneyard.";

const TABLE_TERMS: &str = "\nTable terms, as they stand before the move.";

pub(super) fn run() -> Result<()> {
    let entry = |written: &str, meaning: &str| wrap(&format!("    {written:20}{meaning}"), 24);
    let mut lines = Vec::new();
    for strategy in Entrant::catalogue() {
        lines.push(format!("{:18}{}", strategy.name, strategy.summary));
        lines
            .extend(strategy.options.iter().flat_map(|(written, meaning)| entry(written, meaning)));
    }
    lines.push(FORMS.to_owned());
    for (heading, are_about_moves) in [(MOVE_TERMS, true), (TABLE_TERMS, false)] {
        lines.push(heading.to_owned());
        for TermInfo { name, meaning, is_about_move, is_yes_or_no, .. } in Entrant::terms() {
            if is_about_move == are_about_moves {
                let kind = if is_yes_or_no { " (yes or no)" } else { "" };
                lines.extend(entry(name, &format!("{meaning}{kind}")));
            }
        }
    }
    print_lines(lines)
}
