//! A backend's program, whose faults are the failures of a judgment.

use std::process::Command;

use ebo_host::process::{self, Stop, Watch};

use crate::judge::failure::{Failure, Kind, sanitized};

/// How much a program may print, and the kind of failure that more is.
#[derive(Clone, Copy)]
pub(super) struct OutputLimit {
    pub mebibytes: u64,
    pub kind: Kind,
}

/// A running program. Dropping it ends its whole process group.
pub(super) struct Process {
    name: &'static str,
    running: process::Process,
    limit: OutputLimit,
}

impl Process {
    pub fn start(name: &'static str, command: &mut Command, limit: OutputLimit) -> Result<Self, Failure> {
        let running = process::Process::start(command, limit.mebibytes << 20).map_err(|stop| match stop {
            Stop::CannotStart(cause) => Failure::setup(format!(
                "Cannot start {}: {cause}. Is `{name}` installed?",
                command.get_program().display()
            )),
            stop => stop.into(),
        })?;
        Ok(Self { name, running, limit })
    }

    pub fn write(&self, bytes: impl Into<Vec<u8>>) {
        self.running.write(bytes);
    }

    pub fn close_input(&mut self) {
        self.running.close_input();
    }

    /// The next line that is not blank, or `None` at the end of the output.
    pub fn next_line(&mut self, watch: Watch) -> Result<Option<Vec<u8>>, Failure> {
        let OutputLimit { mebibytes, kind } = self.limit;
        loop {
            match self.running.next_line(watch) {
                Ok(Some(line)) if line.trim_ascii().is_empty() => {}
                Err(Stop::TooMuchOutput(_)) => {
                    return Err(kind.because(format!("`{}` printed more than {mebibytes} MiB.", self.name)));
                }
                line => return Ok(line?),
            }
        }
    }

    /// Waits for the program to exit. Unless it succeeded, the failure quotes the end of its standard error.
    pub fn finish(&mut self, watch: Watch) -> Result<(), Failure> {
        let exit = self.running.wait(watch)?;
        if exit.status.success() {
            return Ok(());
        }
        let words = sanitized(&String::from_utf8_lossy(&exit.stderr));
        Err(Failure::provider(format!("`{}` ended with {}: {words}", self.name, exit.status)))
    }
}
