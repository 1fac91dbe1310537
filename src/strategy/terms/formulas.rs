//! The terms' longer sums. Networks see `bonus` and `going_out` too, so a change to those needs a new format version.

use crate::rules::{Blocked, WayOut};
use crate::strategy::Seat::{self, Next, Opposite, Previous};
use crate::strategy::{Candidate, Number, Tiles};

/// About the chance that a hand drawn from the tiles that `seat` may hold has none that fits.
#[inline(always)]
pub fn stuck_chance<C: Candidate>(play: &C, seat: Seat) -> C::Number {
    let (pool, held) = (play.may_hold(seat), play.hand_size(seat));
    let (pool, fitting) = (pool.count(), (pool & play.open_to(seat)).count());
    // The hypergeometric chance is close to e^-x, and that to 1 / (1 + x/4 + x^2/32)^4.
    let quarter =
        fitting * held / (pool * 4.0 - (fitting + held - 1.0) * 2.0).max(play.number(1.0));
    let one = play.number(1.0);
    let root = one / (quarter * (quarter * 0.5 + 1.0) + 1.0);
    (root * root) * (root * root)
}

#[inline(always)]
pub fn can_draw<C: Candidate>(play: &C) -> C::Number {
    play.drawable().min(play.number(1.0))
}

#[inline(always)]
pub fn controls<T: Tiles>(hand: T, unseen: T, suit: T) -> T::Number {
    (hand & suit).any() * (unseen & suit).none()
}

#[inline(always)]
pub fn lone_double<T: Tiles>(hand: T, suit: T) -> T::Number {
    let own = hand & suit;
    own.any() * (own - own.doubles()).none()
}

/// From -1 to 1, how much lighter its side is likely to be when play stops, in the hands that are then compared.
#[inline(always)]
pub fn lead_at_a_block<C: Candidate>(play: &C) -> C::Number {
    let mean_pips = play.unseen().pips() / play.unseen().count();
    let mut their_extra_tiles = play.hand_size(Next) + play.drawable();
    if play.rules().teams && play.rules().blocked != Blocked::BlockerOrNext {
        their_extra_tiles = their_extra_tiles + play.hand_size(Previous) - play.hand_size(Opposite);
    }
    let lead = their_extra_tiles * mean_pips - (play.hand().pips() - play.pips());
    (lead * 0.1).max(play.number(-1.0)).min(play.number(1.0))
}

/// What each tile would score for the next player, times the chance that it holds the tile.
#[inline(always)]
pub fn reply_points<C: Candidate>(play: &C) -> C::Number {
    let pool = play.may_hold(Next);
    play.points_on_offer(pool) * play.hand_size(Next) / pool.count().max(play.number(1.0))
}

/// A `figure` about the partner, or 0 where there is none.
#[inline(always)]
pub fn with_teams<C: Candidate>(play: &C, figure: C::Number) -> C::Number {
    figure * f32::from(play.rules().teams)
}

#[inline(always)]
pub fn starts_foot<C: Candidate>(play: &C) -> C::Number {
    play.tile().doubles().any() * f32::from(play.rules().has_feet())
}

#[inline(always)]
pub fn number_of<T: Tiles>(suit: T) -> T::Number {
    // A suit's double has twice its number in pips.
    suit.doubles().pips() * 0.5
}

#[inline(always)]
pub fn high_half<C: Candidate>(play: &C) -> C::Number {
    let covered = number_of(play.covered());
    covered.max(play.pips() - covered)
}

#[inline(always)]
pub fn opens_longest_suit<C: Candidate>(play: &C) -> C::Number {
    let mut longest = play.number(1.0);
    for number in 0..=play.rules().set {
        longest = longest.max((play.rest() & play.suit(number)).count());
    }
    (play.rest() & play.fresh()).count().exceeds(longest - 1.0)
}

/// The bonuses that the move sets up, each times about the chance that the others pass as it needs.
#[inline(always)]
pub fn bonus<C: Candidate>(play: &C) -> C::Number {
    let (rules, one) = (play.rules(), play.number(1.0));
    let next_passes = stuck_chance(play, Next) * (one - can_draw(play));
    // Beyond the four seats that have names, the others are taken to be like the last.
    let mut all_pass = next_passes;
    for turns_later in 2..rules.players() {
        all_pass =
            all_pass * stuck_chance(play, if turns_later == 2 { Opposite } else { Previous });
    }
    let (rest, ends_differ) = (play.rest(), (play.fresh() - play.kept()).any());
    let is_capicu =
        (rest & play.fresh() & play.kept()).any() * ends_differ * (one * 2.0).exceeds(rest.count());
    let on_return = (rest & play.open()).any() * f32::from(rules.pass_bonus)
        + is_capicu * rules.bonus_for(WayOut::Capicu) as f32;
    let leads =
        (play.unseen() | play.hand()).count().exceeds(one * rules.tiles().len() as f32 - 1.0);
    all_pass * on_return
        + next_passes * leads * (ends_differ + 1.0) * f32::from(rules.opening_bonus)
}

/// Any tile that is kept is as likely as another to be the last, and only with one left are the ends that it will meet in sight.
#[inline(always)]
pub fn going_out<C: Candidate>(play: &C) -> C::Number {
    let (rules, rest, one) = (play.rules(), play.rest(), play.number(1.0));
    let [chuchazo, cruzada, double, key_tile, capicu] = rules.going_out.map(f32::from);
    let double_blank = (rest & play.suit(0)).doubles().any() * (chuchazo - double).max(0.0);
    let doubles = (rest.doubles().count() * double + double_blank) / rest.count().max(one);
    let (ends_differ, is_last) =
        ((play.fresh() - play.kept()).any(), (one * 2.0).exceeds(rest.count()));
    let is_key = (play.unseen() & play.open()).none() * (key_tile - capicu).max(0.0);
    let joins = (rest & play.fresh() & play.kept()).any() * ends_differ * (is_key + capicu);
    let crosses =
        (rest & play.fresh()).doubles().any() * (one - ends_differ) * (cruzada - double).max(0.0);
    (doubles + (joins + crosses) * is_last) / rules.stride()
}
