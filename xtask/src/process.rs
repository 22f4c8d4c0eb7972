//! Runs other programs. Each command is echoed to standard error, so a failed step can be repeated by hand.

use anyhow::{Context, Result, ensure};
use std::process::{Command, Output, Stdio};

pub trait Run {
    /// Runs in view of the user; an error unless the program succeeds.
    fn run(&mut self) -> Result<()>;
    /// Like `run`, but returns the standard output.
    fn read(&mut self) -> Result<String>;
    /// Captures standard output, and leaves judging the exit status to the caller.
    fn capture(&mut self) -> Result<Output>;
    /// Runs silently; the standard output if the program exists and succeeds.
    fn probe(&mut self) -> Option<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        self.stdout(Stdio::inherit()).read().map(drop)
    }

    fn read(&mut self) -> Result<String> {
        let output = self.capture()?;
        ensure!(output.status.success(), "`{}` failed ({})", describe(self), output.status);
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    fn capture(&mut self) -> Result<Output> {
        eprintln!("$ {}", describe(self));
        let output = self.stderr(Stdio::inherit()).output();
        output.with_context(|| format!("cannot start `{}`", self.get_program().display()))
    }

    fn probe(&mut self) -> Option<String> {
        let output = self.output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// A command from words separated by spaces. Add paths with `arg`, since they may hold spaces.
pub fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let program = words.next().unwrap_or_default();
    let mut command = Command::new(if cfg!(windows) && program == "npm" { "npm.cmd" } else { program });
    command.args(words);
    command
}

fn describe(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}
