//! The macro that lets each term be written once.

/// Declares `Term`, `FEATURES`, and two forms of the terms' arithmetic: one term alone, and the
/// weighted sum of the move terms, which shares work between them.
///
/// The closures pass through `identity` because stable Rust lets only an argument take an attribute.
macro_rules! terms {
    (
        |$play:ident, $next_is_stuck:ident, $lead_on_pips:ident, $chain:ident| { $($shared:stmt;)* }
        moves { $($feature:ident $name:literal, $kind:ident, $tuning:expr, $meaning:literal => $value:expr;)* }
        table { $($fact:ident $fact_name:literal, $fact_kind:ident, $fact_meaning:literal => $fact_value:expr;)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Term {
            $($feature,)*
            $($fact,)*
        }

        pub(crate) const FEATURES: [Feature; [$($name),*].len()] =
            [$(Feature { term: Term::$feature, tuning: $tuning }),*];

        impl Term {
            pub const ALL: &[Self] = &[$(Self::$feature,)* $(Self::$fact,)*];

            /// Whether most weights files have a use for it. They come first.
            const fn is_common(self) -> bool {
                self as u32 <= Self::Squeeze as u32
            }

            pub fn info(self) -> TermInfo {
                let (name, meaning, is_about_move, is_yes_or_no) = match self {
                    $(Self::$feature => ($name, $meaning, true, terms!(@is_yes_or_no $kind)),)*
                    $(Self::$fact => ($fact_name, $fact_meaning, false, terms!(@is_yes_or_no $fact_kind)),)*
                };
                TermInfo { name, meaning, is_about_move, is_yes_or_no }
            }

            #[inline(always)]
            pub fn value<C: Candidate>(self, $play: &C) -> C::Number {
                $($shared)*
                let $next_is_stuck = std::convert::identity(#[inline(always)] || stuck_chance($play, Next));
                let $lead_on_pips = std::convert::identity(#[inline(always)] || lead_at_a_block($play));
                let $chain = std::convert::identity(#[inline(always)] || $play.chain());
                match self {
                    $(Self::$feature => $value,)*
                    $(Self::$fact => $fact_value,)*
                }
            }
        }

        /// `used` has a bit for each of the `weights` that isn't zero.
        #[inline(always)]
        pub(crate) fn weighted_sum<C: Candidate>(weights: &[f32; FEATURES.len()], used: u64, $play: &C) -> C::Number {
            $($shared)*
            let (chance, lead) = (stuck_chance($play, Next), lead_at_a_block($play));
            let of_chains = 1 << Term::ChainLength as u32 | 1 << Term::SparePips as u32;
            let tiles = if used & of_chains != 0 { $play.chain() } else { $play.tile() - $play.tile() };
            let $chain = std::convert::identity(#[inline(always)] || tiles);
            let $next_is_stuck = std::convert::identity(#[inline(always)] || chance);
            let $lead_on_pips = std::convert::identity(#[inline(always)] || lead);
            let mut sum = $play.number(0.0);
            $(if used & 1 << Term::$feature as u32 != 0 {
                #[allow(unused_variables, reason = "some terms need only what is shared")]
                let $play = if Term::$feature.is_common() { $play } else { $play.black_box() };
                sum += $value * weights[Term::$feature as usize];
            })*
            sum
        }
    };
    (@is_yes_or_no yes_or_no) => { true };
    (@is_yes_or_no number) => { false };
}
