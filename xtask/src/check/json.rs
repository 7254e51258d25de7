//! The results as JSON. `docs/check.md` describes the format, which only ever gains keys.

use super::results::{CaseResult, Report};
use crate::text::{milliseconds, short_path};
use serde_json::{Value, json};

pub fn render(reports: &[Report]) -> Value {
    let results =
        reports.iter().flat_map(|report| report.results.iter().map(|r| result(&report.problem, r)));
    let catches = reports.iter().flat_map(|report| {
        report.catches.iter().map(|catch| {
            let verdict = catch.verdict.to_string();
            json!({"problem": report.problem, "name": catch.name, "verdict": verdict, "case": catch.case})
        })
    });
    json!({"version": 1, "results": Value::from_iter(results), "wrong_solutions": Value::from_iter(catches)})
}

fn result(problem: &str, result: &CaseResult) -> Value {
    let outcome = &result.outcome;
    let mut object = json!({
        "problem": problem,
        "case": result.name,
        "verdict": outcome.verdict().to_string(),
        "cpu_ms": milliseconds(outcome.usage.cpu),
        "wall_ms": milliseconds(outcome.usage.wall),
        "memory_kib": outcome.usage.memory_bytes >> 10,
    });
    if let Some(failure) = &outcome.failure {
        object["message"] = json!(failure.message);
        object["repeat"] = json!(result.repeat);
        object["input_file"] = json!(result.input_file.as_deref().map(short_path));
        outcome.evidence.parts().for_each(|(name, text)| object[name] = json!(text));
    }
    object
}
