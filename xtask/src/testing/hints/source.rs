//! Hints that come from reading the source of a failed solution. They are about mistakes with input and output,
//! such as opening a file when the input is on stdin.

use crate::build::lost_output::output_mistake_in_file;
use crate::judge::{Outcome, SolutionFiles, Verdict};
use crate::support::text::{one_line, short_path};
use crate::testing::prepare::Prepared;
use crate::workspace::ProgramSource;

/// Pieces of code that open a file in C, C++, Rust, Python or Java. One counts only if its line also has a string
/// literal, which is taken to be the file's name.
const OPENERS: [&str; 6] =
    ["open(", "fstream ", "File::create(", "read_to_string(", "new File", "new PrintWriter("];

pub fn hints(prepared: &Prepared, outcome: &Outcome) -> Vec<String> {
    let main =
        prepared.source.as_ref().and_then(|source| source.main_file().zip(source.main_text()));
    let (Some((path, source)), Ok(jury)) = (main, &prepared.jury) else { return Vec::new() };
    let mut hints = Vec::new();
    let files = jury.rules.files();
    if files == SolutionFiles::default()
        && jury.rules.interactor.is_none()
        && !outcome.evidence.has_output
        && let Some(line) = line_that_opens_a_file(&source)
    {
        hints.push(format!(
            "it printed nothing, and opens a file at {}:{line}; if the judge wants files, \
             set `input-file` and `output-file`",
            short_path(&path)
        ));
    }
    if let Some(name) = files.input.filter(|name| !may_open(&source, name)) {
        hints.push(format!("the input is in the file `{}`, and stdin is empty", one_line(name)));
    }
    // Only a single Rust file needs this check for lost output. A crate with that mistake gets CE before it runs.
    if outcome.verdict() == Verdict::WrongAnswer
        && matches!(prepared.source, Some(ProgramSource::Named(_)))
        && path.extension().is_some_and(|end| end == "rs")
    {
        hints.extend(output_mistake_in_file(&path));
    }
    hints
}

/// Returns the number of the first line that seems to open a file. Lines under an `#if` are skipped, since they
/// are usually compiled only on the author's machine.
fn line_that_opens_a_file(source: &str) -> Option<usize> {
    let mut open_conditions = 0;
    for (line, number) in source.lines().map(str::trim).zip(1..) {
        if line.starts_with("#if") {
            open_conditions += 1;
        } else if line.starts_with("#endif") {
            open_conditions -= 1;
        }
        let code = line.split("//").next().unwrap_or(line);
        let names_a_file = code.contains(['"', '\'']) && !code.contains("/dev/");
        let opens = OPENERS.iter().any(|opener| code.contains(opener));
        if opens && names_a_file && open_conditions <= 0 && !code.starts_with('#') {
            return Some(number);
        }
    }
    None
}

/// Whether the source seems to mention the file `name`. Solutions often build the name from parts, as in
/// `"cows" + ".in"`, so a string literal with the part before the dot counts too.
fn may_open(source: &str, name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    source.contains(name) || source.contains(&format!("\"{stem}\""))
}
