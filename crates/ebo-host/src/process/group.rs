//! A program in a process group of its own, so that it can be ended with all that it started.

use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::watch::Stop;

/// How long a program has to end by itself, and then to end when it is asked to.
const GRACE: Duration = Duration::from_millis(250);
/// How often a program that has closed its output is asked whether it has ended.
pub(super) const POLL: Duration = Duration::from_millis(1);

/// Dropping it ends the whole group.
pub(super) struct Group {
    pub leader: Child,
    ended: Option<(ExitStatus, Instant)>,
}

impl Group {
    /// Starts the program with a pipe for each of its outputs.
    pub fn start(command: &mut Command, input: Stdio) -> Result<Self, Stop> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let spawned = command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        Ok(Self { leader: spawned.map_err(Stop::CannotStart)?, ended: None })
    }

    /// How and when the program ended, if it has. Whatever it left running is then killed.
    pub fn poll(&mut self) -> Option<(ExitStatus, Instant)> {
        if self.ended.is_none()
            && let Ok(Some(status)) = self.leader.try_wait()
        {
            self.ended = Some((status, Instant::now()));
            system::kill(&mut self.leader);
        }
        self.ended
    }

    pub fn ends_within_grace(&mut self) -> bool {
        happens_within_grace(|| self.poll().is_some())
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if self.poll().is_none() {
            system::terminate(&mut self.leader);
            if !self.ends_within_grace() {
                system::kill(&mut self.leader);
                _ = self.leader.wait();
            }
        }
        // The program's folder is removed next, and a process that is still dying could write to it.
        happens_within_grace(|| system::is_gone(&self.leader));
    }
}

fn happens_within_grace(mut happened: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !happened() {
        if start.elapsed() > GRACE {
            return false;
        }
        thread::sleep(POLL);
    }
    true
}

/// Signals fail only when the group is gone, which is what they are for.
#[cfg(unix)]
mod system {
    use std::process::Child;

    use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};

    pub fn terminate(leader: &mut Child) {
        _ = kill_process_group(Pid::from_child(leader), Signal::TERM);
    }

    pub fn kill(leader: &mut Child) {
        _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
        // It may have moved to another group.
        _ = leader.kill();
    }

    pub fn is_gone(leader: &Child) -> bool {
        test_kill_process_group(Pid::from_child(leader)).is_err()
    }
}

/// Without process groups, only the program itself can be ended.
#[cfg(not(unix))]
mod system {
    use std::process::Child;

    pub use self::kill as terminate;

    pub fn kill(leader: &mut Child) {
        _ = leader.kill();
    }

    pub fn is_gone(_leader: &Child) -> bool {
        true
    }
}
