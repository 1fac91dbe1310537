mod coverage;
mod lists;

use proptest::prelude::{any, proptest};

use super::*;
use crate::engine::{Engine, GameLog, Job, JobResult, Kernel, Setup};
use crate::rules::testing::{any_line_rules, rules, seeded};
use crate::strategy::PlayerFactory;
use crate::{Candidate, Evaluator, Number, Seat, Tiles, Tournament, simd};

const FAST_STRATEGIES: [&str; 6] = [
    "random",
    "heaviest-first",
    "lightest-first",
    "doubles-first",
    "most-connections",
    "most-suits",
];

fn play_plan(plan: &Plan, entrants: &[PlayerFactory], setup: Setup) -> (Vec<GameLog>, Progress) {
    let runner = Runner::new(plan.clone(), entrants.to_vec(), setup).unwrap();
    let (mut logs, mut progress) = (Vec::new(), Progress::new(&runner.plan));
    let keep = |_: &Progress, result: &JobResult| {
        logs.extend_from_slice(&result.games);
        Ok(())
    };
    runner.run(&mut progress, keep).unwrap();
    (logs, progress)
}

fn by_the_book() -> Setup {
    Setup { kernel: Kernel::Scalar(""), logs_games: true, ..Setup::default() }
}

#[track_caller]
fn assert_same(found: &(Vec<GameLog>, Progress), expected: &(Vec<GameLog>, Progress), what: &str) {
    assert_eq!(found.0.len(), expected.0.len(), "{what}");
    for (found, expected) in found.0.iter().zip(&expected.0) {
        assert_eq!(found, expected, "{what}");
    }
    assert!(found.1 == expected.1, "{what}: the tallies differ");
}

/// Each built-in strategy that has a vector form, and weights that use every feature.
fn vector_strategies() -> Vec<String> {
    let features = crate::strategy::FEATURES.iter().zip(1..);
    let weights: Vec<_> =
        features.map(|(it, n)| format!("{}={}", it.term.name(), n % 7 * 2 - 5)).collect();
    let has_lanes =
        |name: &String| PlayerFactory::named(name, &rules("classic")).unwrap().lanes.is_some();
    let names = crate::strategy::CATALOGUE.iter().map(|listing| listing.name.to_owned());
    names.filter(has_lanes).chain([format!("weighted:{}", weights.join(","))]).collect()
}

/// Holds each vector level to the scalar engine: game by game, and in the tallies made without logs.
fn assert_engines_agree(plan: &Plan, entrants: &[PlayerFactory]) {
    let expected = play_plan(plan, entrants, by_the_book());
    for (name, level) in simd::levels_to_test() {
        let what = format!(
            "{}, {} games, unpaired: {}, {name}",
            plan.rules.title(),
            plan.games,
            plan.unpaired
        );
        let setup = Setup { kernel: Kernel::Vector(name, level), ..Setup::default() };
        let runner = Runner::new(plan.clone(), entrants.to_vec(), setup.clone()).unwrap();
        assert_eq!(runner.arena.engine_in_words(), format!("vector kernel ({name})"), "{what}");
        assert!(
            play_plan(plan, entrants, setup.clone()).1 == expected.1,
            "{what}: the tallies differ"
        );
        assert_same(
            &play_plan(plan, entrants, Setup { logs_games: true, ..setup }),
            &expected,
            &what,
        );
    }
}

