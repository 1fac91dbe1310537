//! Opponent modelling: guessing the hidden tiles, and a type of opponent, from the plays so far.
//!
//! It is a particle filter over the seats. Each particle is dealt one more hand, weighed by the chance
//! that the seat would have played as it did with those tiles, and copied or dropped by that weight.

use fearless_simd::Level;
use rand_pcg::Pcg64Mcg;

use super::critic::Critic;
use super::lookahead::Trial;
use super::prior::{Prior, TYPES, styles_of};
use super::resampling::resample;
use crate::cpu::accelerated;
use crate::game::seeds::SeedSequence;
use crate::game::{Deal, View};
use crate::inference::{PartialDeal, Proposal, Sampler};
use crate::simd::BLOCK;
use crate::strategy::search::past_decision::PastDecision;
use crate::strategy::search::policies::Style;
use crate::strategy::search::rollout::Rollouts;
use crate::tile::MAX_TILES;
use crate::tile::shuffle::{Picker, fraction};

/// Guesses at some of the hands, each with a weight for every type of opponent.
///
/// A player keeps them from one decision to the next only for their memory, which is slow to get afresh.
#[derive(Default)]
pub(crate) struct Particles {
    guesses: Vec<PartialDeal>,
    weights: Vec<[f64; TYPES]>,
    /// Room for the next generation, and for whole deals.
    copies: Vec<PartialDeal>,
    deals: Vec<Deal>,
}

pub(crate) struct OpponentModel<'a> {
    view: &'a View<'a>,
    prior: Prior,
    proposal: Proposal,
    past_decisions: Vec<PastDecision>,
    particles: &'a mut Particles,
    rng: Pcg64Mcg,
}

impl<'a> OpponentModel<'a> {
    pub fn new(view: &'a View<'a>, prior: Prior, particles: &'a mut Particles) -> Self {
        let past_decisions = if prior.reads_plays { PastDecision::all(view) } else { Vec::new() };
        let rng = SeedSequence::new(view.seed().into(), "particles").rng();
        Self { view, prior, proposal: Proposal::new(view), past_decisions, particles, rng }
    }

    /// Plays each of the `trials` out on so many fresh guesses.
    pub fn roll_out(
        &mut self,
        rollouts: &mut Rollouts,
        count: usize,
        trials: &mut [Trial],
        looks_ahead: bool,
    ) {
        let view = self.view;
        for (style, deals) in self.guess(rollouts, None, count) {
            for deals in deals.chunks(BLOCK) {
                let mut batch = rollouts.batch(view, deals, style);
                trials.iter_mut().for_each(|trial| trial.roll_out(&mut batch, looks_ahead));
            }
        }
    }

    /// The same, with the network of a `critic` playing for the viewer's side and for strong opponents.
    pub fn roll_out_with(
        &mut self,
        critic: &mut Critic,
        rollouts: &mut Rollouts,
        count: usize,
        trials: &mut [Trial],
    ) {
        let view = self.view;
        for (theirs, deals) in self.guess(rollouts, Some(critic), count) {
            for (place, deal) in deals.iter().enumerate() {
                let seed = view.player_seed().for_rollout(place);
                for trial in trials.iter_mut() {
                    let mut table = view.determinize(deal);
                    table.play(trial.play);
                    trial.record(critic.roll_out(table, |table| {
                        let is_strong =
                            theirs == Style::Learned || table.state().side() == view.side();
                        (!is_strong).then(|| rollouts.choice(theirs, table, seed))
                    }));
                }
            }
        }
    }

    /// So many deals, by the opponents' style, each about as often as the play so far makes it likely.
    ///
    /// It takes a `critic` to weigh the plays of a type that is [`Style::Learned`].
    pub fn guess(
        &mut self,
        rollouts: &mut Rollouts,
        critic: Option<&mut Critic>,
        count: usize,
    ) -> Vec<(Style, &[Deal])> {
        let counts = accelerated(
            Level::new(),
            #[inline(always)]
            || {
                self.filter(rollouts, critic, count);
                self.finish_deals(count)
            },
        );
        let mut rest = &self.particles.deals[..];
        let take = |count| rest.split_off(..count).unwrap_or_default();
        styles_of(&self.prior.opponents).0.into_iter().zip(counts.map(take)).collect()
    }

