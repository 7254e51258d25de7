//! What a search found, for a person and as JSON.

use super::rig::Counterexample;
use super::search::{Tally, rate};
use crate::check::terminal::say_verdict;
use crate::console::{self, GOOD};
use crate::judge::excerpt;
use crate::text::{count, short_path, verbatim};
use crate::workspace::Problem;
use serde_json::{Value, json};
use std::path::PathBuf;

pub struct Finding {
    pub problem: String,
    pub counterexample: Counterexample,
    pub replay: String,
    pub input_file: Option<PathBuf>,
    /// Whether that file is now one of the problem's cases.
    pub is_saved: bool,
}

pub fn print_search(problem: &Problem, seed: u64, tally: &Tally) {
    let name = problem.name();
    if tally.were_all_alike {
        console::warn(format!(
            "every input for {name} was the same; does the generator use its seed?"
        ));
    }
    if tally.runs < tally.rounds {
        console::warn(format!(
            "the brute force declined {}",
            count(tally.rounds - tally.runs, "input")
        ));
    }
    match &tally.failure {
        None if tally.runs > 0 => {
            let after = format!(" in {name}: {} (seed {seed})", rate(tally.runs, tally.elapsed));
            console::say_marked("", GOOD, "No failure", after);
        }
        Some(failure) if tally.runs > 0 => {
            let shrinking = if failure.shrinking.is_empty() { "" } else { "; " }.to_owned()
                + &failure.shrinking;
            console::say(format!("Run {} of seed {seed} failed{shrinking}", tally.rounds));
        }
        _ => {}
    }
}

pub fn print_finding(finding: &Finding) {
    let Counterexample { outcome, input, expected, output, .. } = &finding.counterexample;
    let message = outcome.failure.as_ref().map_or("", |failure| &failure.message);
    say_verdict(outcome.verdict(), &finding.problem, message);
    let show = |name: &str, text: &str| {
        console::say(format!("--- {name}\n{}", text.strip_suffix('\n').unwrap_or(text)))
    };
    if let (Some(input), Some(file)) = (input, &finding.input_file) {
        let saved = if finding.is_saved { "saved as " } else { "" };
        show(&format!("input ({saved}{})", short_path(file)), &excerpt::of_bytes(input));
    }
    if let Some(expected) = expected {
        show("expected", &excerpt::of_bytes(expected));
        show("output", &excerpt::of_bytes(output));
    }
    let others =
        outcome.evidence.parts().filter(|(name, _)| ["conversation", "stderr"].contains(name));
    others.for_each(|(name, text)| show(name, text));
    show("replay with", &finding.replay);
    if expected.as_ref().is_some_and(Vec::is_empty) {
        console::warn("the brute force printed nothing for this input; is that its answer?");
    }
}

pub fn json(seed: u64, runs: u64, finding: Option<&Finding>) -> Value {
    let failure = finding.map(|finding| {
        let Counterexample { outcome, input, expected, output, .. } = &finding.counterexample;
        json!({
            "problem": finding.problem,
            "verdict": outcome.verdict().to_string(),
            "message": outcome.failure.as_ref().map(|failure| &failure.message),
            "input": verbatim(input.as_deref().unwrap_or_default()),
            "expected": verbatim(expected.as_deref().unwrap_or_default()),
            "output": verbatim(output),
            "stderr": outcome.evidence.stderr,
            "input_file": finding.input_file.as_deref().map(short_path),
            "replay": finding.replay,
        })
    });
    json!({"version": 1, "seed": seed, "runs": runs, "failure": failure})
}