fn factories(names: &[impl AsRef<str>], rules: &crate::Rules) -> Vec<PlayerFactory> {
    names.iter().map(|name| PlayerFactory::named(name.as_ref(), rules).unwrap()).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_vector_level_plays_the_scalar_engines_games_by_any_line_rules(
        rules in any_line_rules(9),
        names in proptest::sample::subsequence(vector_strategies(), 3),
        (games, seed, unpaired) in (1..120_u64, any::<u64>(), any::<bool>()),
    ) {
        let plan = Plan { games, seed, unpaired, ..Plan::new(rules) };
        assert_engines_agree(&plan, &factories(&names, &rules));
    }

    #[test]
    fn so_it_does_at_a_mixed_table_and_counts_the_same_facts(
        rules in any_line_rules(9),
        names in proptest::sample::subsequence(vector_strategies(), 4),
        (games, seed, unpaired) in (1..120_u64, any::<u64>(), any::<bool>()),
    ) {
        use crate::Fact::*;
        let by = vec![Doubles, Pips, LongestSuit, Seat, Opening];
        let (plan, players) = (Plan { games, seed, unpaired, by, ..Plan::new(rules) }, factories(&names, &rules));
        if rules.teams {
            let pair = |label, at: usize| PlayerFactory::pair(label, [at, at + 1].map(|it| players[it].clone()));
            assert_engines_agree(&plan, &[pair("a", 0), pair("b", 2), players[0].clone()]);
        } else {
            assert_engines_agree(&Plan { format: Format::OneTable, ..plan }, &players[..rules.players()]);
        }
    }
}

#[test]
fn every_vector_level_plays_the_scalar_engines_games_on_every_line_preset() {
    for (preset, _) in crate::Rules::presets().filter(|(name, _)| !rules(name).has_engine()) {
        let plan = Plan { games: 70, ..Plan::new(rules(preset)) };
        assert_engines_agree(&plan, &factories(&vector_strategies(), &plan.rules));
    }
}

/// A run's jobs start small and grow with the clock, so this gives the engine one large job itself.
#[test]
fn whole_blocks_and_a_remainder_play_the_scalar_engines_games() {
    for (text, unpaired) in
        [("classic", false), ("block players=3", true), ("draw target=20", false)]
    {
        let plan = Plan { unpaired, ..Plan::new(rules(text)) };
        let job =
            Job { first_round: 3, stride: 2, rounds: 2 * simd::BLOCK as u64 + 3, groups: 0..1 };
        let tallies = |kernel| {
            let entrants = factories(&["random", "weighted"], &plan.rules);
            let runner = Runner::new(plan.clone(), entrants, Setup { kernel, ..Setup::default() });
            Engine::new(&runner.unwrap().arena, &false.into()).run(&job).unwrap().tallies
        };
        let expected = tallies(Kernel::Scalar(""));
        for (name, level) in simd::levels_to_test() {
            assert!(tallies(Kernel::Vector(name, level)) == expected, "{text}, {name}");
        }
    }
}

/// Reads all that a user's evaluator can, and for some moves gives no number or an infinite one.
struct Unruly<const IS_COSTLY: bool>;

impl<const IS_COSTLY: bool> Evaluator for Unruly<IS_COSTLY> {
    const IS_COSTLY: bool = IS_COSTLY;

    #[inline(always)]
    fn score<C: Candidate>(&self, play: &C) -> C::Number {
        let seat =
            |seat| (play.may_hold(seat) - play.kept()).count() + play.opened_by(seat).count();
        let table = seat(Seat::Own)
            - seat(Seat::Previous) * play.hand_size(Seat::Opposite).min(play.number(3.0));
        let tiles = (play.open() - play.suit(5) - play.suit(200)).pips() / 7.0
            - play.covered().count() * play.drawable().exceeds(play.pips());
        let trains = play.is_on_train(None) + play.is_marked(Seat::Next) + play.chain().count();
        let leads = play.lead().pips() * play.is_leader(Seat::Previous)
            - play.opened_by_player(Seat::Next).pips();
        let table = table + trains + leads + play.open_to(Seat::Next).pips() / play.fewest_tiles();
        let sum = -table + tiles + play.points() * play.points_needed()
            - play.points_on_offer(play.unseen()) * 0.1;
        sum * (play.rest() & play.covered()).any() / (play.rest() & play.fresh()).count()
    }
}

#[test]
fn a_users_evaluator_plays_alike_on_both_engines_even_where_its_score_is_no_number() {
    let own = |label: &str, mut factory: PlayerFactory| {
        factory.spec.label = label.into();
        factory
    };
    let entrants = [
        own("cheap", PlayerFactory::evaluator(Unruly::<false>)),
        own("costly", PlayerFactory::evaluator(Unruly::<true>)),
    ];
    for text in [
        "block",
        "classic set=4 hand=3 players=3",
        "cuban set=8",
        "all-fives",
        "all-fives set=9",
        "dominican",
        "fives-and-threes",
    ] {
        let plan = Plan { games: 120, ..Plan::new(rules(text)) };
        assert_engines_agree(&plan, &entrants);
        // They differ only in speed, so with two sides each mirrors the other.
        let tally = &play_plan(&plan, &entrants, Setup::default()).1.tallies[0];
        assert!(
            plan.rules.sides() > 2 || tally.totals.points[0] == tally.totals.points[1],
            "{text}"
        );
    }
}

