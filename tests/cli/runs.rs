//! Helpers for tests of run folders, and of runs that are stopped on the way.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;

use serde_json::Value;

use crate::sandbox::Sandbox;

const RUN_FILES: [&str; 6] =
    ["run.json", "checkpoint.json", "pairings.csv", "standings.csv", "games.csv", "games.jsonl"];

impl Sandbox {
    pub fn manifest(&self, folder: &str) -> Value {
        serde_json::from_str(&self.read(&format!("{folder}/run.json"))).unwrap()
    }

    #[track_caller]
    pub fn assert_same_run(&self, one: &str, other: &str) {
        assert_eq!(self.manifest(one)["status"], "complete");
        for name in RUN_FILES {
            let bytes = |folder| fs::read(self.path(folder).join(name)).ok();
            let is_optional = name.starts_with("games.");
            assert!(is_optional || bytes(one).is_some(), "{one} has no {name}");
            assert!(bytes(one) == bytes(other), "{one} and {other} differ in {name}");
        }
    }

    /// Every file in a folder.
    pub fn contents(&self, folder: &str) -> BTreeMap<OsString, Vec<u8>> {
        let files = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        files.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).collect()
    }

    /// Replaces the first `old` in a file.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no `{old}`");
        self.write(name, text.replacen(old, new, 1));
    }
}

#[cfg(unix)]
pub use background::wait_until;

#[cfg(unix)]
mod background {
    use std::fs::File;
    use std::process::{Child, Command};
    use std::thread;
    use std::time::{Duration, Instant};

    use rustix::process::{Pid, Signal, kill_process};

    use crate::sandbox::{Ran, Sandbox};

    /// A command in the background, which a failed test doesn't leave running.
    pub struct Running<'a> {
        sandbox: &'a Sandbox,
        child: Child,
    }

    impl Sandbox {
        pub fn start(&self, arguments: &str) -> Running<'_> {
            self.launch(self.command(arguments))
        }

        /// Runs a line of shell, in which `$0` is the binary.
        pub fn shell(&self, line: &str) -> Ran {
            self.start_shell(line).finish()
        }

        pub fn start_shell(&self, line: &str) -> Running<'_> {
            let mut shell = Command::new("sh");
            shell.args(["-c", line, env!("CARGO_BIN_EXE_boneyard")]).current_dir(self.path(""));
            self.launch(shell)
        }

        /// Runs the command that a stopped run printed.
        pub fn resume_as_told(&self, stopped: &Ran) -> Ran {
            let (_, command) = stopped.err.split_once("To go on:\n").expect(&stopped.err);
            self.shell(command)
        }

        fn launch(&self, mut command: Command) -> Running<'_> {
            let file = |name| File::create(self.path(name)).unwrap();
            let child = command.stdout(file("stdout")).stderr(file("stderr")).spawn().unwrap();
            Running { sandbox: self, child }
        }
    }

    impl Running<'_> {
        pub fn send(&self, signal: Signal) {
            kill_process(Pid::from_child(&self.child), signal).unwrap();
        }

        pub fn stop(self, signal: Signal) -> Ran {
            self.send(signal);
            self.finish()
        }

        fn finish(mut self) -> Ran {
            wait_until("the command ends", || self.child.try_wait().unwrap().is_some());
            let code = self.child.wait().unwrap().code();
            Ran { code, out: self.sandbox.read("stdout"), err: self.sandbox.read("stderr") }
        }
    }

    impl Drop for Running<'_> {
        fn drop(&mut self) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }

    /// The limit only turns a hang into a failure.
    #[track_caller]
    pub fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !has_happened() {
            assert!(Instant::now() < deadline, "gave up waiting until {what}");
            thread::sleep(Duration::from_millis(5));
        }
    }
}
