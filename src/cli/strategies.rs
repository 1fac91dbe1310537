use super::Exit;
use super::output::print_lines;
use crate::error::Result;
use crate::strategy::CATALOGUE;

pub(super) fn run() -> Result<Exit> {
    for listing in CATALOGUE {
        print_lines([format!("{:18}{}", listing.name, listing.summary)])?;
        let budgets = listing
            .budgets
            .iter()
            .map(|budget| (format!("{}={}", budget.key, budget.default), budget.meaning));
        print_lines(budgets.map(|(option, meaning)| format!("    {option:22}{meaning}")))?;
    }
    print_lines([
        "",
        "Options follow the name, as in pimc:samples=50 or weighted:pips=1,double=4.",
    ])?;
    Ok(Exit::Done)
}