/// The evaluators' short cuts on a two-ended line, against plain rules written over a view.
#[test]
fn evaluators_play_as_their_plain_definitions_do() {
    use crate::{Move, Strategy, TileSet, View};

    struct Plain(fn(&View, Move) -> i32);
    impl Strategy for Plain {
        fn choose(&mut self, view: &View) -> Move {
            view.best_move(|play| self.0(view, play))
        }
    }
    fn rest(view: &View, play: Move) -> TileSet {
        view.hand() - TileSet::only(play.tile)
    }
    type Rate = fn(&View, Move) -> i32;
    let definitions: [(_, Rate); 7] = [
        ("heaviest-first", |_, _| 0),
        ("lightest-first", |_, play| -(play.tile.rank() as i32)),
        ("doubles-first", |_, play| play.domino().is_double().into()),
        ("most-connections", |view, play| (rest(view, play) & view.open_after(play)).len() as i32),
        ("greedy-score", |view, play| view.points_for(play) as i32),
        ("blocker", |view, play| {
            let next = (view.seat() + 1) % view.rules().players();
            let lacked = (0..=12).filter(|&number| view.lacks(next, number)).map(TileSet::suit);
            lacked.fold(view.unseen() - view.open_after(play), |tiles, suit| tiles - suit).len()
                as i32
        }),
        ("most-suits", |view, play| {
            (0..=12).filter(|&it| rest(view, play).meets(TileSet::suit(it))).count() as i32
        }),
    ];
    for text in ["classic", "block", "cuban", "all-fives", "classic set=12 hand=30 draw=one"] {
        for (name, rate) in definitions {
            let field = Tournament::new(rules(text))
                .enter("random")
                .unwrap()
                .games(100)
                .kernel("scalar")
                .unwrap();
            let own = field.clone().enter_own(name, move || Plain(rate)).run();
            assert_eq!(field.enter(name).unwrap().run().unwrap(), own.unwrap(), "{name} in {text}");
        }
    }
}

