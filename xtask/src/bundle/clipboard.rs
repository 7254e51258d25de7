//! Putting text on the clipboard, through whichever of the usual programs the system has.

use anyhow::{Result, bail};
use std::io::{self, Write};
use std::process::{Command, Stdio};

const ON_UNIX: [&[&str]; 4] = [
    &["pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
];
/// The two ways to reach the clipboard on Windows, both of which also work under WSL. `clip.exe` is
/// quicker than PowerShell, but garbles any text that is not ASCII.
const CLIP: &[&str] = &["clip.exe"];
const POWERSHELL: &[&str] = &[
    "powershell.exe",
    "-NoProfile",
    "-Command",
    "Set-Clipboard ([IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd())",
];

pub fn copy(text: &str) -> Result<()> {
    let on_windows = if text.is_ascii() { CLIP } else { POWERSHELL };
    let mut failed = Vec::new();
    let mut commands = if cfg!(unix) { ON_UNIX.to_vec() } else { Vec::new() };
    commands.push(on_windows);
    for words in commands {
        match pipe_to(words, text) {
            Ok(true) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Ok(false) | Err(_) => failed.push(words[0]),
        }
    }
    match failed.is_empty() {
        true => bail!("there is no clipboard program; install wl-clipboard, xclip or xsel"),
        false => bail!("the clipboard cannot be reached: {} failed", failed.join(" and ")),
    }
}

/// Runs the command `words` with `text` as its stdin. Returns whether the program took all the text
/// and succeeded.
fn pipe_to(words: &[&str], text: &str) -> io::Result<bool> {
    let mut command = Command::new(words[0]);
    // Set a UTF-8 locale, because pbcopy decodes its input according to the locale.
    command.args(&words[1..]).env("LC_ALL", "en_US.UTF-8");
    // Discard the output and do not pipe it. Some clipboard programs stay in the background to
    // serve the text, and would keep a pipe open.
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    // The pipe is closed at the end of this statement, so that the program sees the end of the text.
    let is_written = match child.stdin.take() {
        Some(mut stdin) => stdin.write_all(text.as_bytes()).is_ok(),
        None => false,
    };
    Ok(child.wait()?.success() && is_written)
}
