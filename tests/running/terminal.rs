//! The runner at a pseudo-terminal, where keys such as Ctrl-C act as they do for a user.
#![allow(unsafe_code)]

use crate::support::*;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::ptr::null_mut;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

pub struct Terminal {
    runner: Child,
    keyboard: File,
    screen: Receiver<Vec<u8>>,
    /// What has been shown since the last text that was expected.
    unread: String,
}

/// Opens a pseudo-terminal. Returns the end that the test types into, and the end that the program
/// gets.
fn open_terminal() -> [OwnedFd; 2] {
    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: the call only writes the two descriptors, which are then open and have no other owner.
    let ends = unsafe {
        assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), null_mut()), 0);
        [ours, theirs].map(|end| OwnedFd::from_raw_fd(end))
    };
    // Return duplicates of the descriptors. Unlike the originals, they are closed on exec.
    ends.map(|end| end.try_clone().unwrap())
}

impl Terminal {
    pub fn start(workspace: &TestWorkspace, arguments: &str) -> Self {
        let [ours, theirs] = open_terminal();
        let mut command = workspace.command(arguments);
        command.env("TERM", "xterm").env("NO_COLOR", "1");
        command
            .stdin(theirs.try_clone().unwrap())
            .stdout(theirs.try_clone().unwrap())
            .stderr(theirs);
        // SAFETY: the closure makes two system calls, which touch no memory, and allocates nothing.
        unsafe {
            command.pre_exec(|| {
                let has_failed = libc::setsid() < 0 || libc::ioctl(0, libc::TIOCSCTTY as _, 0) < 0;
                if has_failed { Err(io::Error::last_os_error()) } else { Ok(()) }
            })
        };
        let runner = command.spawn().unwrap();

        let (keyboard, (sender, screen)) = (File::from(ours), mpsc::channel());
        let mut display = keyboard.try_clone().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(len @ 1..) = display.read(&mut bytes)
                && sender.send(bytes[..len].to_vec()).is_ok()
            {}
        });
        Self { runner, keyboard, screen, unread: String::new() }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits until `text` is shown, and returns what came before it.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        loop {
            if let Some((before, after)) = self.unread.split_once(text) {
                let before = before.to_owned();
                self.unread = after.into();
                return before;
            }
            match self.screen.recv_timeout(Duration::from_secs(120)) {
                Ok(bytes) if self.unread.len() < 1 << 20 => {
                    self.unread += &String::from_utf8_lossy(&bytes)
                }
                _ => panic!("{text:?} never came; the terminal shows:\n{}", self.unread),
            }
        }
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        wait_until(|| self.runner.try_wait().unwrap().is_some());
        self.runner.wait().unwrap().code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.runner.kill();
        let _ = self.runner.wait();
    }
}
