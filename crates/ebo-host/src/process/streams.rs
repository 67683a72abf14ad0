//! Running a program for all that it prints, on both of its streams and of any length.

use std::io::Read;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::group::{Group, POLL};
use super::watch::{Stop, TICK, Watch};

/// How long the streams may stay open after the program has ended.
const LINGER: Duration = Duration::from_secs(1);

/// One of a program's two outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Standard output.
    Out,
    /// Standard error.
    Err,
}

/// How a program ended whose streams were followed.
#[derive(Clone, Copy, Debug)]
pub struct Ended {
    /// Its status.
    pub status: ExitStatus,
    /// Whether something that it started kept its streams open for a second after it, and was ended for that.
    pub left_streams_open: bool,
}

/// Runs a program with no input to its end, and hands over what it prints as that comes.
pub fn follow(command: &mut Command, watch: Watch, mut receive: impl FnMut(Stream, &[u8])) -> Result<Ended, Stop> {
    let mut group = Group::start(command, Stdio::null())?;
    let (sender, pieces) = mpsc::sync_channel(16);
    if let Some((output, errors)) = group.leader.stdout.take().zip(group.leader.stderr.take()) {
        forward(output, Stream::Out, sender.clone());
        forward(errors, Stream::Err, sender.clone());
    }
    drop(sender);
    let (mut ended, mut is_open) = (None, true);
    loop {
        match pieces.recv_timeout(TICK) {
            Ok((stream, bytes)) => receive(stream, &bytes),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) if is_open => is_open = false,
            Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL),
        }
        // `Group::poll` would kill what the program left running, which may still be printing.
        ended = ended.or_else(|| Some((group.leader.try_wait().ok()??, Instant::now())));
        match ended {
            Some((status, at)) if !is_open || at.elapsed() > LINGER => {
                return Ok(Ended { status, left_streams_open: is_open });
            }
            Some(_) => {}
            None => watch.check()?,
        }
    }
}

fn forward(mut pipe: impl Read + Send + 'static, stream: Stream, pieces: SyncSender<(Stream, Vec<u8>)>) {
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            if pieces.send((stream, buffer[..count].to_vec())).is_err() {
                return;
            }
        }
    });
}
