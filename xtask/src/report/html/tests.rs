use super::render;
use crate::judge::{Excerpt, Failure, Outcome, Speaker, Transcript, Verdict, Window};
use crate::report::*;
use gridwalk_exec::{Limits, TextPosition, Usage};
use std::time::Duration;

fn problem(name: &str, results: Vec<CaseResult>) -> ProblemReport {
    let limits = Limits::new(Duration::from_secs(1), 64, 64);
    ProblemReport { results, ..ProblemReport::named(name, limits) }
}

fn page(kind: ReportKind, problems: Vec<ProblemReport>) -> String {
    render(&Report { problems, ..Report::new(kind) }).unwrap()
}

fn check_page(results: Vec<CaseResult>) -> String {
    page(ReportKind::Check, vec![problem("p", results)])
}

fn passed(name: &str, milliseconds: u64) -> CaseResult {
    let cpu = Duration::from_millis(milliseconds);
    let usage = Usage { cpu, memory_bytes: 32 << 20, ..Usage::default() };
    CaseResult::new(name, Origin::Stored, Outcome { usage, ..Outcome::default() })
}

fn failed(name: &str, verdict: Verdict) -> CaseResult {
    CaseResult::new(name, Origin::Stored, Failure::new(verdict, "why").into())
}

fn window(text: &str, line: u64, column: u64) -> Excerpt {
    Excerpt::Window(Window::around(TextPosition { line, column }, &mut text.as_bytes()).unwrap())
}

fn timed(name: &str, milliseconds: u64) -> ProgramTiming {
    let least = Duration::from_millis(milliseconds);
    ProgramTiming { name: name.into(), least, median: least, memory_bytes: 0, exceeds: None }
}

#[track_caller]
fn assert_has(page: &str, wanted: &str) {
    assert!(page.contains(wanted), "no {wanted} in\n{}", page.split("</style>").last().unwrap());
}

#[test]
fn users_text_stays_text_wherever_it_is_shown() {
    let markup = |place: &str| format!("\"><x-{place}>\x1B{{style}}");
    let mut result = failed(&markup("case"), Verdict::WrongAnswer);
    let failure = result.outcome.failure.as_mut().unwrap();
    (failure.message, failure.hints) = (markup("message"), vec![markup("hint")]);
    let evidence = &mut result.outcome.evidence;
    evidence.input = Excerpt::of_bytes(markup("input").as_bytes());
    evidence.expected = window(&markup("expected"), 0, 0);
    evidence.output = window(&markup("output"), 1, 0);
    evidence.stderr = Excerpt::of_bytes(markup("stderr").as_bytes());
    let lines = vec![(Speaker::Solution, "<x-said>".into())];
    evidence.conversation = Excerpt::Conversation(Transcript { lines, is_cut: false });
    (result.input_file, result.picture) = (Some(markup("file").into()), Some(markup("svg").into()));
    result.repeat = vec!["<x-repeat>".into()];

    let mut problem = problem(&markup("problem"), vec![result]);
    (problem.notes, problem.compiler_warnings) = (vec![markup("note")], Some(markup("warning")));
    let (name, case) = (markup("wrong"), markup("exposer"));
    problem.exposed.push(ExposedBy { name, verdict: Verdict::WrongAnswer, case });
    let programs = vec![timed(&markup("program"), 1)];
    problem.timings.push(Timing { title: markup("timing"), input_bytes: 0, programs });

    let page = page(ReportKind::Check, vec![problem]);
    assert!(!page.contains("<x-") && !page.contains('\x1B'), "{page}");
    let places = "case message hint input expected output stderr said file svg repeat problem note \
                  warning wrong exposer program timing";
    places.split(' ').for_each(|place| assert_has(&page, &format!("&lt;x-{place}&gt;")));
}

#[test]
fn the_word_that_differs_is_marked() {
    let far_right = "1 ".repeat(100) + "<23> 4";
    for (text, line, column, row) in [
        ("a\n12 345 6\n", 1, 4, "<th>2</th><td>12 <mark>345</mark> 6<"),
        ("华容道 x\n", 0, 4, "<td><mark>华容道</mark> x<"),
        ("1  2\n", 0, 2, "<td>1<mark>  </mark>2<"),
        ("1\n", 0, 1, "<td>1<mark>↵</mark><"),
        ("1\n", 1, 0, "<mark>[the end]</mark>"),
        (&far_right, 0, 201, "1 1 <mark>&lt;23&gt;</mark> 4<"),
    ] {
        let mut result = failed("c", Verdict::WrongAnswer);
        result.outcome.evidence.output = window(text, line, column);
        let page = check_page(vec![result]);
        assert_has(&page, row);
        assert_eq!(page.matches("<mark>").count(), 1);
    }
}

