//! A bot in a seat: started when first needed, and again after each fault.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::pool::{ProcessPool, Registry};
use super::process::Process;
use super::protocol::{read_reply, write_request};
use super::{Bot, group, trial};
use crate::game::seeds::PlayerSeed;
use crate::game::{Move, Table, View};
use crate::rules::Rules;
use crate::strategy::{Fault, PlayerFactory, SeatedPlayer, Spec};
use crate::text::excerpt;

const FAULTS_FOR_A_NEW_TRIAL: u32 = 5;

/// What all of one entrant's players share, on every thread.
struct BotState {
    bot: Bot,
    timeout: Duration,
    registry: Arc<Registry>,
    /// How the bot's last trial went, if it has had one.
    trial: Mutex<Option<Result<(), Fault>>>,
    /// The count depends on the threads and the field, so it only ever calls for another trial.
    faults_in_a_row: AtomicU32,
}

impl Bot {
    /// An entrant whose players each start this bot in `pool` when they first have a choice to make.
    pub fn factory(&self, pool: &ProcessPool) -> PlayerFactory {
        group::allow_many_pipes();
        let (label, command) = (self.name.clone(), Some(self.command.clone()));
        let state = Arc::new(BotState {
            bot: self.clone(),
            timeout: pool.timeout,
            registry: Arc::clone(&pool.registry),
            trial: Mutex::default(),
            faults_in_a_row: AtomicU32::new(0),
        });
        let spec = Spec { label, name: "bot".into(), command, ..Spec::default() };
        PlayerFactory::new(spec, move || Box::new(BotPlayer::new(Arc::clone(&state))))
    }
}

struct BotPlayer {
    state: Arc<BotState>,
    process: Option<Process>,
    request: Vec<u8>,
}

impl BotPlayer {
    fn new(state: Arc<BotState>) -> Self {
        Self { state, process: None, request: Vec::new() }
    }

    fn ask(&mut self, view: &View) -> Result<Move, Fault> {
        self.exchange(view).map_err(|fault| self.report(&fault))
    }

    fn exchange(&mut self, view: &View) -> Result<Move, Fault> {
        let BotState { bot, timeout, registry, .. } = &*self.state;
        write_request(view, &mut self.request);
        let process = match &mut self.process {
            Some(process) => process,
            idle => idle.insert(registry.start(bot).map_err(|error| {
                let kind = "could not be started";
                Fault::new(kind, format_args!("{kind}: `{}`: {error}", excerpt(&bot.program)))
            })?),
        };
        let reply = process.ask(&self.request, *timeout)?;
        read_reply(view, &reply).map_err(|why| {
            let report = format!("answered the illegal move `{}`: {why}", excerpt(&reply));
            Fault::new("answered an illegal move", report)
        })
    }

    /// Ends the process, and adds to `fault` all that its author needs to reproduce it.
    fn report(&mut self, fault: &Fault) -> Fault {
        let request = String::from_utf8_lossy(self.request.trim_ascii_end());
        let stderr = match self.process.take().map(Process::last_words).unwrap_or_default() {
            lines if lines.is_empty() => "is empty".to_owned(),
            lines => format!("ends:\n    {}", lines.join("\n    ")),
        };
        let report = format!("{fault}\n  request: {request}\n  its standard error {stderr}");
        Fault::new(fault.kind, report)
    }
}

impl SeatedPlayer for BotPlayer {
    fn decide(&mut self, table: &Table, player_seed: PlayerSeed) -> Result<Move, Fault> {
        let answer = self.ask(&table.view(player_seed));
        let faults = &self.state.faults_in_a_row;
        match answer {
            Ok(_) => faults.store(0, Ordering::Relaxed),
            Err(_) => _ = faults.fetch_add(1, Ordering::Relaxed),
        }
        answer
    }

    fn check_in(&mut self, rules: &Rules) -> Result<(), Fault> {
        let BotState { trial: last_trial, faults_in_a_row, .. } = &*self.state;
        let mut last_trial = last_trial.lock().unwrap_or_else(PoisonError::into_inner);
        if faults_in_a_row.load(Ordering::Relaxed) >= FAULTS_FOR_A_NEW_TRIAL {
            faults_in_a_row.store(0, Ordering::Relaxed);
            last_trial.take_if(|outcome| outcome.is_ok());
        }
        let hold_trial = || {
            // The trial has a process of its own, so that it leaves no trace on the games that count.
            let mut stand_in = Self::new(Arc::clone(&self.state));
            trial::hold(rules, |view| stand_in.ask(view))
        };
        last_trial.get_or_insert_with(hold_trial).clone()
    }
}

impl Drop for BotPlayer {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            self.state.registry.dismiss(process);
        }
    }
}
