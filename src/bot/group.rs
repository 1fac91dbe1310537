//! A bot with whatever it starts, none of which may outlive the run.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use system::Guard;
pub(super) use system::allow_many_pipes;

/// Any thread may kill it, and dropping it does.
pub(super) struct Group(Mutex<Members>);

struct Members {
    bot: Child,
    guard: Option<Guard>,
}

impl Group {
    pub fn start(mut command: Command) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (guard, mut bot) = Guard::spawn(&mut command)?;
        let (Some(input), Some(output), Some(errors)) =
            (bot.stdin.take(), bot.stdout.take(), bot.stderr.take())
        else {
            unreachable!("all three are piped")
        };
        Ok((Self(Mutex::new(Members { bot, guard: Some(guard) })), input, output, errors))
    }

    /// How the bot ended, if it has by `deadline`.
    pub fn wait_until(&self, deadline: Instant) -> Option<ExitStatus> {
        loop {
            let status = self.lock().bot.try_wait().ok()?;
            if status.is_some() || Instant::now() >= deadline {
                return status;
            }
            thread::sleep(Duration::from_millis(2));
        }
    }

    pub fn kill(&self) {
        let mut members = self.lock();
        members.guard = None;
        if members.bot.kill().is_ok() {
            let _ = members.bot.wait();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Members> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(unix)]
mod system {
    use std::io::{self, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{
        Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit,
    };

    /// Reads the bot's id, and waits for the end of its input, which even `kill -9` of the run brings.
    /// It then kills its own group, and the bot's in case it has made one, as `timeout` does.
    const SCRIPT: &str = r#"trap '' HUP INT TERM; read -r bot && { read -r _; kill -s KILL -- "-$bot"; }; kill -s KILL 0"#;

    /// A shell that leads the bot's process group. Dropping it kills the group.
    pub struct Guard {
        shell: Child,
        bot: Option<Pid>,
    }

    impl Guard {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let shell = Command::new("/bin/sh")
                .args(["-c", SCRIPT, "boneyard-guard"])
                .env_clear()
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn()
                .map_err(|error| io::Error::other(format!("its guard, /bin/sh: {error}")))?;
            let mut guard = Self { shell, bot: None };
            let bot = command.process_group(guard.shell.id().cast_signed()).spawn()?;
            guard.bot = Some(Pid::from_child(&bot));
            if let Some(input) = &mut guard.shell.stdin {
                // Only a bot that has killed its own group already can make this fail.
                let _ = input.write_all(format!("{}\n", bot.id()).as_bytes());
            }
            Ok((guard, bot))
        }
    }

    impl Drop for Guard {
        fn drop(&mut self) {
            for leader in self.bot.into_iter().chain([Pid::from_child(&self.shell)]) {
                let _ = kill_process_group(leader, Signal::KILL);
            }
            let _ = self.shell.wait();
        }
    }

    /// At four pipes a process, a class of bots on many threads passes the usual limit on open files.
    pub fn allow_many_pipes() {
        // The most that macOS grants.
        const WANTED: u64 = 10_240;
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        if current.is_some_and(|current| current < WANTED) {
            let current = Some(maximum.map_or(WANTED, |maximum| maximum.min(WANTED)));
            let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
        }
    }
}

/// Without process groups, only the bot itself can be killed.
#[cfg(not(unix))]
mod system {
    use std::io;
    use std::process::{Child, Command};

    pub struct Guard;

    impl Guard {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            Ok((Self, command.spawn()?))
        }
    }

    pub fn allow_many_pipes() {}
}
