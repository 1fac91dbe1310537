//! A bot in a seat: started when first needed, and again after each fault.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use super::Bot;
use super::crew::Roster;
use super::process::Process;
use super::protocol::{read_reply, write_request};
use crate::game::seeds::Luck;
use crate::game::{Move, Table, View};
use crate::strategy::{Fault, Player};
use crate::text::excerpt;

/// A bot that reaches this many faults in a row has withdrawn for good.
const MOST_FAULTS_IN_A_ROW: u32 = 5;

/// What all of one entrant's players share, on every thread.
pub(super) struct Contender {
    bot: Bot,
    timeout: Duration,
    roster: Arc<Roster>,
    faults_in_a_row: AtomicU32,
}

impl Contender {
    pub fn new(bot: Bot, timeout: Duration, roster: Arc<Roster>) -> Self {
        Self { bot, timeout, roster, faults_in_a_row: AtomicU32::new(0) }
    }
}

pub(super) struct BotPlayer {
    contender: Arc<Contender>,
    process: Option<Process>,
    request: Vec<u8>,
    /// A game of forced moves doesn't show that the bot works.
    has_answered: bool,
}

impl BotPlayer {
    pub fn new(contender: Arc<Contender>) -> Self {
        Self { contender, process: None, request: Vec::new(), has_answered: false }
    }

    fn consult(&mut self, view: &View) -> Result<Move, Fault> {
        let Contender { bot, timeout, roster, .. } = &*self.contender;
        write_request(view, &mut self.request);
        let process = match &mut self.process {
            Some(process) => process,
            idle => idle.insert(roster.start(bot).map_err(|error| {
                format!("could not be started: `{}`: {error}", excerpt(&bot.program))
            })?),
        };
        let reply = process.ask(&self.request, *timeout)?;
        read_reply(view, &reply)
            .map_err(|why| format!("answered the illegal move `{}`: {why}", excerpt(&reply)).into())
    }

    /// Ends the process, and adds to `fault` all that its author needs to reproduce it.
    fn report(&mut self, fault: &str) -> Fault {
        let request = String::from_utf8_lossy(self.request.trim_ascii_end());
        let stderr = match self.process.take().map(Process::last_words).unwrap_or_default() {
            lines if lines.is_empty() => "is empty".to_owned(),
            lines => format!("ends:\n    {}", lines.join("\n    ")),
        };
        format!("{fault}\n  request: {request}\n  its standard error {stderr}").into()
    }
}

impl Player for BotPlayer {
    fn decide(&mut self, table: &Table, luck: Luck) -> Result<Move, Fault> {
        let faults_before = self.contender.faults_in_a_row.load(Ordering::Relaxed);
        let answer = self.consult(&table.view(luck));
        self.has_answered = answer.is_ok();
        answer.map_err(|fault| {
            // Faults that overlap on several threads count once, or one stall of the machine would be five.
            let (faults, order) = (&self.contender.faults_in_a_row, Ordering::Relaxed);
            let _ = faults.compare_exchange(faults_before, faults_before + 1, order, order);
            self.report(&fault)
        })
    }

    fn game_over(&mut self) {
        if std::mem::take(&mut self.has_answered) {
            let forgive = |faults| (1..MOST_FAULTS_IN_A_ROW).contains(&faults).then_some(0);
            let faults = &self.contender.faults_in_a_row;
            let _ = faults.fetch_update(Ordering::Relaxed, Ordering::Relaxed, forgive);
        }
    }

    fn has_withdrawn(&self) -> bool {
        self.contender.faults_in_a_row.load(Ordering::Relaxed) >= MOST_FAULTS_IN_A_ROW
    }
}

impl Drop for BotPlayer {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            self.contender.roster.dismiss(process);
        }
    }
}
