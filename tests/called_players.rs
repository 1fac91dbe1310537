//! Asking players about an environment's games, and seating them in one.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use boneyard::{Encoder, Entrant, Env, Exploit, Player, ReplyMethod, Rules, Step, View};

fn reset(env: &mut Env, games: usize) -> (Step, Vec<f32>) {
    let mut observation = vec![0.0; games * env.encoder().observation_size()];
    (env.reset(None, &mut observation).unwrap(), observation)
}

/// Steps as `heaviest-first` would, and shows `each` step.
fn play(env: &mut Env, games: usize, steps: usize, mut each: impl FnMut(&Env, &Step)) {
    let (mut step, mut observation) = reset(env, games);
    let mut player = Player::named("heaviest-first", env.rules()).unwrap();
    for _ in 0..steps {
        each(env, &step);
        let actions = player.actions(env).unwrap();
        step = env.step(&actions, &mut observation).unwrap();
    }
}

/// A policy that takes the first listed move, and how often it has been asked.
fn counted(label: &str) -> (Entrant, Arc<Mutex<usize>>) {
    let asked = Arc::new(Mutex::new(0));
    let count = Arc::clone(&asked);
    let first =
        |view: &View| Encoder::new(view.rules()).to_action(view, view.moves().next().unwrap());
    let policy = Entrant::policy(label, move |views| {
        *count.lock().unwrap() += views.len();
        Ok(views.iter().map(first).collect())
    });
    (policy, asked)
}

#[test]
fn actions_are_the_moves_that_it_chooses_one_game_at_a_time() {
    for (preset, name) in
        [("partners", "learned"), ("chicken-foot", "level-2"), ("block", "random")]
    {
        let rules = Rules::preset(preset).unwrap();
        let mut player = Player::named(name, &rules).unwrap();
        play(&mut Env::new(rules, 300, 1).unwrap().threads(2), 300, 3, |env, _| {
            let before = env.to_bytes();
            for (number, action) in player.actions(env).unwrap().into_iter().enumerate() {
                let game = env.game(number).unwrap();
                let view = game.view(game.turn().unwrap()).unwrap();
                assert_eq!(env.encoder().to_move(&view, action), player.choose(&view).ok());
            }
            assert!(env.to_bytes() == before);
        });
    }
}

#[test]
fn a_networks_values_are_chances_at_the_listed_moves_and_foretell_the_results() {
    let (rules, games) = (Rules::preset("block").unwrap(), 2000);
    let (mut env, mut player) =
        (Env::new(rules, games, 2).unwrap(), Player::named("learned", &rules).unwrap());
    let (mut step, mut observation) = reset(&mut env, games);
    let (values, actions) = (player.values(&env).unwrap(), player.actions(&env).unwrap());
    assert!(
        values.iter().zip(&step.action_mask).all(|(value, &is_listed)| value.is_nan() != is_listed)
    );
    let rows = values.chunks(env.encoder().action_count());
    let best: Vec<f32> = rows.clone().map(|row| row.iter().copied().fold(0.0, f32::max)).collect();
    assert!(rows.zip(actions).map(|(row, action)| row[action]).eq(best.iter().copied()));

    let (seats, mut scores) = (step.seat.clone(), vec![None; games]);
    while scores.contains(&None) {
        step = env.step(&player.actions(&env).unwrap(), &mut observation).unwrap();
        for game in (0..games).filter(|&game| step.terminated[game]) {
            scores[game].get_or_insert(0.5 + step.reward[2 * game + seats[game]]);
        }
    }
    let surprise: f32 =
        scores.iter().flatten().zip(&best).map(|(score, chance)| score - chance).sum();
    assert!((surprise / games as f32).abs() < 0.04, "{surprise}");
}

