//! `show`: draw a picture of the first query in an input, with the problem's own drawing program.

use crate::judge::Status;
use crate::packages;
use crate::settings::Overrides;
use crate::support::text::short_path;
use crate::support::{console, files};
use crate::testing::picture::Drawing;
use crate::testing::setup::{Selection, Setup};
use crate::workspace::Problem;
use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use gridwalk_exec::{CancelToken, Scratch};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const LARGEST_STDIN: u64 = 256 << 20;

#[derive(Args)]
pub struct Options {
    problem: Option<String>,
    /// Draw this file [default: stdin]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Draw the stored case of this name
    #[arg(long, value_name = "CASE", conflicts_with = "input")]
    only: Option<String>,
    /// Write the SVG here [default: stdout, or a file in target/pictures if that is a terminal]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options, cancel: &CancelToken) -> Result<Status> {
    console::keep_stdout_clear();
    let setup = Setup::find(options.problem.as_slice(), None, cancel)?;
    let selection = Selection {
        names: options.problem.as_slice(),
        only_one: Some("`show`"),
        ..Selection::default()
    };
    let problem = setup.select(&selection, &Overrides::default())?.remove(0);
    if let Some(file) = &options.input {
        ensure!(file.exists() && !file.is_dir(), "there is no file {}", short_path(file));
    }
    let drawing = Drawing::build(&setup, &problem)?.with_context(|| {
        format!("{} has no drawing; write examples/draw.rs, or set `drawing`", problem.name)
    })?;

    let scratch = Scratch::new()?;
    let input = match (&options.input, &options.only) {
        (Some(file), _) => file.clone(),
        (_, Some(case)) => stored_input(&problem, case)?,
        _ => copy_stdin(&scratch, cancel)?,
    };
    let svg = drawing.draw(&input, None)?.map_err(|reason| anyhow!("{reason}"))?;

    let default_file =
        || setup.workspace.target.join("pictures").join(problem.file_name() + ".svg");
    match options.out.clone().or(io::stdout().is_terminal().then(default_file)) {
        Some(file) => save(&svg, &file, &input)?,
        None => print(&svg)?,
    }
    Ok(Status::Passed)
}

fn stored_input(problem: &Problem, name: &str) -> Result<PathBuf> {
    Ok(packages::find(&problem.cases_folder())?.named(&problem.name, name)?.case.input.clone())
}

/// Copies stdin to a temporary file, and returns the file's path. Another thread does the reading,
/// so that Ctrl-C is noticed even while the read is waiting for input.
fn copy_stdin(scratch: &Scratch, cancel: &CancelToken) -> Result<PathBuf> {
    if io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        console::status(format!("Type the input, and then {key} on a line of its own."));
    }
    let path = scratch.path().join("input");
    let mut file = std::fs::File::create(&path)?;
    let copying =
        std::thread::spawn(move || io::copy(&mut io::stdin().take(LARGEST_STDIN + 1), &mut file));
    while !copying.is_finished() {
        cancel.check()?;
        std::thread::sleep(Duration::from_millis(5));
    }
    let copied = copying.join().expect("copying does not panic").context("cannot read stdin")?;
    ensure!(copied <= LARGEST_STDIN, "the input is larger than {} MiB", LARGEST_STDIN >> 20);
    Ok(path)
}

fn save(svg: &[u8], file: &Path, input: &Path) -> Result<()> {
    let is_the_input =
        file.canonicalize().is_ok_and(|file| input.canonicalize().ok() == Some(file));
    ensure!(!is_the_input, "--out would overwrite the input, {}", short_path(input));
    files::write_whole(file, svg)?;
    console::status(format!("Wrote {}", short_path(file)));
    Ok(())
}

/// Writes the picture to stdout. A closed pipe is not an error, since it only means that nobody is
/// reading.
fn print(svg: &[u8]) -> Result<()> {
    match io::stdout().write_all(svg).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the picture"),
    }
}
