//! A backend's program: run in a process group of its own, read line by line, and ended with all that it started.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::watch::{TICK, Watch};
use crate::judge::failure::{Failure, Kind, said};

/// How long a program has to end by itself, and then to end when it is asked to.
const GRACE: Duration = Duration::from_millis(250);
/// How long pipes may stay open after the group has ended. Only a process that left the group keeps them so.
const LINGER: Duration = Duration::from_secs(2);
const STDERR_TAIL: usize = 2048;

/// How much a program may print, and the kind of failure that more is.
#[derive(Clone, Copy)]
pub(super) struct OutputLimit {
    pub mebibytes: u64,
    pub kind: Kind,
}

/// A running program. Dropping it ends its whole process group.
pub(super) struct Process {
    name: &'static str,
    child: Child,
    stdin: Option<Sender<Vec<u8>>>,
    stdout: Receiver<Vec<u8>>,
    stderr: Receiver<Vec<u8>>,
    limit: OutputLimit,
    received: u64,
    ended: Option<(ExitStatus, Instant)>,
}

impl Process {
    /// Each pipe has a thread, so that a program which neither reads nor writes cannot block the caller.
    pub fn start(name: &'static str, command: &mut Command, limit: OutputLimit) -> Result<Self, Failure> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = spawned.map_err(|cause| {
            Failure::setup(format!("Cannot start {}: {cause}. Is `{name}` installed?", command.get_program().display()))
        })?;
        let (stdin, to_write) = mpsc::channel::<Vec<u8>>();
        let (lines, stdout) = mpsc::sync_channel(64);
        let (last_words, stderr) = mpsc::channel();
        if let (Some(mut input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        {
            thread::spawn(move || to_write.iter().try_for_each(|bytes| input.write_all(&bytes)));
            thread::spawn(move || forward_lines(output.take((limit.mebibytes << 20) + 1), &lines));
            thread::spawn(move || last_words.send(read_tail(errors)));
        }
        Ok(Self { name, child, stdin: Some(stdin), stdout, stderr, limit, received: 0, ended: None })
    }

    /// A program that no longer reads shows that by its output or its exit, so nothing is reported here.
    pub fn write(&self, bytes: impl Into<Vec<u8>>) {
        if let Some(stdin) = &self.stdin {
            _ = stdin.send(bytes.into());
        }
    }

    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    /// The next line that is not blank, or `None` at the end of the output.
    pub fn next_line(&mut self, watch: Watch) -> Result<Option<Vec<u8>>, Failure> {
        loop {
            watch.check()?;
            match self.stdout.recv_timeout(TICK) {
                Ok(line) => {
                    self.count(line.len())?;
                    if !line.trim_ascii().is_empty() {
                        return Ok(Some(line));
                    }
                }
                Err(RecvTimeoutError::Timeout) if self.poll().is_none_or(|(_, at)| at.elapsed() < LINGER) => {}
                Err(_) => return Ok(None),
            }
        }
    }

    fn count(&mut self, bytes: usize) -> Result<(), Failure> {
        let OutputLimit { mebibytes, kind } = self.limit;
        self.received += bytes as u64;
        if self.received > mebibytes << 20 {
            return Err(kind.because(format!("`{}` printed more than {mebibytes} MiB.", self.name)));
        }
        Ok(())
    }

    /// Waits for the program to exit. Unless it succeeded, the failure quotes the end of its standard error.
    pub fn finish(&mut self, watch: Watch) -> Result<(), Failure> {
        loop {
            watch.check()?;
            match self.poll() {
                Some((status, _)) if status.success() => return Ok(()),
                Some((status, _)) => {
                    let words = self.stderr.recv_timeout(LINGER).unwrap_or_default();
                    let words = said(&String::from_utf8_lossy(&words));
                    return Err(Failure::provider(format!("`{}` ended with {status}: {words}", self.name)));
                }
                None => thread::sleep(TICK / 4),
            }
        }
    }

    /// How and when the program ended, if it has. Whatever it left running is then killed.
    fn poll(&mut self) -> Option<(ExitStatus, Instant)> {
        if self.ended.is_none()
            && let Ok(Some(status)) = self.child.try_wait()
        {
            self.ended = Some((status, Instant::now()));
            group::kill(&mut self.child);
        }
        self.ended
    }

    fn ends_within_grace(&mut self) -> bool {
        happens_within_grace(|| self.poll().is_some())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A server ends when its input does, and may still have something to read.
        let was_listening = self.stdin.take().is_some();
        let has_ended = if was_listening { self.ends_within_grace() } else { self.poll().is_some() };
        if !has_ended {
            group::terminate(&mut self.child);
            if !self.ends_within_grace() {
                group::kill(&mut self.child);
                _ = self.child.wait();
            }
        }
        // The program's folder is removed next, and a process that is still dying could write to it.
        happens_within_grace(|| group::is_gone(&self.child));
    }
}

fn happens_within_grace(mut happened: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !happened() {
        if start.elapsed() > GRACE {
            return false;
        }
        thread::sleep(TICK / 4);
    }
    true
}

fn forward_lines(output: impl Read, lines: &SyncSender<Vec<u8>>) -> io::Result<()> {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        if output.read_until(b'\n', &mut line)? == 0 || lines.send(line).is_err() {
            return Ok(());
        }
    }
}

fn read_tail(mut errors: impl Read) -> Vec<u8> {
    let (mut tail, mut buffer) = (Vec::new(), [0; STDERR_TAIL]);
    while let Ok(count @ 1..) = errors.read(&mut buffer) {
        tail.extend(buffer.iter().take(count));
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL));
    }
    tail
}

/// Signals fail only when the group is gone, which is what they are for.
#[cfg(unix)]
mod group {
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
mod group {
    use std::process::Child;

    pub use self::kill as terminate;

    pub fn kill(leader: &mut Child) {
        _ = leader.kill();
    }

    pub fn is_gone(_leader: &Child) -> bool {
        true
    }
}
