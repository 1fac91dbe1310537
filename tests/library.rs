//! The library, used as another crate would use it.

#[path = "fixtures/v1/program.rs"]
mod first_release;

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use boneyard::{
    Entrant, ErrorKind, Game, IfExists, Move, Pile, Player, Position, Record, RecordChecker, Rules,
    Strategy, Summary, Tournament, Tuner, Verdict, View,
};

fn preset(name: &str) -> Rules {
    Rules::preset(name).unwrap()
}

fn duel(rules: Rules, names: [&str; 2]) -> Tournament {
    Tournament::new(rules).enter(names[0]).unwrap().enter(names[1]).unwrap()
}

fn pile(tiles: &str) -> Pile {
    tiles.split_whitespace().map(|tile| tile.parse().unwrap()).collect()
}

/// Seat 0 has to lead 2-2. Seat 1 then draws 1-2.
fn tiny() -> Position {
    let rules = Rules::default().with([("set", "2"), ("hand", "2")]).unwrap();
    Position::new(rules, &[pile("2-2 0-1"), pile("1-1 0-0")], &pile("1-2 0-2")).unwrap()
}

/// A line of that program, to ten decimals and without the intervals over several pairings, which were too narrow.
fn lasting_part(line: &str) -> String {
    let words: Vec<&str> = line.split(' ').collect();
    let line = match words[..] {
        _ if words.get(10) == Some(&"Estimate") => [&words[..7], &words[10..14]].concat().join(" "),
        [count, leader] if leader.starts_with("{\"value\"") => {
            format!("{count} {}", leader.split(',').next().unwrap())
        }
        _ => line.to_owned(),
    };
    let runs = line.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit());
    String::from_utf8(runs.flat_map(|run| &run[..run.len().min(10)]).copied().collect()).unwrap()
}

#[test]
fn a_program_for_the_first_release_prints_the_same() {
    // The results are non-exhaustive, and their derived `Debug` shows the fields added since.
    let output = first_release::output().unwrap();
    let output =
        output.replace(", breakdown: [], pooled: [] }", " }").replace(", forfeits: 0 }", " }");
    let [found, expected] = [&output, include_str!("fixtures/v1/program.txt")]
        .map(|text| text.lines().map(lasting_part).collect::<Vec<_>>());
    assert_eq!(found, expected);
}

#[test]
fn a_stepped_game_is_the_game_that_a_tournament_plays() {
    for rules in ["classic", "partners", "all-fives"].map(preset) {
        let (folder, names) = (tempfile::tempdir().unwrap(), ["blocker", "most-suits"]);
        duel(rules, names)
            .seed(9)
            .games(2)
            .save_records()
            .save_to(&folder, IfExists::Refuse)
            .run()
            .unwrap();
        let mut players = names.map(|name| Player::named(name, &rules).unwrap());
        let mut game = Game::new(rules, 9);
        while let Some(seat) = game.turn() {
            game.play(players[seat % 2].choose(&game.view(seat).unwrap()).unwrap()).unwrap();
        }
        let seats: Vec<&str> = (0..rules.players()).map(|seat| names[seat % 2]).collect();
        let records: String =
            game.hands().iter().map(|hand| hand.to_record(&seats, Some((0, 0))) + "\n").collect();
        assert!(
            fs::read_to_string(folder.path().join("games.jsonl")).unwrap().starts_with(&records)
        );

        let mut checker = RecordChecker::default();
        Record::read(records.as_bytes())
            .for_each(|record| checker.check(&record.unwrap()).unwrap());
        assert_eq!(
            game.result().unwrap().winner(),
            game.position().result().unwrap().game_winner()
        );
    }
}

