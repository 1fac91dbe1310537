//! A recorded hand, told move by move with every tile visible.

use console::style;

use super::text::{bracketed, open_ends, shown, wrap};
use super::{layout_in_words, names};
use crate::text::{counted, taken_back};
use crate::{Action, Ending, HandResult, Position, Record, Rules, View};

const LONGEST_NAME: usize = 40;

/// The deal, the moves that led to `position`, and how things then stand, as lines.
pub(crate) fn commentary(record: &Record, position: &Position) -> Vec<String> {
    let mut heading = format!("{record}: {}", position.rules().title());
    for (name, number) in [("round", record.round()), ("game", record.game())] {
        heading.extend(number.map(|number| format!(", {name} {number}")));
    }
    heading.extend(taken_back(record.taken_back()));
    let (mut lines, mut before) = (vec![style(heading).bold().to_string()], position.rewind(0));
    let paragraphs = |texts: Vec<String>| texts.into_iter().flat_map(|text| wrap(&text, 4));
    lines.extend(paragraphs(deal(record, &before)));
    lines.push(String::new());

    for (number, event) in (1..).zip(position.history()) {
        let after = position.rewind(number);
        let mut remarks: Vec<String> = after
            .bonuses()
            .iter()
            .map(|bonus| format!("seat {} scores {bonus}", bonus.seat))
            .collect();
        let told = match event.action() {
            Action::Play(play) if position.rules().has_trains() => format!("plays {}", shown(play)),
            Action::Play(play) => {
                let count = match (public(&after).end_total(), public(&before).points_for(play)) {
                    (None, _) => String::new(),
                    (Some(total), 0) => format!("; total {total}"),
                    (_, points) => format!("; scores {points}"),
                };
                format!("plays {:14}{}{count}", shown(play), open_ends(&public(&after)))
            }
            Action::Draw => format!("draws {}", bracketed(before.boneyard()[0])),
            _ => "passes".to_owned(),
        };
        remarks.extend(changed_marks(&public(&before), &public(&after)));
        let told =
            if remarks.is_empty() { told } else { format!("{told}  ({})", remarks.join("; ")) };
        lines.push(format!("{number:>3}  seat {}  {told}", event.seat()));
        before = after;
    }
    lines.extend((!position.history().is_empty()).then(String::new));
    let train = layout_in_words(&public(position), |_| None)
        .into_iter()
        .map(|(name, tiles)| format!("{name}: {tiles}"));
    lines.extend(paragraphs(train.chain(standing(position)).collect()));
    lines
}

/// Any seat's view has all that is public.
fn public(position: &Position) -> View<'_> {
    position.view(0).expect("every game has a seat 0")
}

fn changed_marks(before: &View, after: &View) -> Option<String> {
    let (end, _) = after.ends().find(|&(end, _)| before.is_marked(end) != after.is_marked(end))?;
    Some(format!("{} {end}", if after.is_marked(end) { "marks" } else { "unmarks" }))
}

fn deal(record: &Record, dealt: &Position) -> Vec<String> {
    let labels: Vec<&str> = record.players().iter().map(String::as_str).collect();
    let names = names::abridged(&labels, LONGEST_NAME);
    let seat = |seat: usize| {
        let name = labels.get(seat).map(|name| {
            let cheats = name.split([':', '#']).next() == Some("oracle");
            format!(" ({}{})", names[seat], if cheats { ", cheats" } else { "" })
        });
        format!("Seat {seat}{}: {}", name.unwrap_or_default(), dealt.hand(seat))
    };
    let mut lines: Vec<String> = (0..dealt.rules().players()).map(seat).collect();
    let boneyard: Vec<String> = dealt.boneyard().iter().copied().map(bracketed).collect();
    if !boneyard.is_empty() {
        let order = if record.has_boneyard() { "" } else { ", in an unknown order" };
        lines.push(format!("Boneyard{order}: {}", boneyard.join(" ")));
    }
    lines.extend(public(dealt).engine().map(|engine| format!("Engine: {}", bracketed(engine))));
    let scores = public(dealt).scores();
    if scores.iter().any(|&score| score > 0) {
        lines.push(format!("Scores so far: {}", by_side(dealt.rules(), |side| scores[side])));
    }
    let carried = public(dealt).carried();
    lines.extend((carried > 0).then(|| format!("Carried from tied hands: {carried}")));
    lines
}

fn standing(position: &Position) -> Vec<String> {
    let left = (0..position.rules().players()).map(|seat| (seat, position.hand(seat)));
    let mut lines: Vec<String> = left
        .filter(|(_, hand)| !hand.is_empty())
        .map(|(seat, hand)| {
            format!(
                "Seat {seat} holds {hand} ({})",
                counted(position.rules().pips_left(hand).into(), "pip")
            )
        })
        .collect();
    lines.extend(position.result().into_iter().flat_map(|it| result(&public(position), &it)));
    lines.extend(position.turn().map(|seat| format!("Unfinished: it is seat {seat}'s turn.")));
    lines
}

fn result(view: &View, result: &HandResult) -> Vec<String> {
    let rules = view.rules();
    let side = |side: usize| match rules.sides() < rules.players() {
        true => format!("Side {side} (seats {side} and {})", side + 2),
        false => format!("Seat {side}"),
    };
    let ending = match result.ending() {
        Ending::Out => format!("Seat {} goes out.", result.last_seat()),
        Ending::Target => format!("Seat {} reaches the target.", result.last_seat()),
        _ => "Play is blocked.".to_owned(),
    };
    let wins = |won| format!("{} wins the hand{}", side(won), result.shortfall());
    let winner = result.winner().map_or("The hand is a tie".into(), wins);
    let mut lines =
        vec![format!("{ending} {winner}. Points: {}.", by_side(rules, |side| result.points(side)))];
    let totals = by_side(rules, |side| result.score(side));
    let by_totals = rules.scores_in_play() || rules.lowest_wins();
    lines.extend(match (result.game_winner(), rules.target(), rules.length()) {
        _ if result.wipes_scores() => {
            Some("Every side has points, so all go back to 0.".to_owned())
        }
        (Some(won), ..) if rules.is_match() => {
            Some(format!("{} wins the match: {totals}.", side(won)))
        }
        _ if rules.is_match() && result.ends_game() => {
            Some(format!("The match is a tie: {totals}."))
        }
        (_, Some(target), _) => Some(format!("The match to {target} stands at {totals}.")),
        (.., Some(hands)) => Some(format!(
            "After {} of {hands} hands, the totals are {totals}.",
            view.hand_number() + 1
        )),
        (Some(won), ..) => by_totals.then(|| format!("{} wins the game.", side(won))),
        (None, ..) => by_totals.then(|| "The game is a tie.".to_owned()),
    });
    lines
}

fn by_side(rules: &Rules, figure: impl Fn(usize) -> u32) -> String {
    (0..rules.sides()).map(|side| figure(side).to_string()).collect::<Vec<_>>().join(", ")
}
