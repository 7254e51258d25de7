//! The results as JSON. The manual describes the layout. Keys may be added to it, but never removed or changed.

use super::{CaseResult, ProblemReport, Report, ReportKind};
use crate::support::text::{milliseconds, shell_command, short_path, verbatim};
use gridwalk_exec::Usage;
use gridwalk_format::Reach;
use serde_json::{Value, json};

pub fn render(report: &Report) -> Value {
    let mut object = match report.kind {
        ReportKind::Stress { seed } => search(seed, &report.problems),
        ReportKind::Check | ReportKind::Bench => cases(report),
    };
    object["doubts"] = report.problems.iter().flat_map(doubts).collect();
    object
}

fn doubts(problem: &ProblemReport) -> impl Iterator<Item = Value> {
    problem.reasons_for_unsure().iter().map(|doubt| {
        let file = doubt.input_file.as_deref().map(short_path);
        json!({"problem": problem.name, "kind": doubt.kind.name(), "message": doubt.message, "input_file": file})
    })
}

fn cases(report: &Report) -> Value {
    let (mut results, mut limits, mut wrong_solutions) = (Vec::new(), Vec::new(), Vec::new());
    for problem in &report.problems {
        results.extend(problem.results.iter().map(|case| result(&problem.name, case)));
        limits.extend(problem.largest.iter().map(|largest| {
            let mut object = run(&problem.name, &largest.name, &largest.usage);
            object["description"] = json!(largest.description);
            object
        }));
        wrong_solutions.extend(problem.exposed.iter().map(|wrong| {
            let verdict = wrong.verdict.to_string();
            json!({"problem": problem.name, "name": wrong.name, "verdict": verdict, "case": wrong.case})
        }));
    }
    let mut object = json!({"version": 1, "not_started": report.not_started});
    (object["results"], object["limits"]) = (results.into(), limits.into());
    object["wrong_solutions"] = wrong_solutions.into();
    object["inputs"] = inputs(&report.problems);
    object
}

/// Writes the numbers as strings, since many JSON readers round large numbers and lose their last digits.
fn reach(reach: &Reach) -> Value {
    let (ceiling, reached) =
        (reach.ceiling.to_string(), reach.reached.map(|reached| reached.to_string()));
    let end = if reach.is_lower { "least" } else { "greatest" };
    json!({"name": reach.name, "place": reach.place.to_string(), "end": end, "limit": ceiling, "reached": reached})
}

/// Describes each problem's generated inputs: which limits they reached, what they assumed, and how many were
/// rejected.
fn inputs(problems: &[ProblemReport]) -> Value {
    problems.iter().map(inputs_of).collect()
}

fn inputs_of(problem: &ProblemReport) -> Value {
    let rejected = problem.rejected.as_ref().map(|rejected| {
        json!({"count": rejected.count, "of": rejected.of, "by": rejected.by, "why": rejected.why})
    });
    json!({
        "problem": problem.name,
        "reach": Vec::from_iter(problem.reach.iter().map(reach)),
        "large": problem.has_tried_large,
        "exhausted": problem.search.as_ref().is_some_and(|search| search.has_tried_all),
        "assumptions": problem.assumptions,
        "rejected": rejected,
    })
}

fn run(problem: &str, case: &str, usage: &Usage) -> Value {
    json!({
        "problem": problem,
        "case": case,
        "cpu_ms": milliseconds(usage.cpu),
        "wall_ms": milliseconds(usage.wall),
        "memory_kib": usage.memory_bytes >> 10,
    })
}

fn result(problem: &str, result: &CaseResult) -> Value {
    let outcome = &result.outcome;
    let mut object = run(problem, &result.name, &outcome.usage);
    object["verdict"] = json!(outcome.label());
    if outcome.failure.is_some() {
        add_failure(result, &mut object);
        object["repeat"] = json!(shell_command(&result.repeat));
        outcome.evidence.parts().for_each(|(name, text)| object[name] = json!(text.to_string()));
    }
    object
}

/// Adds the keys that describe a failure in the reports of both `check` and `stress`.
fn add_failure(result: &CaseResult, object: &mut Value) {
    let failure = result.outcome.failure.as_ref();
    object["message"] = json!(failure.map(|failure| &failure.message));
    object["hints"] = json!(failure.map(|failure| &failure.hints));
    object["input_file"] = json!(result.input_file.as_deref().map(short_path));
    object["picture"] = json!(result.picture.as_deref().map(short_path));
    object["derived"] = json!(result.origin == super::Origin::Derived);
    object["stage"] = json!(result.stage);
}

fn search(seed: u64, problems: &[ProblemReport]) -> Value {
    let runs: u64 = problems.iter().flat_map(|problem| &problem.search).map(|s| s.runs).sum();
    let failure = problems.iter().find_map(|problem| {
        let result = problem.results.first()?;
        let texts = problem.search.as_ref().and_then(|search| search.counterexample.clone());
        let texts = texts.unwrap_or_default();
        let mut object = json!({
            "problem": problem.name,
            "verdict": result.outcome.verdict().to_string(),
            "input": verbatim(&texts.input),
            "expected": verbatim(&texts.expected.unwrap_or_default()),
            "output": verbatim(&texts.output),
            "stderr": result.outcome.evidence.stderr.to_string(),
            "replay": shell_command(&result.repeat),
        });
        add_failure(result, &mut object);
        Some(object)
    });
    let slowest = problems.iter().filter_map(|problem| {
        let slowest = problem.search.as_ref()?.slowest.as_ref()?;
        let file = slowest.file.as_deref().map(short_path);
        Some(json!({"problem": problem.name, "cpu_ms": milliseconds(slowest.cpu), "input_file": file}))
    });
    let slowest = Value::from_iter(slowest);
    json!({"version": 1, "seed": seed, "runs": runs, "failure": failure, "slowest": slowest, "inputs": inputs(problems)})
}
