//! Stopping a job from the keyboard, or by a signal.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::error::Result;

/// A flag that Ctrl-C, SIGTERM or a closed terminal sets, in place of ending the process.
pub(crate) fn catch_interrupt() -> Result<Arc<AtomicBool>> {
    let interrupt = Arc::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&interrupt))?;
    }
    #[cfg(unix)]
    {
        // Finding out takes a millisecond, which a short job shouldn't wait for.
        let interrupt = Arc::clone(&interrupt);
        let catch = || signal_hook::flag::register(signal_hook::consts::SIGHUP, interrupt);
        std::thread::Builder::new().spawn(|| (!ignores_hangups()).then(catch))?;
    }
    Ok(interrupt)
}

/// Whether this runs under `nohup`, which a handler would undo. Safe Rust can't ask, but a child inherits the answer.
#[cfg(unix)]
fn ignores_hangups() -> bool {
    let hung_up = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).output();
    hung_up.is_ok_and(|child| child.status.success())
}
