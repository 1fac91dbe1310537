//! What `exploit` found, in words.

use super::text::{self, wrap};
use crate::text::{counted, excerpt};
use crate::{BestReply, Entrant, ReplyMethod, Rules};

const MEANING: &str =
    "The best reply is that of a player who knows the strategy, but not its tiles.";

pub(crate) fn in_words(
    reply: &BestReply,
    strategy: &Entrant,
    rules: &Rules,
    seed: u64,
) -> Vec<String> {
    let (name, score) = (excerpt(strategy.label()), reply.score);
    let estimate = format!("{} (95% interval {})", score.percent_text(), score.interval_text());
    let (hands, games) = (counted(reply.count, "hand"), counted(reply.count, "game"));
    let (work, finding, method) = match reply.method {
        ReplyMethod::Exact => (
            format!("all {hands}"),
            format!("The best reply to {name} scores exactly {:.4}%.", 100.0 * score.value),
            "It was worked out for every hand that it can be dealt.".to_owned(),
        ),
        ReplyMethod::Sampled => (
            format!("{hands}, seed {seed}"),
            format!("The best reply to {name} scores {estimate}."),
            "It was worked out exactly for each of a random sample of its own hands.".to_owned(),
        ),
        _ => (
            format!("{games}, seed {seed}"),
            format!("A search player scores {estimate} against {name}."),
            format!(
                "That is a lower bound: the best reply can only do better than this player. It wasn't worked out because {}.",
                reply.obstacle.unwrap_or_default()
            ),
        ),
    };
    let mut lines = text::heading(&format!("{}: {}, {work}", rules.title(), reply.method));
    lines.extend(wrap(&finding, 2));
    lines.push(String::new());
    lines.extend(wrap(&format!("{method} {MEANING} {}", level(rules.sides())), 0));
    lines
}

fn level(sides: usize) -> String {
    match sides {
        2 => "Only a strategy that can't be beaten would hold it to 50%.".to_owned(),
        _ => format!(
            "It takes each of the {sides} seats in turn, with the strategy in all the others. A tie counts as 1/{sides} of a win, and level is {:.1}%.",
            100.0 / sides as f64
        ),
    }
}
