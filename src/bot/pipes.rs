//! Reads and writes that give up after a while, failing with [`ErrorKind::WouldBlock`].

use std::io::{self, ErrorKind, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::time::Duration;

pub(super) use system::{Input, Output};

const CHUNK: usize = 512;

/// The thread that plays the game does the waiting, so a request costs no hop between threads.
#[cfg(unix)]
mod system {
    use std::os::fd::AsFd;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    use super::*;

    pub struct Input(ChildStdin);
    pub struct Output(ChildStdout);

    impl Input {
        pub fn new(pipe: ChildStdin) -> io::Result<Self> {
            rustix::io::ioctl_fionbio(&pipe, true)?;
            Ok(Self(pipe))
        }

        pub fn write(&mut self, bytes: &[u8], patience: Duration) -> io::Result<usize> {
            self.0.write(bytes).or_else(|_| {
                wait_for(&self.0, PollFlags::OUT, patience)?;
                self.0.write(bytes)
            })
        }
    }

    impl Output {
        pub fn new(pipe: ChildStdout) -> io::Result<Self> {
            Ok(Self(pipe))
        }

        /// Adds to `bytes`, and tells how many: 0 at the end of the output.
        pub fn read(&mut self, bytes: &mut Vec<u8>, patience: Duration) -> io::Result<usize> {
            wait_for(&self.0, PollFlags::IN, patience)?;
            let mut chunk = [0; CHUNK];
            self.0.read(&mut chunk).inspect(|&count| bytes.extend(&chunk[..count]))
        }
    }

    fn wait_for(pipe: &impl AsFd, readiness: PollFlags, patience: Duration) -> io::Result<()> {
        let patience = Timespec::try_from(patience).map_err(io::Error::other)?;
        match poll(&mut [PollFd::new(pipe, readiness)], Some(&patience)) {
            Ok(0) | Err(rustix::io::Errno::INTR) => Err(ErrorKind::WouldBlock.into()),
            ready => Ok(ready.map(drop)?),
        }
    }
}

/// Where pipes can't be polled, a thread for each does the blocking.
#[cfg(not(unix))]
mod system {
    use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
    use std::thread;

    use super::*;

    pub struct Input(Sender<Vec<u8>>);
    pub struct Output(Receiver<Vec<u8>>);

    impl Input {
        pub fn new(mut pipe: ChildStdin) -> io::Result<Self> {
            let (sender, requests) = channel::<Vec<u8>>();
            thread::Builder::new()
                .spawn(move || requests.iter().try_for_each(|bytes| pipe.write_all(&bytes)))?;
            Ok(Self(sender))
        }

        pub fn write(&mut self, bytes: &[u8], _patience: Duration) -> io::Result<usize> {
            self.0.send(bytes.to_vec()).map_err(|_| ErrorKind::BrokenPipe)?;
            Ok(bytes.len())
        }
    }

    impl Output {
        pub fn new(mut pipe: ChildStdout) -> io::Result<Self> {
            let (sender, chunks) = sync_channel(1);
            thread::Builder::new().spawn(move || {
                let mut chunk = [0; CHUNK];
                while let Ok(count @ 1..) = pipe.read(&mut chunk)
                    && sender.send(chunk[..count].to_vec()).is_ok()
                {}
            })?;
            Ok(Self(chunks))
        }

        /// Adds to `bytes`, and tells how many: 0 at the end of the output.
        pub fn read(&mut self, bytes: &mut Vec<u8>, patience: Duration) -> io::Result<usize> {
            let chunk = match self.0.recv_timeout(patience) {
                Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::WouldBlock.into()),
                chunk => chunk.unwrap_or_default(),
            };
            bytes.extend(&chunk);
            Ok(chunk.len())
        }
    }
}