#[test]
fn what_cannot_be_asked_is_refused() {
    let rules = Rules::default();
    let (mut env, named) =
        (Env::new(rules, 4, 0).unwrap(), |name| Player::named(name, &rules).unwrap());
    let says =
        |error: boneyard::Error, cause| assert!(error.to_string().contains(cause), "{error}");
    says(named("blocker").actions(&env).unwrap_err(), "reset it first");
    reset(&mut env, 4);
    says(named("oracle").actions(&env).unwrap_err(), "sees every tile");
    says(named("blocker").values(&env).unwrap_err(), "puts no chance on a move");
    let (blocker, partners) = (counted("one").0, Rules::preset("partners").unwrap());
    says(env.partner(&blocker).unwrap_err(), "needs rules with `teams`");
    says(Env::new(partners, 4, 0).unwrap().partner(&blocker).unwrap_err(), "needs an opponent");
    says(Env::new(partners, 4, 0).unwrap().opponents(&[]).unwrap_err(), "from 1 to 100");
}

#[test]
fn a_pool_shares_the_games_evenly() {
    let [(one, asked_one), (other, asked_other)] = ["one", "other"].map(counted);
    let env = Env::new(Rules::preset("block").unwrap(), 500, 3).unwrap();
    play(&mut env.opponents(&[one, other]).unwrap(), 500, 40, |_, _| {});
    let [one, other] = [asked_one, asked_other].map(|it| *it.lock().unwrap() as f64);
    assert!(one > 5000.0 && (one / other - 1.0).abs() < 0.1, "{one} and {other}");
}

#[test]
fn with_a_partner_the_learner_has_one_seat_in_a_game_and_each_in_turn() {
    let (rules, (partner, asked)) = (Rules::preset("partners").unwrap(), counted("partner"));
    let pool = ["blocker", "learned"].map(|name| Entrant::built_in(name, &rules).unwrap());
    let mut env =
        Env::new(rules, 1, 4).unwrap().opponents(&pool).unwrap().partner(&partner).unwrap();
    let (mut in_this_game, mut in_all) = (None, BTreeSet::new());
    play(&mut env, 1, 200, |_, step| {
        in_this_game.take_if(|_| step.terminated[0]);
        assert_eq!(*in_this_game.get_or_insert(step.seat[0]), step.seat[0]);
        in_all.insert(step.seat[0]);
    });
    assert!(in_all.len() == 4 && *asked.lock().unwrap() > 100);

    let mut copy = Env::from_bytes(&env.to_bytes(), &[partner]).unwrap();
    assert_eq!(reset(&mut copy, 1), reset(&mut env, 1));
}

/// The action of the first listed move, which is the heaviest tile.
fn first_action(view: &View) -> usize {
    Encoder::new(view.rules()).to_action(view, view.moves().next().unwrap())
}

#[test]
fn a_policy_gets_the_exact_best_reply_unless_it_fails_or_changes_its_mind() {
    let rules = Rules::preset("block").unwrap().with([("set", "3"), ("hand", "3")]).unwrap();
    let reply = |entrant| Exploit::new(rules, entrant).threads(2).run(|_| {});
    let policy = Entrant::policy("first", |views| Ok(views.iter().map(first_action).collect()));
    let built_in = reply(Entrant::built_in("heaviest-first", &rules).unwrap()).unwrap().unwrap();
    assert_eq!((reply(policy).unwrap(), built_in.method), (Some(built_in), ReplyMethod::Exact));

    let calls = AtomicUsize::new(0);
    let fickle = Entrant::policy("fickle", move |views| {
        let (encoder, call) = (Encoder::new(views[0].rules()), calls.fetch_add(1, Relaxed));
        let some_action =
            |view: &View| encoder.to_action(view, view.moves().cycle().nth(call).unwrap());
        Ok(views.iter().map(some_action).collect())
    });
    for (policy, cause) in [
        (fickle, "fickle gave two different actions"),
        (Entrant::policy("broken", |_| Err("no model".into())), "broken failed: no model"),
        (Entrant::policy("lost", |views| Ok(vec![9999; views.len()])), "illegal action 9999"),
    ] {
        let error = reply(policy).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