#[test]
fn bars_show_the_share_of_the_limit_or_of_the_slowest_program() {
    let cases = check_page(vec![passed("quick", 250), passed("slow", 1500)]);
    assert_has(&cases, r#"class="bar" style="--fill:25%">250 ms"#);
    assert_has(&cases, r#"class="bar" style="--fill:50%">32.0 MiB"#);
    assert_has(&cases, r#"class="bar over" style="--fill:100%">1500 ms"#);

    let mut timed_problem = problem("p", Vec::new());
    let programs = vec![timed("ours", 10), timed("theirs", 40)];
    timed_problem.timings.push(Timing { title: "t".into(), input_bytes: 0, programs });
    let bench = page(ReportKind::Bench, vec![timed_problem]);
    for wanted in ["--fill:25%", "--fill:100%", "4.00×"] {
        assert_has(&bench, wanted);
    }
    assert!(!bench.contains(">AC<"));
}

#[test]
fn runs_whose_output_was_not_judged_are_not_called_accepted() {
    let mut tried = problem("p", vec![passed("sample", 1)]);
    let usage = passed("", 700).outcome.usage;
    let run =
        LargestRun { name: "rising".into(), description: "n = 9".into(), usage, is_judged: false };
    tried.largest = vec![run.clone(), LargestRun { name: "equal".into(), is_judged: true, ..run }];
    let check = page(ReportKind::Check, vec![tried]);
    assert_eq!(check.matches("not checked").count(), 1);
    assert_eq!(check.matches("<td>right").count(), 1);
    assert_has(&check, r#"rising<small>n = 9</small><td class="bar" style="--fill:70%">"#);

    let uncompared = InputSizes { count: 5, most_bytes: 80, most_tokens: 40 };
    let search = Some(Search { runs: 5, uncompared, ..Search::default() });
    let searched = ProblemReport { search, ..problem("p", Vec::new()) };
    let stress = page(ReportKind::Stress { seed: 1 }, vec![searched]);
    assert_has(&stress, "only for crashes and broken limits on 5 inputs of up to 40 tokens");
    assert!(!stress.contains(">AC<"));
}

#[test]
fn among_many_failures_each_verdict_is_shown_in_full_and_each_case_has_a_row() {
    let mut results =
        Vec::from_iter((0..3000).map(|n| failed(&format!("c{n}"), Verdict::WrongAnswer)));
    results.push(failed("last", Verdict::TimeLimit));
    let page = check_page(results);
    assert_eq!(page.matches("<article>").count(), 5);
    assert_has(&page, "TLE</b> last</h3>");
    assert_has(&page, "2996 more failures");
    assert_eq!(page.matches("<tr><td>c").count(), 3000);
    assert!(page.len() < 600_000, "{}", page.len());
}

#[test]
fn a_table_that_does_not_fit_keeps_the_failures_and_the_slowest() {
    let mut results = Vec::from_iter((0..6000).map(|n| passed(&format!("c{n}"), 1)));
    results.extend([passed("slowest", 900), failed("failed", Verdict::RuntimeError)]);
    let page = check_page(results);
    for wanted in ["5000 of 6002 cases", "<td>slowest<", "<td>failed<"] {
        assert_has(&page, wanted);
    }
    assert!(!page.contains("<td>c4998<"));
}

#[test]
fn a_picture_is_an_image_for_as_long_as_there_is_room() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.svg");
    std::fs::write(&path, format!("<svg fill=\"#fff\">é{}", "x".repeat(600_000))).unwrap();
    let drawn = || CaseResult { picture: Some(path.clone()), ..failed("c", Verdict::WrongAnswer) };
    let page = check_page(vec![drawn(), drawn()]);
    let image = r#"<img src="data:image/svg+xml,%3Csvg fill=%22%23fff%22%3E%C3%A9xx"#;
    assert_eq!(page.matches(image).count(), 1);
    assert_eq!(page.matches("no room for the picture").count(), 1);
}

#[test]
fn a_picture_comes_with_a_warning_if_the_first_line_is_right() {
    for line in [0, 1] {
        let mut result = failed("c", Verdict::WrongAnswer);
        result.picture = Some("picture.svg".into());
        result.outcome.evidence.output = window("1\n2\n", line, 0);
        assert_eq!(check_page(vec![result]).contains("a later query"), line == 1);
    }
}
