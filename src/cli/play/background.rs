//! Slow work on other threads, so that the table always answers to Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::error::{Error, Result};

/// The longest that anything here keeps its caller waiting.
const TICK: Duration = Duration::from_millis(25);

/// Items that another thread produces, one ahead of their use at most.
pub(super) struct Feed<T>(Receiver<T>);

impl<T: Send + 'static> Feed<T> {
    pub fn new(mut produce: impl FnMut() -> T + Send + 'static) -> Self {
        let (sender, items) = mpsc::sync_channel(0);
        thread::spawn(move || while sender.send(produce()).is_ok() {});
        Self(items)
    }

    /// The next item, if it comes within a moment.
    pub fn poll(&self) -> Result<Option<T>> {
        poll(&self.0)
    }
}

/// A thread that answers questions in the order asked. It ends once it is dropped and idle.
pub(super) struct Background<Question, Answer> {
    questions: Sender<Question>,
    answers: Receiver<Answer>,
    thread: JoinHandle<()>,
}

impl<Question: Send + 'static, Answer: Send + 'static> Background<Question, Answer> {
    pub fn new(answer: impl FnMut(Question) -> Answer + Send + 'static) -> Self {
        let ((questions, asked), (sender, answers)) = (mpsc::channel(), mpsc::channel());
        let thread = thread::spawn(move || {
            let _ = asked.iter().map(answer).try_for_each(|answer| sender.send(answer));
        });
        Self { questions, answers, thread }
    }

    /// Waits until the thread has ended, and has dropped all that it held.
    pub fn finish(self) {
        drop(self.questions);
        let _ = self.thread.join();
    }

    pub fn ask(&self, question: Question) {
        // If the thread has died, the next poll says so.
        let _ = self.questions.send(question);
    }

    /// The next answer, if it comes within a moment.
    pub fn poll(&self) -> Result<Option<Answer>> {
        poll(&self.answers)
    }
}

fn poll<T>(receiver: &Receiver<T>) -> Result<Option<T>> {
    match receiver.recv_timeout(TICK) {
        Ok(item) => Ok(Some(item)),
        Err(RecvTimeoutError::Timeout) => Ok(None),
        Err(RecvTimeoutError::Disconnected) => Err(Error::io("a thread of the game died")),
    }
}
