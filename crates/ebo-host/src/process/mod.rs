//! The one way to run a program: in a process group of its own, within limits, and ended with all that it started.

mod group;
mod streams;
mod watch;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use group::{Group, POLL};
pub use streams::{Ended, Stream, follow};
pub use watch::{Stop, TICK, Watch};

/// How long pipes may stay open after the group has ended. Only a process that left the group keeps them so.
const LINGER: Duration = Duration::from_secs(2);
const STDERR_TAIL: usize = 2048;

/// How a program ended.
#[derive(Debug)]
pub struct Exit {
    /// Its status.
    pub status: ExitStatus,
    /// The last 2 KiB of its standard error.
    pub stderr: Vec<u8>,
}

/// Runs a program with no input to its end, and gives its standard output of at most `output_limit` bytes.
pub fn run(command: &mut Command, output_limit: u64, watch: Watch) -> Result<(Vec<u8>, Exit), Stop> {
    let mut process = Process::start(command, output_limit)?;
    process.close_input();
    let mut stdout = Vec::new();
    while let Some(line) = process.next_line(watch)? {
        stdout.extend(line);
    }
    Ok((stdout, process.wait(watch)?))
}

/// A running program. Dropping it ends its whole process group.
pub struct Process {
    group: Group,
    stdin: Option<Sender<Vec<u8>>>,
    stdout: Receiver<Vec<u8>>,
    stderr: Receiver<Vec<u8>>,
    output_limit: u64,
    received: u64,
}

impl Process {
    /// Each pipe has a thread, so that a program which neither reads nor writes cannot block the caller.
    pub fn start(command: &mut Command, output_limit: u64) -> Result<Self, Stop> {
        let mut group = Group::start(command, Stdio::piped())?;
        let (stdin, to_write) = mpsc::channel::<Vec<u8>>();
        let (lines, stdout) = mpsc::sync_channel(64);
        let (last_words, stderr) = mpsc::channel();
        if let (Some(mut input), Some(output), Some(errors)) =
            (group.leader.stdin.take(), group.leader.stdout.take(), group.leader.stderr.take())
        {
            thread::spawn(move || to_write.iter().try_for_each(|bytes| input.write_all(&bytes)));
            thread::spawn(move || forward_lines(output.take(output_limit.saturating_add(1)), &lines));
            thread::spawn(move || last_words.send(read_tail(errors)));
        }
        Ok(Self { group, stdin: Some(stdin), stdout, stderr, output_limit, received: 0 })
    }

    /// A program that no longer reads shows that by its output or its exit, so nothing is reported here.
    pub fn write(&self, bytes: impl Into<Vec<u8>>) {
        if let Some(stdin) = &self.stdin {
            _ = stdin.send(bytes.into());
        }
    }

    /// Ends its standard input.
    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    /// The next line of its standard output, with its line break, or `None` at the end.
    pub fn next_line(&mut self, watch: Watch) -> Result<Option<Vec<u8>>, Stop> {
        loop {
            watch.check()?;
            match self.stdout.recv_timeout(TICK) {
                Ok(line) => {
                    self.received += line.len() as u64;
                    let is_within = self.received <= self.output_limit;
                    return if is_within { Ok(Some(line)) } else { Err(Stop::TooMuchOutput(self.output_limit)) };
                }
                Err(RecvTimeoutError::Timeout) if self.group.poll().is_none_or(|(_, at)| at.elapsed() < LINGER) => {}
                Err(_) => return Ok(None),
            }
        }
    }

    /// Waits for the program to exit.
    pub fn wait(&mut self, watch: Watch) -> Result<Exit, Stop> {
        loop {
            watch.check()?;
            match self.group.poll() {
                Some((status, _)) => {
                    return Ok(Exit { status, stderr: self.stderr.recv_timeout(LINGER).unwrap_or_default() });
                }
                None => thread::sleep(POLL),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A server ends when its input does, and may still have something to read.
        if self.stdin.take().is_some() {
            self.group.ends_within_grace();
        }
    }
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
