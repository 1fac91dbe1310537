//! Keeping Python on the thread that called, while Rust plays on others.
//!
//! A policy is then called one batch at a time, within its caller's `torch.no_grad()` and the like.
//! Ctrl-C is seen, and no thread needs the interpreter once the call has returned.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;
use std::{panic, thread};

use boneyard::{Encoder, Entrant, Rules, View};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{actions, rows};
use crate::classes::Player;
use crate::convert::OrRaise;

/// The longest that Ctrl-C waits.
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// A player as the package's Python code hands it over.
#[derive(FromPyObject)]
pub(crate) enum Entered {
    Alone(One),
    Pair(One, One),
}

#[derive(FromPyObject)]
pub(crate) enum One {
    Named(String),
    Held(Py<Player>),
    /// Its name, and its place among the functions.
    Policy(String, usize),
}

impl Entered {
    /// The name and the place of each policy in it.
    pub fn policies(&self) -> Vec<(String, usize)> {
        let policy = |one: &One| match one {
            One::Named(_) | One::Held(_) => None,
            One::Policy(name, function) => Some((name.clone(), *function)),
        };
        match self {
            Self::Alone(one) => policy(one).into_iter().collect(),
            Self::Pair(first, second) => policy(first).into_iter().chain(policy(second)).collect(),
        }
    }
}

enum Message {
    Ask(Question),
    Done,
}

struct Question {
    name: Arc<str>,
    function: usize,
    games: usize,
    observation: Vec<f32>,
    action_mask: Vec<bool>,
    answer: SyncSender<Vec<usize>>,
}

/// Not a channel: on macOS that parks its thread on a semaphore, which a fork leaves invalid.
#[derive(Default)]
struct Inbox {
    messages: Mutex<VecDeque<Message>>,
    arrival: Condvar,
}

impl Inbox {
    fn send(&self, message: Message) {
        self.messages.lock().expect("nothing panics under this lock").push_back(message);
        self.arrival.notify_one();
    }

    fn receive(&self, patience: Duration) -> Option<Message> {
        let messages = self.messages.lock().ok()?;
        self.arrival.wait_timeout_while(messages, patience, |it| it.is_empty()).ok()?.0.pop_front()
    }
}

pub(crate) struct Caller {
    inbox: Arc<Inbox>,
    /// Whether a policy's illegal action is left for the run to count as a forfeit.
    forfeits: bool,
    pub stop: Arc<AtomicBool>,
}

/// Tells the caller that its job is over, even by a panic.
struct Ending<'a>(&'a Inbox);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.send(Message::Done);
    }
}

impl Caller {
    pub fn new(forfeits: bool) -> Self {
        Self { inbox: Arc::default(), forfeits, stop: Arc::default() }
    }

    /// The labels of the `bots` are names too.
    pub fn entrant(&self, player: &Entered, bots: &[Entrant], rules: &Rules) -> PyResult<Entrant> {
        let entrant = |one: &One| match one {
            One::Named(name) => Entrant::among(bots, name, rules).or_raise(),
            One::Held(player) => Ok(player.get().entrant.clone()),
            One::Policy(name, function) => Ok(self.policy(name, *function)),
        };
        match player {
            Entered::Alone(one) => entrant(one),
            Entered::Pair(first, second) => Ok(Entrant::pair(entrant(first)?, entrant(second)?)),
        }
    }

    pub fn policy(&self, label: &str, function: usize) -> Entrant {
        let (inbox, name) = (Arc::downgrade(&self.inbox), Arc::from(label));
        Entrant::policy(label, move |views: &[View]| {
            let (encoder, games) = (Encoder::new(views[0].rules()), views.len());
            let (size, count) = (encoder.observation_size(), encoder.action_count());
            let (mut observation, mut action_mask) =
                (vec![0.0; games * size], vec![false; games * count]);
            for (row, view) in views.iter().enumerate() {
                encoder.observe(view, &mut observation[row * size..][..size]);
                encoder.mask(view, &mut action_mask[row * count..][..count]);
            }
            let (name, (answer, answered)) = (Arc::clone(&name), sync_channel(1));
            let question = Question { name, function, games, observation, action_mask, answer };
            // Held weakly, so that a question that nobody will read is dropped, and its thread ends.
            inbox.upgrade().ok_or("Python has stopped asking")?.send(Message::Ask(question));
            Ok(answered.recv()?)
        })
    }

    /// Runs `job` on another thread. Meanwhile it answers for the policies with their `functions`, and calls `tick`.
    ///
    /// The first exception, Ctrl-C among them, stops the job, and is raised once that has returned.
    pub fn attend<T: Send>(
        &self,
        py: Python,
        functions: &[Bound<PyAny>],
        mut tick: impl FnMut() -> PyResult<()>,
        job: impl FnOnce() -> Result<T, boneyard::Error> + Send,
    ) -> PyResult<T> {
        self.stop.store(false, Relaxed);
        thread::scope(|scope| {
            let job = thread::Builder::new().spawn_scoped(scope, move || {
                let _ending = Ending(&self.inbox);
                job()
            })?;
            let mut outcome = Ok(());
            loop {
                match py.detach(|| self.inbox.receive(LOOK_EVERY)) {
                    Some(Message::Done) => break,
                    Some(Message::Ask(question)) => {
                        outcome = outcome.and_then(|()| self.answer(question, functions));
                    }
                    None => {}
                }
                outcome = outcome.and_then(|()| py.check_signals()).and_then(|()| tick());
                self.stop.store(outcome.is_err(), Relaxed);
            }
            let done = job.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
            outcome.and_then(|()| done.or_raise())
        })
    }

    fn answer(&self, question: Question, functions: &[Bound<PyAny>]) -> PyResult<()> {
        let Question { name, function, games, observation, action_mask, answer } = question;
        let (function, listed) = (&functions[function], action_mask.clone());
        let py = function.py();
        let given =
            function.call1((rows(py, observation, games)?, rows(py, action_mask, games)?))?;
        let in_answer = |error: PyErr| {
            let message = format!("in the answer of the policy `{name}`: {}", error.value(py));
            PyErr::from_type(error.get_type(py), message)
        };
        let chosen = actions(&given, games, |_| self.forfeits).map_err(in_answer)?;
        let mut masks = listed.chunks(listed.len() / games).zip(&chosen);
        let illegal = masks.position(|(mask, &action)| mask.get(action) != Some(&true));
        if let Some(game) = illegal.filter(|_| !self.forfeits) {
            let message = format!("game {game}: action {} is not in its mask", chosen[game]);
            return Err(in_answer(PyValueError::new_err(message)));
        }
        // Nobody waits for it if the run has failed meanwhile.
        let _ = answer.send(chosen);
        Ok(())
    }
}