    /// Makes so many whole deals from the particles, and counts them by style.
    #[inline(always)]
    fn finish_deals(&mut self, count: usize) -> [usize; TYPES] {
        let (Particles { guesses, weights, deals, .. }, rng) =
            (&mut *self.particles, &mut self.rng);
        // Type by type, or where particles weigh alike, even steps would land on the same type in each.
        let mut by_type = Vec::with_capacity(TYPES * weights.len());
        (0..TYPES).for_each(|kind| by_type.extend(weights.iter().map(|it| it[kind])));
        let chosen = resample(&by_type, count, fraction(rng));
        let ((_, places), mut counts) = (styles_of(&self.prior.opponents), [0; TYPES]);
        deals.clear();
        if chosen.is_empty() {
            // Every particle came to a dead end, which the plain sampler never does.
            let mut sampler = Sampler::new(self.view);
            deals.extend((0..count).map(|_| sampler.sample()));
            counts[0] = count;
        }
        for place in chosen {
            deals.push(self.proposal.finish(&guesses[place % guesses.len()], rng));
            let kind = if self.prior.expects_their_best { 0 } else { place / guesses.len() };
            counts[places[kind]] += 1;
        }
        counts
    }

    /// Makes enough particles for `count` guesses. That is up to twice as many, with plays to explain.
    #[inline(always)]
    fn filter(&mut self, rollouts: &mut Rollouts, mut critic: Option<&mut Critic>, count: usize) {
        let plays_a_seat = self.past_decisions.len() / self.proposal.hands.len();
        let count = count + count * plays_a_seat.min(3) / 3;
        self.particles.reset(count, self.proposal.start, self.prior.opponents.map(|it| it.share));
        for stage in 0..self.proposal.hands.len() {
            if stage > 0 {
                self.particles.resample(count, fraction(&mut self.rng));
            }
            let (hand, particles) = (&self.proposal.hands[stage], &mut *self.particles);
            let mut picker = Picker::new(&mut self.rng, MAX_TILES);
            for (guess, weights) in particles.guesses.iter_mut().zip(&mut particles.weights) {
                let choices = hand.deal(guess, &mut picker);
                *weights = weights.map(|weight| weight * choices);
            }
            self.weigh(rollouts, critic.as_deref_mut(), hand.seat);
        }
    }

    /// Multiplies each weight by the chance that `seat` would have played as it did.
    #[inline(always)]
    fn weigh(&mut self, rollouts: &mut Rollouts, critic: Option<&mut Critic>, seat: usize) {
        let particles = &mut *self.particles;
        let is_partner = self.view.rules().side_of(seat) == self.view.side();
        let types = if is_partner { [self.prior.partner; TYPES] } else { self.prior.opponents };
        let (styles, places) = styles_of(&types);
        let mut critic = critic.filter(|_| styles.contains(&Style::Learned));
        let (mut alive, mut hands) =
            (particles.alive(), Vec::with_capacity(particles.weights.len()));
        for (turn, past) in self.past_decisions.iter_mut().filter(|it| it.seat == seat).enumerate()
        {
            // The network is costly, so it is asked no more about hands that have proved unlikely.
            if turn > 0 && critic.is_some() {
                particles.resample(particles.weights.len(), fraction(&mut self.rng));
                alive = particles.alive();
            }
            hands.clear();
            for &place in &alive {
                hands.push(past.hand(&particles.guesses[place].deal));
            }
            let agreements = rollouts.compare(past, &hands, &styles);
            for ((&place, &hand), agreement) in alive.iter().zip(&hands).zip(agreements) {
                let any_move = 1.0 / f64::from(agreement.move_count());
                for ((weight, kind), style) in
                    particles.weights[place].iter_mut().zip(&types).zip(places)
                {
                    let agrees = match &mut critic {
                        Some(critic) if kind.style == Style::Learned && any_move < 1.0 => {
                            critic.likelihood(past, hand).into()
                        }
                        _ => f64::from(agreement.includes(style)),
                    };
                    *weight *= kind.strays * any_move + (1.0 - kind.strays) * agrees;
                }
            }
        }
    }
}

impl Particles {
    /// The places of those that didn't come to a dead end.
    #[inline(always)]
    fn alive(&self) -> Vec<usize> {
        (0..self.weights.len()).filter(|&it| self.weights[it] != [0.0; TYPES]).collect()
    }

    #[inline(always)]
    fn reset(&mut self, count: usize, guess: PartialDeal, weights: [f64; TYPES]) {
        self.guesses.clear();
        self.guesses.resize(count, guess);
        self.weights.clear();
        self.weights.resize(count, weights);
    }

    /// Replaces them with so many copies, whose weights each add up to 1.
    #[inline(always)]
    fn resample(&mut self, count: usize, offset: f32) {
        let totals: Vec<f64> = self.weights.iter().map(|it| it.iter().sum()).collect();
        let places = resample(&totals, count, offset);
        let shares = |&place: &usize| self.weights[place].map(|weight| weight / totals[place]);
        self.weights = places.iter().map(shares).collect();
        self.copies.clear();
        self.copies.extend(places.iter().map(|&place| self.guesses[place]));
        std::mem::swap(&mut self.guesses, &mut self.copies);
    }
}