#[test]
fn solo_players_sit_alone_in_every_seat() {
    let plan = Plan { games: 1, ..Plan::new(rules("classic players=3")) };
    let (logs, _) =
        play_plan(&plan, &factories(&["blocker", "random"], &plan.rules), by_the_book());
    let holders: Vec<[usize; 3]> =
        logs.iter().map(|log| [0, 1, 2].map(|seat| log.seating.member(seat))).collect();
    assert_eq!(holders, [[0, 1, 1], [1, 0, 1], [1, 1, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]);
}

#[test]
fn at_a_large_table_everyone_sits_at_each_distance_from_each_other_equally_often() {
    for (players, games) in [(5, 20), (6, 120), (7, 42), (8, 336)] {
        let rules = rules(&format!("mexican-train players={players} hand=10"));
        let cycle = crate::engine::Seating::cycle(&rules, &vec![false; players]);
        let mut counts = std::collections::HashMap::new();
        for seating in &cycle {
            for (seat, other) in (0..players).flat_map(|seat| (0..seat).map(move |it| (seat, it))) {
                *counts
                    .entry([seat, seating.member(seat), other, seating.member(other)])
                    .or_insert(0) += 1;
            }
        }
        let ordered_pairs = players * (players - 1);
        assert_eq!((cycle.len(), counts.len()), (games, ordered_pairs * ordered_pairs / 2));
        assert!(counts.values().all(|&count| count == games / ordered_pairs), "{players}");
    }
}

/// How often, over 1,000 seeds at 200 games, each strategy's intervals for score and Elo hold the long-run value.
fn coverage(names: &[&str]) -> Vec<(String, [f64; 2])> {
    let field = names
        .iter()
        .fold(Tournament::new(rules("classic")), |field, name| field.enter(name).unwrap());
    let truth = field.clone().games(1_000_000).seed(1 << 40).run().unwrap();
    let runs: Vec<Results> = (0..1000)
        .map(|seed| field.clone().games(200).seed(seed).threads(1).run().unwrap())
        .collect();
    let share = |holds: &dyn Fn(&Results) -> bool| {
        runs.iter().filter(|run| holds(run)).count() as f64 / 1000.0
    };
    let mut shares = Vec::new();
    for real in &truth.standings {
        let own = |run: &Results| {
            run.standings
                .iter()
                .find(|standing| standing.strategy == real.strategy)
                .unwrap()
                .clone()
        };
        let holds = [
            share(&|run| own(run).score.covers(real.score.value)),
            share(&|run| own(run).elo.covers(real.elo.value)),
        ];
        shares.push((real.strategy.clone(), holds));
    }
    for real in truth.pairings.iter().filter(|pairing| pairing.strategy < pairing.opponent) {
        let holds = share(&|run| {
            run.pairing(&real.strategy, &real.opponent).unwrap().score.covers(real.score.value)
        });
        shares.push((format!("{} against {}", real.strategy, real.opponent), [holds; 2]));
    }
    println!("{shares:#?}");
    shares
}

#[test]
fn intervals_cover_the_long_run_value_in_the_default_round_robin() {
    for (who, shares) in coverage(&FAST_STRATEGIES) {
        assert!(shares.iter().all(|share| (0.93..=0.975).contains(share)), "{who}: {shares:?}");
    }
}

#[test]
fn intervals_cover_the_long_run_value_for_near_identical_players() {
    // It plays as heaviest-first does, except that a double wins a tie on pips.
    // The second is a little keener on doubles, so that more of its rounds are decisive.
    let twins = ["weighted:pips=1,double=0.5", "weighted:pips=1,double=1.5"];
    for (who, shares) in twins.into_iter().flat_map(|twin| coverage(&["heaviest-first", twin])) {
        assert!(shares.iter().all(|&share| share >= 0.93), "{who}: {shares:?}");
    }
}

#[test]
fn a_panic_on_one_thread_ends_the_run_without_waiting_for_the_others() {
    use std::sync::{Arc, Mutex, mpsc};

    use crate::game::{Move, View};

    /// The first to be asked for a move is held until the run is over, and the next panics.
    struct Unlucky(Arc<Mutex<Option<mpsc::Receiver<()>>>>);

    impl crate::Strategy for Unlucky {
        fn choose(&mut self, _: &View) -> Move {
            let held = self.0.lock().unwrap().take();
            held.map(|held| held.recv());
            panic!("on purpose");
        }
    }

    let (_release, held) = mpsc::channel();
    let held = Arc::new(Mutex::new(Some(held)));
    let tournament = Tournament::new(rules("classic")).enter("random").unwrap().threads(2);
    let error = tournament.enter_own("unlucky", move || Unlucky(Arc::clone(&held))).run();
    assert_eq!(error.unwrap_err().to_string(), "a strategy panicked");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn both_engines_count_the_same_choices_and_comebacks(rules in any_line_rules(9), seed: u64) {
        let (plan, entrants) = (Plan { games: 60, seed, ..Plan::new(rules) }, factories(&["blocker", "random"], &rules));
        let play_stats = |kernel| {
            let setup = Setup { kernel, counts_play_stats: true, ..Setup::default() };
            let runner = Runner::new(plan.clone(), entrants.clone(), setup).unwrap();
            let (mut progress, mut play_stats) = (Progress::new(&runner.plan), crate::engine::PlayTally::default());
            let add = |_: &Progress, batch: &crate::engine::JobResult| {
                play_stats += batch.play_stats;
                Ok(())
            };
            runner.run(&mut progress, add).unwrap();
            play_stats
        };
        let expected = play_stats(Kernel::Scalar(""));
        assert!(expected.choices >= expected.tiles && expected.tiles > 0);
        for (name, level) in simd::levels_to_test() {
            assert_eq!(play_stats(Kernel::Vector(name, level)), expected, "{name}");
        }
    }
}
