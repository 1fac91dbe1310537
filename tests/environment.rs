//! Policies and the environment, used as another crate would use them.

use std::error::Error as _;
use std::fs;

use boneyard::{Encoder, Entrant, Env, ErrorKind, Fact, IfExists, Rules, Step, Tournament, View};

/// A policy that takes the first listed move, as `heaviest-first` does.
fn copy() -> Entrant {
    let first =
        |view: &View| Encoder::new(view.rules()).to_action(view, view.moves().next().unwrap());
    Entrant::policy("copy", move |views| Ok(views.iter().map(first).collect()))
}

/// A reset, or else a step with these `actions`, and its observations.
fn step(env: &mut Env, games: usize, actions: Option<&[usize]>) -> (Step, Vec<f32>) {
    let mut observation = vec![f32::NAN; games * env.encoder().observation_size()];
    let step = match actions {
        Some(actions) => env.step(actions, &mut observation),
        None => env.reset(None, &mut observation),
    };
    (step.unwrap(), observation)
}

fn first_actions(env: &Env, step: &Step) -> Vec<usize> {
    let masks = step.action_mask.chunks(env.encoder().action_count());
    masks.map(|mask| mask.iter().position(|&it| it).unwrap()).collect()
}

#[test]
fn a_policy_writes_the_files_of_the_strategy_that_it_copies() {
    for preset in ["classic", "partners", "all-fives", "mexican-train", "chicken-foot"] {
        let rules = Rules::preset(preset).unwrap();
        let files =
            [copy(), Entrant::built_in("copy=heaviest-first", &rules).unwrap()].map(|entrant| {
                let folder = tempfile::tempdir().unwrap();
                let field = Tournament::new(rules).entrant(entrant).enter("random").unwrap();
                let run =
                    field.enter("blocker").unwrap().games(if rules.is_match() { 8 } else { 1100 });
                let logged = run.by(Fact::Opening).save_games().save_records();
                logged.save_to(&folder, IfExists::Refuse).run().unwrap();
                ["pairings.csv", "breakdown.csv", "games.csv", "games.jsonl"]
                    .map(|file| fs::read_to_string(folder.path().join(file)).unwrap())
            });
        assert!(files[0] == files[1], "{preset}");
    }
}

#[test]
fn a_policy_that_fails_stops_the_run_and_an_illegal_action_forfeits_one_game() {
    let meet = |policy| {
        let duel = Tournament::new(Rules::default()).entrant(policy).enter("random").unwrap();
        duel.games(100).forfeit_faults(true).run()
    };
    let error = meet(Entrant::policy("tired", |_| Err("no GPU".into()))).unwrap_err();
    assert_eq!((error.kind(), &*error.to_string()), (ErrorKind::Player, "tired failed: no GPU"));
    assert_eq!(error.source().unwrap().to_string(), "no GPU");
    let error = meet(Entrant::policy("mute", |_| Ok(Vec::new()))).unwrap_err();
    assert!(error.to_string().starts_with("mute gave 0 actions for "), "{error}");

    let results = meet(Entrant::policy("lost", |views| Ok(vec![56; views.len()]))).unwrap();
    let lost = results.pairings.iter().find(|it| it.strategy == "lost").unwrap();
    assert!(lost.forfeits > 90 && lost.games.losses >= lost.forfeits, "{lost:?}");
}

#[test]
fn an_opponent_gives_the_same_steps_as_a_policy_and_on_any_threads() {
    let rules = Rules::preset("dominican").unwrap();
    let named = Entrant::built_in("heaviest-first", &rules).unwrap();
    let mut envs = [(named, 1), (copy(), 3)].map(|(opponent, threads)| {
        Env::new(rules, 400, 5).unwrap().threads(threads).opponent(&opponent).unwrap()
    });
    let (mut steps, mut ended) = (envs.each_mut().map(|env| step(env, 400, None)), 0);
    while ended < 400 {
        assert!(steps[0] == steps[1]);
        let actions = first_actions(&envs[0], &steps[0].0);
        steps = envs.each_mut().map(|env| step(env, 400, Some(&actions)));
        ended += steps[0].0.terminated.iter().filter(|&&it| it).count();
    }
    assert_eq!(envs[1].reset(None, &mut [0.0]).unwrap_err().kind(), ErrorKind::Input);
    let error = envs[1].step(&[56; 400], &mut steps[1].1).unwrap_err();
    assert!(error.kind() == ErrorKind::IllegalMove && error.to_string().starts_with("game 0: "));
}

