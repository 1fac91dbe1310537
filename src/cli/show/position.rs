//! A position as the seat to move knows it, to be checked against a real table.

use super::text::{bracketed, shown, wrap};
use crate::text::counted;
use crate::{Action, View};

const INDENT: usize = 12;

/// Who led and who laid last, the ends, and each player's tiles and known lacks, as lines.
pub(crate) fn with_its_history(view: &View) -> Vec<String> {
    let mut plays = view.history().iter().filter_map(|event| match event.action() {
        Action::Play(play) => Some(format!("{}, {}", name(view, event.seat()), shown(play))),
        _ => None,
    });
    let first = plays.next();
    let last = plays.next_back().or(first.clone());
    let mut rows = vec![("Led".to_owned(), first.unwrap_or("nobody yet".into()))];
    rows.extend(last.map(|last| ("Laid last".into(), last)));
    in_words(view, rows)
}

/// The same for a table with no history.
pub(crate) fn as_it_lies(view: &View) -> Vec<String> {
    let mut rows = vec![("Table".to_owned(), counted(view.laid().len() as u64, "tile"))];
    rows.extend(view.engine().map(|engine| ("Engine".into(), bracketed(engine))));
    rows.extend(
        view.open_double().map(|train| ("To cover".into(), format!("the double on {train}"))),
    );
    if view.rules().is_match() || view.rules().scores_in_play() {
        let scores: Vec<String> = view.scores().iter().map(u32::to_string).collect();
        rows.push(("Score".into(), scores.join(" to ")));
    }
    if view.rules().is_match() && view.engine().is_none() {
        let lead = if view.is_lead_forced() { "forced by the rules" } else { "any tile" };
        rows.push(("Lead".into(), lead.into()));
    }
    rows.extend(view.end_total().map(|total| ("End total".into(), total.to_string())));
    in_words(view, rows)
}

fn in_words(view: &View, mut rows: Vec<(String, String)>) -> Vec<String> {
    let rules = view.rules();
    let end = |(end, number)| {
        format!("{end} {number}{}", if view.is_marked(end) { " (marked)" } else { "" })
    };
    let ends: Vec<String> = view.ends().map(end).collect();
    match rules.has_tree() {
        true => rows.extend(super::tree::ends_in_words(view)),
        false => rows.extend((!ends.is_empty()).then(|| ("Ends".into(), ends.join(", ")))),
    }
    for seat in (0..rules.players()).map(|turns| (view.seat() + turns) % rules.players()) {
        let mut facts = vec![counted(view.hand_size(seat) as u64, "tile")];
        facts.extend(rules.has_trains().then(|| format!("owns train{seat}")));
        let lacks = (0..=rules.highest_number()).filter(|&number| view.lacks(seat, number));
        let lacks: Vec<String> = lacks.map(|number| number.to_string()).collect();
        facts.extend((!lacks.is_empty()).then(|| format!("lacks {}", lacks.join(" "))));
        rows.push((name(view, seat), facts.join(", ")));
    }
    let boneyard = view.boneyard_size() as u64;
    rows.extend((boneyard > 0).then(|| ("Boneyard".into(), counted(boneyard, "tile"))));
    let row = |(label, value): (String, String)| format!("{:INDENT$}{value}", label + ":");
    rows.into_iter().flat_map(|it| wrap(&row(it), INDENT)).collect()
}

/// A seat by its place in the order of play, which needs no knowledge of who sits on which side.
fn name(view: &View, seat: usize) -> String {
    let players = view.rules().players();
    match (seat + players - view.seat()) % players {
        0 => "You".into(),
        _ if players == 2 => "Opponent".into(),
        1 => "Next".into(),
        2 if view.rules().sides() < players => "Partner".into(),
        turns if turns + 1 == players => "Previous".into(),
        turns => format!("You + {turns}"),
    }
}
