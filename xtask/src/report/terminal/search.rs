//! What `stress` prints for one problem.

use super::{advice, print_doubts, print_notes, say_verdict, section};
use crate::judge::Excerpt;
use crate::report::{
    CaseResult, Counterexample, InputSizes, ProblemReport, Search, Shrinking, Slowest,
};
use crate::support::console::{self, GOOD};
use crate::support::text::{count, one_line, rate, shell_command, short_path};
use itertools::Itertools;
use std::path::Path;

/// Prints the result of `stress`. `seed` is `None` if the input came from a file, and not from a search.
pub fn print_search(problem: &ProblemReport, seed: Option<u64>) {
    let failure = problem.results.first();
    if let Some(search) = &problem.search {
        print_summary(problem, search, seed);
    }
    if let Some(result) = failure {
        let texts = problem.search.as_ref().and_then(|search| search.counterexample.as_ref());
        print_failure(&problem.name, result, texts);
    }
    print_notes(problem);
    print_doubts(problem);
}

fn print_summary(problem: &ProblemReport, search: &Search, seed: Option<u64>) {
    let (name, has_failed) = (&problem.name, !problem.results.is_empty());
    if has_failed && problem.results[0].stage.is_some() {
        let shrinking = match &search.shrinking {
            Some(Shrinking::Finished { attempts }) => {
                format!("; shrunk in {}", count(*attempts, "attempt"))
            }
            Some(Shrinking::Interrupted) => "; Ctrl-C ended the shrinking".into(),
            Some(Shrinking::Stopped(why)) => format!("; not shrunk further: {why}"),
            None => String::new(),
        };
        let stage =
            problem.results[0].stage.as_ref().map(|stage| format!(", in the stage `{stage}`"));
        let which = seed.map(|seed| {
            format!("Run {} of seed {seed} failed{}", search.rounds, stage.unwrap_or_default())
        });
        console::say(which.unwrap_or("The input failed".into()) + &shrinking);
    } else if search.runs > 0 && !has_failed {
        let runs =
            seed.map(|seed| format!(": {} (seed {seed})", rate(search.runs, search.elapsed)));
        let after = format!(" in {name}{}", runs.unwrap_or_default());
        match problem.is_unsure() {
            true => console::say(format!("No sure failure{after}")),
            false => console::say_marked("", GOOD, "No failure", after),
        }
    }
    if !has_failed {
        let sizes = |inputs: &InputSizes| {
            format!(
                "{} of up to {} ({})",
                count(inputs.count, "input"),
                count(inputs.most_tokens, "token"),
                count(inputs.most_bytes, "byte")
            )
        };
        match search.compared.count {
            0 => console::say("  no output was compared"),
            _ => console::say(format!("  compared the outputs of {}", sizes(&search.compared))),
        }
        if search.uncompared.count > 0 {
            console::say(format!(
                "  also looked, only for crashes and broken limits, at {}",
                sizes(&search.uncompared)
            ));
        }
        if search.has_tried_all {
            console::say("  those are all the inputs that the format allows");
        }
        if let Some(Slowest { cpu, description, file: Some(file) }) = &search.slowest {
            let (time, limit) = (cpu.as_millis(), problem.limits.cpu.as_millis());
            let sizes =
                if description.is_empty() { String::new() } else { format!(" ({description})") };
            console::say(format!(
                "  the slowest took {time} ms of {limit}: {}{sizes}",
                short_path(file)
            ));
        }
    }
}

fn print_failure(name: &str, result: &CaseResult, texts: Option<&Counterexample>) {
    let outcome = &result.outcome;
    say_verdict(outcome.verdict(), name, outcome.failure.as_ref().map_or("", |f| &f.message));
    advice(result).into_iter().for_each(console::say);
    let mut details =
        texts.map(|texts| counterexample(texts, result.input_file.as_deref())).unwrap_or_default();
    let others =
        outcome.evidence.parts().filter(|(name, _)| ["conversation", "stderr"].contains(name));
    details.extend(others.map(|(name, text)| section(name, text)));
    details += &section("replay with", shell_command(&result.repeat));
    console::say(details.trim_end());
    if texts.is_some_and(|texts| texts.expected.as_ref().is_some_and(Vec::is_empty)) {
        console::warn("the brute force printed nothing for this input; is that its answer?");
    }
    if texts.is_some_and(|texts| texts.is_flaky) {
        console::warn(
            "the solution is not deterministic: it does not fail this way on every run of this input; \
             does it depend on the order of a HashMap or a HashSet?",
        );
    }
}

/// A failing input, and its outputs.
pub fn counterexample(texts: &Counterexample, file: Option<&Path>) -> String {
    let saved = if texts.is_saved { "saved as " } else { "" };
    let file = file.map(|path| format!(" ({saved}{})", short_path(path))).unwrap_or_default();
    let mut details = section(&format!("input{file}"), Excerpt::of_bytes(&texts.input));
    details.extend(in_short(&texts.input).map(|words| section("input in short", words)));
    if let Some(expected) = &texts.expected {
        details += &section("expected", Excerpt::of_bytes(expected));
    }
    if texts.expected.is_some() || !texts.output.is_empty() {
        details += &section("output", Excerpt::of_bytes(&texts.output));
    }
    details
}

/// Summarises a long input that is only a few runs of equal tokens, as in "200000, then 200000 times 7". Returns
/// `None` for any other input.
fn in_short(input: &[u8]) -> Option<String> {
    const LONG: usize = 200;
    const MOST_RUNS: usize = 12;
    let tokens = input.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
    let runs = tokens.dedup_with_count().take(MOST_RUNS + 1).collect_vec();
    let is_short = runs.len() <= MOST_RUNS && runs.iter().all(|(_, token)| token.len() <= 40);
    let run = |&(times, token): &(usize, &[u8])| match times {
        1 => one_line(token),
        _ => format!("{times} times {}", one_line(token)),
    };
    (input.len() > LONG && is_short).then(|| runs.iter().map(run).join(", then "))
}

#[cfg(test)]
mod tests {
    use super::in_short;

    #[test]
    fn only_a_long_input_of_few_runs_is_put_in_short() {
        let words = in_short(format!("500\n{}9\n", "7 ".repeat(499)).as_bytes());
        assert_eq!(words.as_deref(), Some("500, then 499 times 7, then 9"));
        assert_eq!([in_short(b"2\n7 7\n"), in_short("1 2 ".repeat(99).as_bytes())], [None, None]);
    }
}
