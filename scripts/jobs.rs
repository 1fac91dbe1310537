//! For benchmark.py: `jobs JOB PRESET COUNT` does that much of a job in Rust, and prints the seconds.

use std::error::Error;
use std::time::Instant;

use boneyard::{Env, Game, Player, Rules};

const GAMES: usize = 1024;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, job, preset, count] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a job, a preset and a count".into());
    };
    let (rules, count, began) = (Rules::preset(preset)?, count.parse()?, Instant::now());
    match job.as_str() {
        "game" => step_games(rules, count)?,
        "env" => step_env(rules, count)?,
        _ => return Err("the jobs are game and env".into()),
    }
    println!("{}", began.elapsed().as_secs_f64());
    Ok(())
}

fn step_games(rules: Rules, games: u64) -> Result<(), boneyard::Error> {
    let mut player = Player::named("level-3", &rules)?;
    for seed in 0..games {
        let mut game = Game::new(rules, seed);
        while let Some(seat) = game.turn() {
            game.play(player.choose(&game.view(seat)?)?)?;
        }
    }
    Ok(())
}

/// Takes each game's first legal action.
fn step_env(rules: Rules, decisions: u64) -> Result<(), boneyard::Error> {
    let mut env = Env::new(rules, GAMES, 0)?.threads(1);
    let mut observation = vec![0.0; GAMES * env.encoder().observation_size()];
    let mut step = env.reset(None, &mut observation)?;
    for _ in 0..decisions / GAMES as u64 {
        let masks = step.action_mask.chunks(env.encoder().action_count());
        let actions = Vec::from_iter(masks.filter_map(|mask| mask.iter().position(|&it| it)));
        step = env.step(&actions, &mut observation)?;
    }
    Ok(())
}