#[test]
fn bad_deals_seats_and_moves_are_errors_that_change_nothing() {
    let rules = *tiny().rules();
    for (hands, boneyard) in [
        (["2-2 0-1", "1-1 0-1"], "1-2 0-2"),
        (["2-2", "1-1 0-0 0-1"], "1-2 0-2"),
        (["2-2 0-1", "1-1 0-0"], "1-2 200-3"),
    ] {
        assert_eq!(
            Position::new(rules, &hands.map(pile), &pile(boneyard)).unwrap_err().kind(),
            ErrorKind::Input
        );
    }
    let mut game = Game::from_position(tiny(), 0);
    assert_eq!(game.view(2).err().unwrap().kind(), ErrorKind::Input);

    let foreign: Vec<Move> = (0..50)
        .flat_map(|seed| Game::new(preset("block"), seed).moves().collect::<Vec<_>>())
        .collect();
    let mut played = Vec::new();
    loop {
        let (before, legal) =
            (game.position().to_record(&[], None), game.moves().collect::<Vec<_>>());
        for &play in foreign.iter().chain(&played).filter(|play| !legal.contains(play)) {
            assert_eq!(game.play(play).unwrap_err().kind(), ErrorKind::IllegalMove);
        }
        assert_eq!(game.position().to_record(&[], None), before);
        let Some(&play) = legal.first() else { break };
        game.play(play).unwrap();
        played.push(play);
    }
    assert_eq!((played.len(), game.result().unwrap().score(0)), (3, 2));
    let error =
        Player::named("expert", &rules).unwrap().choose(&game.view(0).unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::IllegalMove);
}

#[test]
fn sampled_positions_agree_with_the_view_at_every_moment_and_seat() {
    for (name, seed) in ["classic", "partners", "cuban", "all-fives"]
        .into_iter()
        .flat_map(|name| (0..5).map(move |seed| (name, seed)))
    {
        let mut real = Game::new(preset(name), seed).position().clone();
        real.play_out(|view| Ok(view.best_move(|_| 0))).unwrap();
        assert_eq!(real.view(0).unwrap().sample_positions().count(), 0);
        for (events, seat) in
            (0..real.history().len()).flat_map(|events| [(events, 0), (events, 1)])
        {
            let then = real.rewind(events);
            let view = then.view(seat).unwrap();
            for sample in view.sample_positions().take(3) {
                assert_eq!(
                    (sample.hand(seat), sample.history(), sample.turn()),
                    (view.hand(), view.history(), then.turn())
                );
                // Its record is checked from the deal on, so the deal has to be a real one.
                let record = Record::read(sample.to_record(&[], None).as_bytes()).next().unwrap();
                record.unwrap().position().unwrap();
            }
        }
    }
}