/// So many steps in which every game takes its first action, from where `last` left them.
fn play_on(env: &mut Env, last: &Step, count: usize) -> Vec<(Step, Vec<f32>)> {
    let mut actions = first_actions(env, last);
    let next = |_| {
        let taken = step(env, actions.len(), Some(&actions));
        actions = first_actions(env, &taken.0);
        taken
    };
    (0..count).map(next).collect()
}

#[test]
fn a_restored_environment_goes_on_the_same_against_any_opponent() {
    let alone = Rules::presets().map(|(preset, _)| (preset, None, 400));
    let named = Entrant::catalogue().into_iter().map(|it| ("classic", Some(it.name), 8));
    let others = ["learned+random", "weighted:pips=-1", "priority:prefer double", "copy+learned"];
    for (preset, opponent, steps) in
        alone.chain(named).chain(others.map(|it| ("dominican", Some(it), 60)))
    {
        let (rules, own) = (Rules::preset(preset).unwrap(), [copy()]);
        let opponent = opponent.map(|name| Entrant::among(&own, name, &rules).unwrap());
        let env = Env::new(rules, 3, 9).unwrap();
        let mut env = opponent.iter().try_fold(env, Env::opponent).unwrap();
        let restored = |env: &Env| Env::from_bytes(&env.to_bytes(), &own).unwrap();
        let mut early = restored(&env);
        let start = step(&mut env, 3, None);
        assert!(start == step(&mut early, 3, None));
        let (last, _) = play_on(&mut env, &start.0, steps).pop().unwrap();
        let mut copy = restored(&restored(&env));
        let go_on = |env: &mut Env| (play_on(env, &last, steps), step(env, 3, None));
        assert!(go_on(&mut env) == go_on(&mut copy), "{preset} {opponent:?}");
    }
}

#[test]
fn a_saved_environment_opens_in_later_versions_and_a_damaged_one_is_refused() {
    let saved = include_str!("fixtures/v1/environment.json");
    let rules = Rules::preset("all-fives").unwrap();
    let opponent = Entrant::built_in("blocker", &rules).unwrap();
    let mut env = Env::new(rules, 2, 1).unwrap().opponent(&opponent).unwrap();
    let (start, _) = step(&mut env, 2, None);
    let (last, _) = play_on(&mut env, &start, 60).pop().unwrap();
    let mut restored = Env::from_bytes(saved.as_bytes(), &[]).unwrap();
    assert!(play_on(&mut env, &last, 60) == play_on(&mut restored, &last, 60));
    for (old, new, cause) in [
        ("\"seed\":1", "\"seed\":2", "damaged"),
        ("\"games\":2", "\"games\":3", "damaged"),
        ("\"version\":1", "\"version\":2", "format version 2"),
        ("\"networks\":[0]", "\"networks\":[9]", "cut short"),
        ("\"name\":\"blocker", "\"name\":\"custom", "`blocker` has to be given again"),
    ] {
        let error = Env::from_bytes(saved.replace(old, new).as_bytes(), &[]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

/// Trained models depend on every value, so these sums may never change.
#[test]
fn observations_are_those_of_the_first_release_that_had_them() {
    let mut sums = String::from("preset,crc32\n");
    for (preset, _) in Rules::presets() {
        let mut env = Env::new(Rules::preset(preset).unwrap(), 8, 0).unwrap();
        let (mut actions, mut sum) = (None, crc32fast::Hasher::new());
        for _ in 0..100 {
            let (step, observation) = step(&mut env, 8, Option::as_deref(&actions));
            observation.iter().for_each(|value| sum.update(&value.to_le_bytes()));
            step.action_mask.iter().for_each(|&is_listed| sum.update(&[is_listed.into()]));
            actions = Some(first_actions(&env, &step));
        }
        sums += &format!("{preset},{}\n", sum.finalize());
    }
    assert!(sums.lines().eq(include_str!("fixtures/v1/observations.csv").lines()), "{sums}");
}
