//! Programs in any language as players: one line of JSON in, one move out.

mod command;
mod decisions;
mod group;
mod pipes;
mod player;
mod pool;
mod process;
mod protocol;
mod stderr;
mod trial;

pub(crate) use pool::ProcessPool;

use crate::error::{Result, bail};
use crate::text::{excerpt, label};

/// A name, and the command that plays under it.
#[derive(Clone, Debug)]
pub(crate) struct Bot {
    pub name: String,
    typed: String,
    /// In plain shell quoting, as a run writes it down.
    command: String,
    program: String,
    arguments: Vec<String>,
}

impl Bot {
    pub fn new(name: &str, typed: &str) -> Result<Self> {
        Self::running(label(name)?, typed, &command::escaped(typed))
    }

    /// This bot as it plays in a run that holds these `commands`.
    ///
    /// A stored run may hold the command as it was typed, unescaped, and that is read as plain shell.
    pub fn among(&self, commands: &[&str]) -> Result<Self> {
        let command = if commands.contains(&&*self.typed) { &self.typed } else { &self.command };
        Self::running(&self.name, &self.typed, command)
    }

    fn running(name: &str, typed: &str, command: &str) -> Result<Self> {
        let Some(words) = shlex::split(command) else {
            bail!("`{}` ends inside quotes or after a backslash", excerpt(typed));
        };
        match words.split_first() {
            Some((program, arguments)) if !program.is_empty() => Ok(Self {
                name: name.to_owned(),
                typed: typed.to_owned(),
                command: command.to_owned(),
                program: program.clone(),
                arguments: arguments.to_vec(),
            }),
            _ => bail!("the command is empty"),
        }
    }
}
