//! A score counts only against the full marks that its package states.

use super::*;

/// A checker that awards as many points as the input says. `TESTLIB_SCORER` does the same in
/// testlib's protocol.
const ICPC_SCORER: &str = "import sys\n\
    open(sys.argv[3] + '/score.txt', 'w').write(open(sys.argv[1]).read())\nsys.exit(42)";
const TESTLIB_SCORER: &str =
    "import sys\nprint('points', open(sys.argv[1]).read(), file=sys.stderr)\nsys.exit(7)";

/// A package with these `files` and `cases`. Each case is given as its path without an extension,
/// and the points that the checker will award it.
fn scored_package(files: &[(&str, &str)], cases: &[(&str, &str)]) -> TestWorkspace {
    let both = |(name, points)| ["in", "ans"].map(|side| (format!("{name}.{side}"), points));
    let cases: Vec<_> = cases.iter().copied().flat_map(both).collect();
    let cases = cases.iter().map(|(path, points)| (path.as_str(), *points));
    with_package(&cases.chain(files.iter().copied()).collect::<Vec<_>>())
}

#[test]
fn a_legacy_packages_range_gives_each_case_its_full_marks() {
    needs!("gcc", "python3");
    let files = [
        ("problem.yaml", "type: scoring\nvalidation: custom score"),
        ("output_validators/score.py", ICPC_SCORER),
        ("data/sample/testdata.yaml", "range: 0 0"),
        ("data/secret/least/testdata.yaml", "range: 0 50\ngrader_flags: min"),
        ("data/secret/sum/testdata.yaml", "range: 0 50"),
    ];
    let cases = [
        ("data/sample/a", "0"),
        ("data/secret/least/b", "50"),
        ("data/secret/least/c", "1"),
        ("data/secret/sum/d", "16.6667"),
        ("data/secret/sum/e", "1"),
        ("data/secret/sum/f", "0"),
    ];
    assert_verdicts(&scored_package(&files, &cases), "a:AC b:AC c:WA d:AC e:WA f:WA");
}

#[test]
fn a_newer_packages_max_score_gives_full_marks_unless_it_is_unbounded() {
    needs!("gcc", "python3");
    let files = [
        ("problem.yaml", "problem_format_version: 2025-09\ntype: scoring"),
        ("output_validator/score.py", ICPC_SCORER),
    ];
    let cases = [("data/sample/a", "7"), ("data/secret/b", "50"), ("data/secret/deep/c", "1")];
    let workspace = scored_package(&files, &cases);
    assert_verdicts(&workspace, "a:AC b:AC c:WA");
    for (group, expected) in [
        ("max_score: 50\nscore_aggregation: min", "a:AC b:AC c:WA"),
        ("max_score: 2", "a:AC b:JE c:AC"),
        ("max_score: unbounded", "a:AC b:JE c:JE"),
    ] {
        workspace.write("pack/data/secret/test_group.yaml", group);
        assert_eq!(verdicts_alone(&workspace), expected, "{group}");
    }
}

#[test]
fn polygons_points_are_each_tests_own_or_a_percentage() {
    needs!("gcc", "python3");
    for (attribute, expected) in
        [("", "1:AC 2:WA 3:AC"), ("treat-points-from-checker-as-percent='true'", "1:WA 2:WA 3:AC")]
    {
        let description = format!(
            "<problem><judging {attribute}><testset name='tests'>\
             <input-path-pattern>%d.in</input-path-pattern><answer-path-pattern>%d.ans</answer-path-pattern>\
             <tests><test points='50.0'/><test points='50'/><test points='100'/></tests></testset></judging>\
             <assets><checker><source path='check.py'/></checker></assets></problem>"
        );
        let files = [("problem.xml", description.as_str()), ("check.py", TESTLIB_SCORER)];
        assert_verdicts(
            &scored_package(&files, &[("1", "50"), ("2", "1"), ("3", "100")]),
            expected,
        );
    }
}

#[test]
fn hydro_takes_a_share_or_a_percentage_and_no_score_from_a_kattis_checker() {
    needs!("gcc", "python3");
    let files = [("config.yaml", "checker_type: testlib\nchecker: c.py"), ("c.py", TESTLIB_SCORER)];
    let cases = [("1", "1"), ("2", "100"), ("3", "50"), ("4", "0.5")];
    let workspace = scored_package(&files, &cases);
    assert_verdicts(&workspace, "1:AC 2:AC 3:WA 4:WA");
    workspace.write("pack/config.yaml", "checker_type: kattis\nchecker: c.py");
    assert_eq!(verdicts_alone(workspace.write("pack/c.py", ICPC_SCORER)), "1:AC 2:AC 3:AC 4:AC");
}
