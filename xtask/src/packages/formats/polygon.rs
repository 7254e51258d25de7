//! The packages of Polygon, where Codeforces' problems are prepared.

use super::Package;
use super::xml::{Document, Element};
use crate::judge::{Answer, Case};
use crate::packages::parse_relative_path;
use crate::settings::{self, Role};
use crate::support::files;
use crate::support::text::{one_line, short_path};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

pub const DESCRIPTION: &str = "problem.xml";

pub fn read(root: &Path) -> Result<Package> {
    let path = root.join(DESCRIPTION);
    let text = files::read_text(&path)?;
    let read = || read_problem(root, Document::parse(&text)?.root());
    read().with_context(|| short_path(&path))
}

fn read_problem(root: &Path, problem: Element) -> Result<Package> {
    let judging = problem.all("judging").next().context("there is no <judging>")?;
    let tests = judging.preferred("testset", "name", "tests").context("there is no <testset>")?;
    let runs_once = judging.attribute("run-count").is_none_or(|count| count == "1");
    ensure!(runs_once, "this is a multi-pass problem, which cannot be judged here");

    let mut package = Package::default();
    let name = problem.preferred("name", "language", "english");
    package.title = name.and_then(|name| name.attribute("value")).unwrap_or_default().into();
    package.url = problem.attribute("url").unwrap_or_default().into();
    let number = |tag| tests.text_of(tag).map(|text| text.parse().unwrap_or(f64::NAN));
    package.set_time_limit(number("time-limit"));
    let mebibytes = number("memory-limit").map(|bytes| bytes / f64::from(1 << 20));
    package.set_limit(&settings::MEMORY_LIMIT, mebibytes);
    for setting in [settings::INPUT_FILE, settings::OUTPUT_FILE] {
        let name =
            judging.attribute(setting.key).filter(|name| !["", "stdin", "stdout"].contains(name));
        if let Some(name) = name {
            package.set(&setting, name);
        }
    }

    for role in Role::JUDGING {
        if let Some(program) = problem.all(role.example()).next() {
            match program.all("source").find_map(|source| source.attribute("path")) {
                Some(path) => package.add_source(role, &root.join(parse_relative_path(path)?))?,
                None => package.cannot_use(role, "has no source"),
            }
            package.set(&settings::PROTOCOL, "testlib");
        }
    }
    if package.roles().next().is_none() {
        package.settings.extend(super::comparison("tokens", false));
    }

    if problem.all("asset").any(|asset| asset.attribute("name") == Some("solution")) {
        package.note("the package's grader is not compiled with solutions");
    }
    let own_name = tests.attribute("name");
    for name in judging.all("testset").map(|set| set.attribute("name")).filter(|n| *n != own_name) {
        let name = one_line(name.unwrap_or_default());
        package.note(format!("the package's testset `{name}` is left out"));
    }
    add_cases(&mut package, root, tests)?;
    set_points(&mut package, judging, tests);
    add_validators(&mut package, root, problem, tests)?;
    Ok(package)
}

/// Adds the package's validators, and each test's arguments for them. Polygon passes a validator
/// the test's testset and group, and the validator uses the group to choose a subtask's limits.
fn add_validators(
    package: &mut Package,
    root: &Path,
    problem: Element,
    tests: Element,
) -> Result<()> {
    for validator in problem.all("validator") {
        let path = validator.all("source").find_map(|source| source.attribute("path"));
        match path.map(parse_relative_path).transpose()?.map(|path| root.join(path)) {
            Some(source) if source.is_file() => package.add_source(Role::Validator, &source)?,
            _ => package.note("a validator is not used: the package lacks its source"),
        }
    }
    if package.settings.contains_key(settings::VALIDATOR.key) {
        let testset = tests.attribute("name").unwrap_or("tests");
        let mut all = Vec::new();
        for (case, test) in package.listed_cases.clone().into_iter().zip(tests.all("test")) {
            let words =
                test.attribute("group").map(|group| ["--testset", testset, "--group", group]);
            let words: Vec<_> = words.into_iter().flatten().map(String::from).collect();
            package.count_flags(&words, &case.input)?;
            all.push((case.input, vec![words]));
        }
        package.set_validator_arguments(all);
    }
    Ok(())
}

fn add_cases(package: &mut Package, root: &Path, tests: Element) -> Result<()> {
    let inputs = tests.text_of("input-path-pattern").unwrap_or("tests/%02d");
    let answers = tests.text_of("answer-path-pattern").unwrap_or("tests/%02d.a");
    package.cases_folder = root.join(numbered(inputs, 1)?.parent().unwrap_or(Path::new("")));
    let stated = tests.text_of("test-count").and_then(|count| count.parse().ok());
    for number in 1..=stated.unwrap_or(tests.all("test").count()) {
        let (input, answer) =
            (root.join(numbered(inputs, number)?), root.join(numbered(answers, number)?));
        ensure!(
            input.is_file(),
            "{} is missing; download the full package, or run this one's doall script",
            short_path(&input)
        );
        let answer = if answer.is_file() { Answer::File(answer) } else { Answer::Missing };
        package.listed_cases.push(Case { input, answer });
    }
    Ok(())
}

/// Sets the full score that a checker's points are measured against. That is each test's own
/// points, or 100 if the package says that the checker's points are a percentage.
fn set_points(package: &mut Package, judging: Element, tests: Element) {
    if tests.all("test").any(|test| test.attribute("points").is_some()) {
        package.note_scoring();
    }
    if judging.attribute("treat-points-from-checker-as-percent") == Some("true") {
        package.set(&settings::FULL_SCORE, 100);
    } else if package.roles().next().is_some() {
        let points = tests.all("test").map(|test| test.attribute("points")?.parse::<f64>().ok());
        let cases = package.listed_cases.iter().map(|case| case.input.clone()).zip(points);
        // Leave out tests that are worth no points. They would get `full-score = 0`, which accepts
        // any score, and a low score may be the only way in which the checker rejects an output.
        let scored = cases.filter(|(_, points)| points.is_none_or(|p| p.is_finite() && p > 0.0));
        package.set_full_scores(scored.collect());
    }
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered(pattern: &str, number: usize) -> Result<PathBuf> {
    let filled = pattern.split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        let width: u8 = if width.is_empty() { 0 } else { width.parse().ok()? };
        Some(format!("{before}{number:0width$}{after}", width = width.into()))
    });
    parse_relative_path(
        &filled.with_context(|| format!("`{}` has no `%d` for the number", one_line(pattern)))?,
    )
}
