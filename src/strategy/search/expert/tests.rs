use super::critic::Critic;
use super::lookahead::Trial;
use super::opponent_model::{OpponentModel, Particles};
use super::prior::Prior;
use crate::game::seeds::PlayerSeed;
use crate::game::testing::{random_table, rules};
use crate::game::{Action, Move, Table};
use crate::inference::tests::consistent_tables;
use crate::strategy::learned::Network;
use crate::strategy::learned::tests::{random_parameters, ratings_of};
use crate::strategy::search::rollout::Rollouts;
use crate::strategy::tests::has_a_choice;
use crate::strategy::{PlayerFactory, SeatedPlayer, Weights};

const SEED: PlayerSeed = PlayerSeed(0);

/// The manual's table: who plays, its share of opponents, and how often it strays. `None` is the network.
const KINDS: [(Option<&str>, f64, f64); 4] = [
    (None, 0.6, 0.03),
    (Some("weighted"), 0.2, 0.05),
    (Some("heaviest-first"), 0.13, 0.1),
    (Some("doubles-first"), 0.07, 0.1),
];
const PARTNER_STRAYS: f64 = 0.05;

/// One kind of opponent, with nothing sampled and nothing remembered.
struct Model<'a> {
    network: &'a Network,
    opponent: Option<Box<dyn SeatedPlayer>>,
    strays: f64,
    viewer: usize,
}

impl Model<'_> {
    fn habit(&mut self, table: &Table) -> Option<Move> {
        let is_theirs = table.state().side() != table.rules().side_of(self.viewer);
        self.opponent.as_mut().filter(|_| is_theirs).map(|it| it.choose(table, SEED).unwrap())
    }

    fn log_odds(&self, table: &Table) -> Vec<(Move, f64)> {
        let rated = ratings_of(self.network, table).moves;
        rated.into_iter().map(|(play, rating)| (play, rating.log_odds().into())).collect()
    }

    /// The chance that the other seats would have played as they did.
    fn likelihood(&mut self, world: &Table) -> f64 {
        let (rules, mut chance) = (world.rules(), 1.0);
        let mut past = Table::new(rules, world.deal(), *world.start());
        for event in world.history() {
            let Action::Play(played) = event.action() else { continue };
            past.skip_to_play();
            let in_play = rules.players() * usize::from(rules.hand) + rules.drawable();
            let temperature = 0.45 * (past.laid().len() + 1) as f64 / in_play as f64;
            let rated = self.log_odds(&past);
            let weight = |(_, log_odds): &(Move, f64)| (log_odds / temperature).exp();
            let softmax = rated.iter().filter(|it| it.0 == played).map(weight).sum::<f64>()
                / rated.iter().map(weight).sum::<f64>();
            let agrees = self.habit(&past).map_or(softmax, |play| f64::from(play == played));
            let is_partner = rules.side_of(event.seat()) == rules.side_of(self.viewer);
            let strays = if is_partner { PARTNER_STRAYS } else { self.strays };
            if event.seat() != self.viewer {
                chance *= strays / rated.len() as f64 + (1.0 - strays) * agrees;
            }
            past.play(played);
        }
        chance
    }

    fn chance_after(&mut self, mut world: Table, play: Move) -> f64 {
        world.play(play);
        while world.skip_to_play() {
            let best = self.log_odds(&world).into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1));
            let play = self.habit(&world).unwrap_or(best.unwrap().0);
            world.play(play);
        }
        let (rules, outcome) = (world.rules(), world.state().outcome().unwrap());
        outcome.chance(rules, rules.side_of(self.viewer)).into()
    }
}

#[test]
fn rollouts_with_a_network_give_the_chance_over_every_deal_and_kind_of_opponent() {
    let mut moved_by_the_plays = 0;
    for (text, plays) in
        [("block set=4 hand=5", 3), ("classic set=3 hand=3", 3), ("partners set=4 hand=3", 5)]
    {
        let rules = rules(text);
        let network = Network::new(&random_parameters(&rules, 1), &rules);
        for table in (0..16).map(|seed| random_table(&rules, seed, plays)).filter(has_a_choice) {
            let (view, worlds) = (table.view(SEED), consistent_tables(&table));
            let play = view.moves().next().unwrap();
            let (mut wins, mut total, mut unweighted) = (0.0, 0.0, 0.0);
            for (name, share, strays) in KINDS {
                let opponent =
                    name.map(|it| PlayerFactory::named(it, &rules).unwrap().new_player());
                let mut model = Model { network: &network, opponent, strays, viewer: view.seat() };
                for world in &worlds {
                    let weight = share * model.likelihood(world);
                    let chance = model.chance_after(world.clone(), play);
                    (wins, total) = (wins + weight * chance, total + weight);
                    unweighted += share * chance / worlds.len() as f64;
                }
            }
            moved_by_the_plays += usize::from((wins / total - unweighted).abs() > 0.04);

            let (mut trials, mut particles) = ([Trial::new(play)], Particles::default());
            OpponentModel::new(&view, Prior::usual(&rules, true), &mut particles).roll_out_with(
                &mut Critic::new(&network, &view),
                &mut Rollouts::new(&rules, Weights::built_in(&rules), None),
                20_000,
                &mut trials,
            );
            let found = f64::from(trials[0].chance());
            assert!((found - wins / total).abs() < 0.02, "{text}: {found}, not {}", wins / total);
        }
    }
    assert!(moved_by_the_plays > 3, "{moved_by_the_plays}");
}
