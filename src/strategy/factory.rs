//! A strategy, ready to be seated.

use std::sync::Arc;

use fearless_simd::Level;

use super::evaluator::{ByScore, Evaluator};
use super::learned::Network;
use super::player::Fair;
use super::{Policy, SeatedPlayer, Spec, Strategy};
use crate::simd::LanePlayer;

/// A strategy with its label, and the means to put it in any number of seats.
#[derive(Clone)]
pub(crate) struct PlayerFactory {
    pub spec: Spec,
    new_player: Arc<dyn Fn() -> Box<dyn SeatedPlayer> + Send + Sync>,
    /// Its form for the vector kernel, if it has one.
    pub lanes: Option<Arc<dyn LanePlayer>>,
    /// Its form for many games at once, if it has one.
    pub policy: Option<Policy>,
    /// The network whose highest chance it plays, if that is how it plays.
    pub network: Option<Arc<Network>>,
    /// Whether it keeps nothing between moves, and can be asked for millions of them.
    pub is_quick: bool,
    /// For a mixed pair, those who play in its place.
    pair: Option<Arc<[PlayerFactory; 2]>>,
}

impl PlayerFactory {
    /// An entrant whose players aren't plain strategies.
    pub fn new(
        spec: Spec,
        new_player: impl Fn() -> Box<dyn SeatedPlayer> + Send + Sync + 'static,
    ) -> Self {
        let new_player = Arc::new(new_player);
        Self {
            spec,
            new_player,
            lanes: None,
            policy: None,
            network: None,
            is_quick: false,
            pair: None,
        }
    }

    /// An entrant that sees only its seat's view.
    pub fn fair<S: Strategy + 'static>(
        new_strategy: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self::seating::<false, _>(new_strategy)
    }

    fn seating<const IS_TRUSTED: bool, S: Strategy + 'static>(
        new: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        let fair = move || Fair::<_, IS_TRUSTED> { strategy: new(), level: Level::new() };
        Self::new(Spec::default(), move || Box::new(fair()))
    }

    /// A built-in strategy that has a vector form of its own.
    pub(super) fn vector(strategy: impl Strategy + LanePlayer + Copy + 'static) -> Self {
        Self {
            lanes: Some(Arc::new(strategy)),
            ..Self::seating::<true, _>(move || strategy).quick()
        }
    }

    pub fn evaluator<E: Evaluator>(evaluator: E) -> Self {
        let shared = Arc::new(ByScore(evaluator));
        let (lanes, new) = (Some(Arc::clone(&shared) as _), move || Arc::clone(&shared));
        let seated = if E::IS_COSTLY { Self::fair(new) } else { Self::seating::<true, _>(new) };
        Self { lanes, ..seated.quick() }
    }

    pub fn of_policy(policy: Policy) -> Self {
        let alone = policy.clone();
        Self { policy: Some(policy), ..Self::new(Spec::default(), move || Box::new(alone.clone())) }
    }

    pub fn quick(self) -> Self {
        Self { is_quick: true, ..self }
    }

    /// Whether it can be asked about many hands, and always makes the same move from the same view. A policy is trusted to.
    pub fn is_predictable(&self) -> bool {
        self.policy.is_some()
            || self.is_quick && self.lanes.as_ref().is_none_or(|lanes| !lanes.is_random())
    }

    /// Two different players as one side. Its `label` is theirs joined, or else a user's own.
    pub fn pair(label: &str, players: [Self; 2]) -> Self {
        let members: Vec<Spec> = players.iter().map(|player| player.spec.clone()).collect();
        let joined = format!("{}+{}", members[0].label, members[1].label);
        let spec = Spec {
            label: label.to_owned(),
            name: "pair".into(),
            stands_for: (label != joined).then_some(joined),
            cheats: members.iter().any(|member| member.cheats),
            members,
            ..Spec::default()
        };
        let new_player = Arc::clone(&players[0].new_player);
        let pair = Some(Arc::new(players));
        Self { spec, new_player, lanes: None, policy: None, network: None, is_quick: false, pair }
    }

    /// Itself, or a mixed pair's two.
    #[inline]
    pub fn players(&self) -> &[Self] {
        self.pair.as_deref().map_or(std::slice::from_ref(self), |pair| pair)
    }

    /// Who plays in its `nth` seat.
    #[inline]
    pub fn player(&self, nth: usize) -> &Self {
        self.pair.as_deref().map_or(self, |pair| &pair[nth % 2])
    }

    pub fn new_player(&self) -> Box<dyn SeatedPlayer> {
        (self.new_player)()
    }
}
