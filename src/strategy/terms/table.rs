//! Every term: its name, its meaning and its arithmetic, for both engines.

use super::formulas::*;
use super::{Feature, TermInfo, Tuning};
use crate::rules::{Rules, WayOut};
use crate::strategy::Seat::{Next, Opposite, Own, Previous};
use crate::strategy::{Candidate, Number, Tiles};

const fn tuned(step: f32) -> Option<Tuning> {
    tuned_if(step, |_| true)
}

const fn tuned_if(step: f32, applies: fn(&Rules) -> bool) -> Option<Tuning> {
    Some(Tuning { step, applies })
}

/// For a term that is mainly for priority lists.
const UNTUNED: Option<Tuning> = None;

terms! {
    |play, next_is_stuck, lead_on_pips, chain| {
        let (tile, rest, unseen) = (play.tile(), play.rest(), play.unseen());
        let (covered, fresh, kept, open) = (play.covered(), play.fresh(), play.kept(), play.open());
    }
    moves {
        Double "double", yes_or_no, tuned(1.0),
            "The tile is a double."
            => tile.doubles().any();
        Pips "pips", number, tuned(0.1),
            "The pips on the tile."
            => play.pips();
        LatePips "late-pips", number, tuned(0.3),
            "The tile's pips, divided by one more than the unplayed tiles that fit afterwards."
            => play.pips() / ((unseen & open).count() + (rest & open).count() + 1.0);
        Playable "playable", number, tuned(0.5),
            "How many of your tiles fit afterwards."
            => (rest & open).count();
        Stuck "stuck", yes_or_no, tuned(1.0),
            "None of your tiles fits afterwards."
            => (rest & open).none();
        Answers "answers", number, tuned(1.0),
            "1 if you can play on the end that you leave, plus 1 if you can play on another."
            => (rest & fresh).any() + (rest & kept).any();
        Suits "suits", number, tuned(1.0),
            "How many of the tile's two numbers you still hold. A double's second half counts as held."
            => (rest & covered).any() + ((rest & fresh) | tile.doubles()).any();
        CoveredSuit "covered-suit", number, tuned(0.5),
            "How many of your other tiles show the number that you cover."
            => (rest & covered).count();
        OpenedSuit "opened-suit", number, tuned(0.5),
            "How many of your other tiles show the number that you leave open."
            => (rest & fresh).count();
        CoveredUnseen "covered-unseen", number, tuned(0.3),
            "How many unseen tiles show the number that you cover."
            => (unseen & covered).count();
        Unseen "unseen", number, tuned(0.3),
            "How many unseen tiles fit afterwards."
            => (unseen & open).count();
        UnseenDoubles "unseen-doubles", number, tuned(0.5),
            "How many unseen doubles fit afterwards."
            => (unseen & open).doubles().count();
        EqualEnds "equal-ends", yes_or_no, tuned(1.0),
            "The number that you leave open shows at another end too."
            => (fresh - kept).none();
        Control "control", number, tuned(1.0),
            "1 if only you can play on the end that you leave, plus 1 if that is so of the other ends."
            => controls(rest, unseen, fresh) + controls(rest, unseen, kept);
        LoneDoubles "lone-doubles", number, tuned(1.0),
            "For how many of the tile's halves you are left with that number's double and no other."
            => lone_double(rest, covered) + lone_double(rest, fresh);
        ReadyDouble "ready-double", yes_or_no, tuned(1.0),
            "One of your doubles fits afterwards."
            => (rest & open).doubles().any();
        NextPasses "next-passes", number, tuned(2.0),
            "The chance, from 0 to 1, that the next player has to pass. It is 0 while tiles can be drawn."
            => next_is_stuck() - next_is_stuck() * can_draw(play);
        NextDraws "next-draws", number, tuned_if(2.0, |rules| rules.drawable() > 0),
            "The chance that the next player has to draw."
            => next_is_stuck() * can_draw(play);
        LongDraw "long-draw", number, tuned_if(0.5, |rules| rules.drawable() > 0),
            "About how many tiles the next player can expect to draw."
            => next_is_stuck() * play.drawable() / ((unseen & open).count() + 1.0);
        StopsFinish "stops-finish", number, tuned(2.0),
            "The chance that the next player has no tile that fits, divided by how many they hold."
            => next_is_stuck() / play.hand_size(Next);
        PartnerPasses "partner-passes", number, tuned_if(2.0, |rules| rules.teams),
            "The chance that your partner has no tile for the ends that you leave."
            => with_teams(play, stuck_chance(play, Opposite));
        PreviousPasses "previous-passes", number, tuned_if(2.0, |rules| rules.players() > 2),
            "The chance that the player before you has no tile for the ends that you leave."
            => stuck_chance(play, Previous);
        OpensTheirs "opens-theirs", yes_or_no, tuned(0.5),
            "You leave open a number that the next player's side has left open before."
            => (fresh & play.opened_by(Next)).any();
        OpensOurs "opens-ours", yes_or_no, tuned(0.5),
            "You leave open a number that your side has left open before."
            => (fresh & play.opened_by(Own)).any();
        CoversTheirs "covers-theirs", yes_or_no, tuned(0.5),
            "You cover a number that the next player's side has left open."
            => (covered & play.opened_by(Next)).any();
        CoversOurs "covers-ours", yes_or_no, tuned(0.5),
            "You cover a number that your side has left open."
            => (covered & play.opened_by(Own)).any();
        Lock "lock", number, tuned(2.0),
            "If no tile fits afterwards, how much lighter your side is likely to be, from -1 to 1. Else 0."
            => ((unseen | rest) & open).none() * lead_on_pips();
        Squeeze "squeeze", number, tuned(2.0),
            "That same lead on pips, times the chance that the next player has no tile that fits."
            => next_is_stuck() * lead_on_pips();
        Points "points", number, tuned_if(0.3, Rules::counts_ends),
            "What the move scores at once: for the ends, and as a pass bonus."
            => play.points();
        ReplyPoints "reply-points", number, tuned_if(0.3, Rules::counts_ends),
            "What each tile would score for the next player, times the chance that they hold it, added up."
            => reply_points(play);
        HighHalf "high-half", number, UNTUNED,
            "The tile's higher number."
            => high_half(play);
        LongestSuit "longest-suit", yes_or_no, UNTUNED,
            "You still hold the number that you leave open, and no number on more tiles."
            => opens_longest_suit(play);
        NextMayFit "next-may-fit", number, UNTUNED,
            "How many of the tiles that the next player may hold fit afterwards."
            => (play.may_hold(Next) & play.open_to(Next)).count();
        NextLacks "next-lacks", number, UNTUNED,
            "How many ends afterwards show a number that the next player has passed or drawn on, and still lacks."
            => play.ends_lacked_by(Next);
        ReachesTarget "reaches-target", yes_or_no, tuned_if(3.0, |rules| rules.exact),
            "The move's points take your side to the target."
            => (play.points() + 1.0).exceeds(play.points_needed()) * f32::from(play.rules().target > 0);
        Bonus "bonus", number, tuned_if(0.2, |rules| rules.bonus_for(WayOut::Capicu) > 0 || rules.pass_bonus + rules.opening_bonus > 0),
            "The bonuses that the move sets up, each times the chance that the others pass as it needs."
            => bonus(play);
        OwnTrain "own-train", yes_or_no, tuned_if(1.0, Rules::has_trains),
            "The tile goes on your own train."
            => play.is_on_train(Some(Own));
        MexicanTrain "mexican-train", yes_or_no, tuned_if(1.0, Rules::has_trains),
            "The tile goes on the Mexican train."
            => play.is_on_train(None);
        Unmarks "unmarks", yes_or_no, tuned_if(2.0, Rules::has_trains),
            "The move takes the mark off your train."
            => play.is_on_train(Some(Own)) * play.is_marked(Own);
        BareDouble "bare-double", yes_or_no, tuned_if(1.0, Rules::has_trains),
            "The tile is a double, and you have no other tile of its number."
            => tile.doubles().any() * (rest & fresh).none();
        ChainLength "chain-length", number, tuned_if(2.0, Rules::has_trains),
            "How many of your other tiles you could then lay in a row on your own train."
            => chain().count();
        SparePips "spare-pips", number, tuned_if(0.1, Rules::has_trains),
            "The pips on your other tiles that are left out of that chain."
            => (rest - chain()).pips();
        OpensPartners "opens-partners", yes_or_no, UNTUNED,
            "You leave open a number that your partner has led or left open before."
            => with_teams(play, (fresh & play.opened_by_player(Opposite)).any());
        CoversPartners "covers-partners", yes_or_no, UNTUNED,
            "You cover a number that your partner has led or left open."
            => with_teams(play, (covered & play.opened_by_player(Opposite)).any());
        OpensLead "opens-lead", yes_or_no, UNTUNED,
            "You leave open a number of the tile that was led."
            => (fresh & play.lead()).any();
        CoversLead "covers-lead", yes_or_no, UNTUNED,
            "You cover a number of the tile that was led."
            => (covered & play.lead()).any();
        PartnerLacks "partner-lacks", number, UNTUNED,
            "How many ends afterwards show a number that your partner has passed or drawn on, and still lacks."
            => with_teams(play, play.ends_lacked_by(Opposite));
        OpenedNumber "opened-number", number, UNTUNED,
            "The number that you leave open, which for a lead is its larger."
            => number_of(fresh);
        CoveredNumber "covered-number", number, UNTUNED,
            "The number that you cover, which for a lead is its smaller."
            => number_of(covered);
        GoingOut "going-out", number, tuned_if(3.0, Rules::rewards_rarer_ways_out),
            "About the bonus that your last tile could go out with, over what a hand usually scores."
            => going_out(play);
        DoubleBlank "double-blank", number, tuned_if(0.1, |rules| rules.double_blank > 0),
            "If the tile is 0-0, what it would count for if it were left in your hand. Else 0."
            => (tile & play.suit(0)).doubles().any() * f32::from(play.rules().double_blank);
        StartsFoot "starts-foot", yes_or_no, tuned_if(1.0, Rules::has_feet),
            "The tile is a double that takes toes."
            => starts_foot(play);
        ToesHeld "toes-held", number, tuned_if(1.0, Rules::has_feet),
            "If the move starts a foot, how many of its toes you hold. Else 0."
            => starts_foot(play) * (rest & fresh).count().min(play.number(play.rules().toes.into()));
        OpensOwnDouble "opens-own-double", yes_or_no, tuned_if(1.0, Rules::has_tree),
            "You leave open a number whose double you hold."
            => (rest & fresh).doubles().any();
        OpensOwnBlank "opens-own-blank", yes_or_no, tuned_if(2.0, Rules::has_tree),
            "You leave a blank open, and hold 0-0."
            => (rest & fresh & play.suit(0)).doubles().any();
        OpensUnseenBlank "opens-unseen-blank", yes_or_no, tuned_if(1.0, Rules::has_tree),
            "You leave a blank open, and 0-0 is unseen."
            => (unseen & fresh & play.suit(0)).doubles().any();
    }
    table {
        HandSize "hand-size", number,
            "How many tiles you hold."
            => play.hand_size(Own);
        HandPips "hand-pips", number,
            "The pips on all your tiles."
            => play.hand().pips();
        HandDoubles "hand-doubles", number,
            "How many doubles you hold."
            => play.hand().doubles().count();
        NextHandSize "next-hand-size", number,
            "How many tiles the next player holds."
            => play.hand_size(Next);
        PartnerHandSize "partner-hand-size", number,
            "How many tiles your partner holds, or 0 without teams."
            => with_teams(play, play.hand_size(Opposite));
        FewestTiles "fewest-tiles", number,
            "How many tiles the opponent with the smallest hand holds."
            => play.fewest_tiles();
        BoneyardSize "boneyard-size", number,
            "How many tiles may still be drawn."
            => play.drawable();
        Laid "laid", number,
            "How many tiles are on the table."
            => play.number(play.rules().tiles().len() as f32) - (unseen | play.hand()).count();
        ScoreLead "score-lead", number,
            "Your side's margin over the best other side in this game, which is positive when you are winning."
            => play.score_lead();
        PointsNeeded "points-needed", number,
            "How far your side is from the target, or 0 if there is none."
            => play.points_needed();
        ILed "i-led", yes_or_no,
            "You led this hand, or are about to."
            => play.is_leader(Own);
        PartnerLed "partner-led", yes_or_no,
            "Your partner led this hand."
            => with_teams(play, play.is_leader(Opposite));
    }
}