#[test]
fn a_position_is_solved_or_says_why_not() {
    // Every move is forced, and seat 0 goes out against 0-0 and 1-1.
    assert_eq!(tiny().solve(100).unwrap().value, 2);
    assert_eq!(tiny().count_continuations(100), Ok(1));
    let large = Game::new(preset("cuban"), 0);
    assert_eq!(large.position().solve(10).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn advice_needs_only_a_hand_and_a_history() {
    let rules = preset("block").with([("set", "2"), ("hand", "3")]).unwrap();
    let position = Position::from_history(rules, "0-2 2-2", "0-1 1-2", None).unwrap();
    let advice = position.view(position.turn().unwrap()).unwrap().advice();
    assert_eq!((advice[0].score.value, advice[2].play.to_string()), (1.0, "0-2 tail".to_owned()));
}

#[test]
fn a_wrapped_player_plays_as_itself_and_oracle_cannot_be_wrapped() {
    struct Wrapped(Player);
    impl Strategy for Wrapped {
        fn choose(&mut self, view: &View) -> Move {
            self.0.choose(view).unwrap()
        }
    }
    let (rules, name) = (preset("partners"), "monte-carlo:samples=8");
    let field = Tournament::new(rules).enter("random").unwrap().games(20);
    // It is built for other rules on purpose, and has to follow the game's.
    let wrapped = move || Wrapped(Player::named(name, &preset("cuban")).unwrap());
    assert_eq!(
        field.clone().enter_own(name, wrapped).run().unwrap(),
        field.enter(name).unwrap().run().unwrap()
    );

    let (game, mut oracle) =
        (Game::new(preset("block"), 0), Player::named("oracle", &rules).unwrap());
    assert_eq!(oracle.choose(&game.view(0).unwrap()).unwrap_err().kind(), ErrorKind::Input);
    assert!(game.moves().any(|play| Ok(play) == oracle.choose_in(game.position())));
}

#[test]
fn an_observer_sees_every_game_and_can_stop_the_run() {
    let stop = Arc::new(AtomicBool::new(false));
    let endless = duel(preset("classic"), ["random", "most-suits"]).games(1 << 36);
    let mut run = endless.report_games().stop_on(Arc::clone(&stop)).start().unwrap();
    let (mut games, mut wins) = (0, 0);
    let observed = run.play(|update| {
        for game in update.games() {
            games += 1;
            wins += u64::from(
                game.result().winner().is_some_and(|side| game.players()[side] == "random"),
            );
        }
        stop.store(update.games_played() > 5000, Ordering::Relaxed);
    });
    let summary = run.summary();
    assert!(observed.is_ok() && !summary.is_complete() && games > 5000);
    assert_eq!(
        (
            summary.games_played(),
            summary.results().pairing("random", "most-suits").unwrap().games.wins
        ),
        (games, wins)
    );
}

#[test]
fn a_folder_is_written_loaded_resumed_and_merged() {
    let (root, field) = (tempfile::tempdir().unwrap(), duel(preset("draw"), ["random", "blocker"]));
    let [run, one, two, all] = ["run", "one", "two", "all"].map(|name| root.path().join(name));
    let expected = field.clone().games(200).run().unwrap();

    field.clone().games(60).save_to(&run, IfExists::Refuse).run().unwrap();
    assert_eq!(
        field.clone().save_to(&run, IfExists::Refuse).run().unwrap_err().kind(),
        ErrorKind::Input
    );
    assert_eq!(Tournament::resume(&run).unwrap().games(200).run().unwrap(), expected);
    assert_eq!(Summary::load(&run).unwrap().results(), &expected);

    for (folder, index) in [(&one, 1), (&two, 2)] {
        field.clone().games(200).shard(index, 2).save_to(folder, IfExists::Refuse).run().unwrap();
    }
    let merged = Summary::merge(&[one, two], &all, IfExists::Refuse).unwrap();
    assert_eq!(merged.results(), &expected);
    assert_eq!(merged.to_html(), fs::read_to_string(run.join("report.html")).unwrap());
    assert!(field.shard(0, 0).run().is_err());
}

#[test]
fn a_panic_keeps_the_games_before_it_in_the_folder() {
    struct Fragile(u32);
    impl Strategy for Fragile {
        fn choose(&mut self, view: &View) -> Move {
            self.0 = self.0.checked_sub(1).expect("on purpose");
            view.best_move(|_| 0)
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let field = |moves| {
        let field =
            Tournament::new(preset("classic")).enter("random").unwrap().games(20_000).threads(1);
        field.enter_own("fragile", move || Fragile(moves)).save_to(&folder, IfExists::Resume)
    };
    assert_eq!(field(20_000).run().unwrap_err().kind(), ErrorKind::Player);
    assert!((1..20_000).contains(&Summary::load(&folder).unwrap().games_played()));
    let straight =
        duel(preset("classic"), ["random", "heaviest-first"]).games(20_000).run().unwrap();
    assert_eq!(field(u32::MAX).run().unwrap().pairings[0].games, straight.pairings[0].games);
}

#[cfg(unix)]
#[test]
fn a_bot_plays_or_fails_with_its_own_kind_of_error() {
    let script = concat!("sh '", env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/first.sh'");
    let field = Tournament::new(preset("block")).enter("random").unwrap().games(10);
    let results = field.clone().entrant(Entrant::bot("first", script).unwrap()).run().unwrap();
    assert!(results.pairing("first", "random").is_some_and(|it| it.tiles_per_game > 5.0));

    let dead = field.entrant(Entrant::bot("dead", "false").unwrap());
    assert_eq!(dead.clone().run().unwrap_err().kind(), ErrorKind::Player);
    assert_eq!(dead.forfeit_faults(true).run().unwrap().pairings[0].forfeits, 10);
}

#[test]
fn a_comparison_decides_and_tuned_weights_can_be_entered() {
    let rules = preset("block");
    let tuner = Tuner::new(rules).against(Entrant::built_in("random", &rules).unwrap());
    assert!(
        tuner.clone().games(0).run(|_, _| {}).is_err() && Tuner::new(rules).run(|_, _| {}).is_err()
    );
    let tuned = tuner.generations(4).games(400).run(|_, _| {}).unwrap();
    let mut run = Tournament::new(rules)
        .entrant(tuned.entrant)
        .enter("random")
        .unwrap()
        .compare(0.0, 20.0)
        .start()
        .unwrap();
    run.play(|_| {}).unwrap();
    let comparison = run.summary().comparison().unwrap();
    assert_eq!((&*comparison.challenger, comparison.verdict), ("tuned", Verdict::Accepted));
}

#[test]
fn a_built_in_strategy_takes_its_defaults_from_the_rules_that_it_plays_by() {
    let cuban = Rules::preset("cuban").unwrap();
    let duel = |rules| Tournament::new(rules).enter("weighted")?.enter("random");
    let results =
        |duel: Result<Tournament, _>| duel.unwrap().rules(cuban).games(200).run().unwrap();
    assert_eq!(results(duel(Rules::default())), results(duel(cuban)));
}

#[test]
fn settings_that_can_come_to_nothing_are_refused() {
    let duel = Tournament::new(Rules::default()).enter("blocker").unwrap().enter("random").unwrap();
    let refusal = |duel: Tournament| duel.run().unwrap_err().to_string();
    assert!(refusal(duel.clone().compare(0.0, 5.0).shard(1, 2)).contains("shards"));
    assert!(refusal(duel.save_games()).contains("save_to"));
}

#[test]
fn a_report_gives_no_command_for_players_that_the_command_lacks() {
    struct Panics;
    impl Strategy for Panics {
        fn choose(&mut self, _: &View) -> Move {
            panic!("on purpose")
        }
    }
    let field = Tournament::new(Rules::default()).enter("random").unwrap();
    let page = |field: Tournament| field.start().unwrap().summary().to_html();
    assert!(page(field.clone().enter("oracle").unwrap()).contains("boneyard tournament oracle"));
    assert!(!page(field.enter_own("oracle", || Panics)).contains("boneyard tournament"));

    let tuner = Tuner::new(Rules::default()).against(Entrant::own("panics", || Panics));
    assert_eq!(tuner.run(|_, _| {}).unwrap_err().kind(), ErrorKind::Player);
}

#[test]
fn an_error_has_its_source_and_names_no_flag() {
    let folder = tempfile::tempdir().unwrap();
    let missing = Rules::from_file(folder.path().join("none.toml")).unwrap_err();
    let source = std::error::Error::source(&missing).unwrap().downcast_ref::<std::io::Error>();
    assert_eq!(source.unwrap().kind(), std::io::ErrorKind::NotFound);

    let duel = Tournament::new(Rules::default()).enter("random").unwrap().enter("blocker").unwrap();
    let saved = duel.games(2).save_to(folder.path(), boneyard::IfExists::Refuse);
    saved.clone().run().unwrap();
    let taken = saved.run().unwrap_err();
    assert!(taken.to_string().ends_with("already holds a run (run.json)"), "{taken}");
    assert_eq!(taken.remedy(), Some(&boneyard::Remedy::Replace));
}

/// Each cell has the wins, the ties and the tiles a game that version 0.1.0 gave in 24 games against `heaviest-first`.
#[test]
fn the_frozen_players_play_the_same_games_by_hundreds_of_rule_sets() {
    let rows: Vec<&str> =
        include_str!("fixtures/v1/frozen-by-any-rules.csv").lines().skip(1).collect();
    assert_eq!(rows.len(), 400);
    for row in rows {
        let cells: Vec<&str> = row.split(',').collect();
        let (base, changes) = cells[0].split_once(' ').unwrap();
        let changes = changes.split(' ').map(|it| it.split_once('=').unwrap());
        let rules = preset(base).with(changes).unwrap();
        for (player, expected) in ["weighted-1", "learned-1"].into_iter().zip(&cells[1..]) {
            let found = Tournament::new(rules).enter(player).map_or("refused".into(), |run| {
                let results =
                    run.enter("heaviest-first").unwrap().games(24).threads(1).run().unwrap();
                let it = results.pairing(player, "heaviest-first").unwrap();
                format!("{} {} {:.3}", it.games.wins, it.games.ties, it.tiles_per_game)
            });
            assert_eq!(found, *expected, "{player} by {}", cells[0]);
        }
    }
}
