//! Holds the library in WebAssembly to what it gives natively. `.ci/wasm` runs it both ways.

use boneyard::{Error, Game, Player, Reviewer, Rules, Story, Tournament};

/// Prints the native results.
#[cfg(not(target_family = "wasm"))]
fn main() -> Result<(), Error> {
    println!("{}", results()?.join("\n"));
    Ok(())
}

/// WebAssembly can't print, so the status is the number of the first line that differs, or 0.
#[cfg(target_family = "wasm")]
fn main() -> std::process::ExitCode {
    let (mut native, results) = (include_str!(env!("NATIVE_RESULTS")).lines(), results().unwrap());
    let differing = results.iter().position(|line| native.next() != Some(line));
    differing.map_or(0, |place| place as u8 + 1).into()
}

/// A line for each kind of job, with figures at full precision.
fn results() -> Result<Vec<String>, Error> {
    let rules = Rules::default();
    let hand = play(rules, ["learned", "expert"])?;
    let long_match = play(Rules::preset("dominican")?, ["weighted", "random"])?;
    let opening = Game::new(rules, 7);
    let advice = opening.view(opening.turn().unwrap())?.advice();
    let review = Reviewer::new().seat(0).run(&Story::from_game(&hand, &[]), |_, _| {})?.unwrap();
    let field = Tournament::new(rules).enter("learned")?.enter("blocker")?.enter("random")?;
    let no_file = Rules::from_file("missing.toml").unwrap_err();
    Ok(vec![
        format!("learned against expert: {}", hand.position().to_record(&[], None)),
        format!("a match: {:?}", long_match.result().unwrap()),
        format!("advice: {advice:?}"),
        format!("a review: {:?} {:?}", review.to_csv(), review.in_words()),
        format!("a tournament: {:?}", field.games(1000).threads(2).run()?),
        format!("a missing file: {:?}", no_file.kind()),
    ])
}

/// A whole game, with one of the `strategies` for each side.
fn play(rules: Rules, strategies: [&str; 2]) -> Result<Game, Error> {
    let mut players =
        [Player::named(strategies[0], &rules)?, Player::named(strategies[1], &rules)?];
    let mut game = Game::new(rules, 7);
    while let Some(seat) = game.turn() {
        game.play(players[rules.side_of(seat)].choose(&game.view(seat)?)?)?;
    }
    Ok(game)
}
