//! What the seats and sides are called.

use super::YOU;
use crate::Rules;

pub(super) fn seat_name(rules: &Rules, seat: usize) -> &'static str {
    match (rules.players(), seat) {
        (_, YOU) => "You",
        (2, _) => "Computer",
        (5.., _) => {
            ["Seat 1", "Seat 2", "Seat 3", "Seat 4", "Seat 5", "Seat 6", "Seat 7"][seat - 1]
        }
        (_, 1) => "West",
        (4, 2) if rules.sides() == 2 => "Partner",
        (4, 2) => "North",
        _ => "East",
    }
}

pub(super) fn side_name(rules: &Rules, side: usize) -> &'static str {
    match (rules.sides() < rules.players(), side) {
        (false, _) => seat_name(rules, side),
        (true, YOU) => "Your team",
        (true, _) => "Their team",
    }
}

/// `You pass`, `West passes`.
pub(super) fn does(name: &str, verb: &str) -> String {
    let ending = match name {
        "You" => "",
        _ if verb.ends_with(['s', 'o', 'h']) => "es",
        _ => "s",
    };
    format!("{name} {verb}{ending}")
}
