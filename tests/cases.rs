//! Cases as judges lay them out, in folders and in zips.

use crate::support::*;
use flate2::write::DeflateEncoder;
use std::io::Write;

pub fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (name, contents) in files {
        // A name that ends in `@` makes a symbolic link, whose target is the given contents.
        let (name, mode) =
            name.strip_suffix('@').map_or((*name, 0o100_644), |link| (link, 0o120_777));
        let file = archive
            .new_file(rawzip::path::EntryPath::verbatim(name.as_bytes()))
            .unix_permissions(mode);
        let (mut entry, config) =
            file.compression_method(rawzip::CompressionMethod::DEFLATE).start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Default::default()));
        writer.write_all(contents.as_bytes()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

/// One case in each layout: the input's path, the answer's path, and the name that the case must
/// get.
const LAYOUTS: [[&str; 3]; 15] = [
    ["1.in", "1.out", "1"],
    ["02", "02.a", "02"],
    ["I.3", "O.3", "I.3"],
    ["in/x.txt", "out/x.txt", "x"],
    ["in/a_00.in", "out/a_00.out", "a_00"],
    ["input1.txt", "output1.txt", "input1"],
    ["input/input00.txt", "output/output00.txt", "input00"],
    ["task.in.1", "task.out.1", "task.1"],
    ["task.in2", "task.out2", "task.in2"],
    ["task.g1-1.in", "task.g1-1.sol", "task.g1-1"],
    ["deep/Q1.IN", "deep/Q1.OUT", "Q1"],
    ["01/SUM.INP", "01/SUM.OUT", "SUM"],
    ["Bai1.inp", "bai1.out", "Bai1"],
    ["grader5.in", "grader5.ok", "grader5"],
    ["data6.txt", "data6.out", "data6"],
];

#[test]
fn every_layout_is_read_and_imported_from_a_mixed_folder_or_zip() {
    let workspace = TestWorkspace::with_settings("");
    let files: Vec<_> = LAYOUTS
        .iter()
        .flat_map(|[input, answer, name]| [(*input, *name), (*answer, *name)])
        .collect();
    for (path, contents) in &files {
        workspace.write(&format!("mixed/{path}"), contents);
    }
    workspace.write("tests.zip", zip(&files));
    let mut expected = LAYOUTS.map(|[.., name]| name);
    expected.sort();
    for (source, name) in [("mixed", "q"), ("tests.zip", "r")] {
        let report = workspace.json(&format!("check p --cases {source}"), 0);
        let mut names: Vec<_> =
            results(&report).iter().map(|result| text(&result["case"])).collect();
        names.sort();
        assert_eq!(names, expected);
        workspace
            .run(&format!("new {name} --from {source}"))
            .success()
            .stdout(contains("15 cases"));
        for case in expected {
            assert_eq!(workspace.read(&format!("crates/{name}/cases/{case}.ans")), case);
        }
    }
    workspace.write("mixed/output1.txt", "999");
    workspace.run("check p --cases mixed").code(1).stdout(contains("WA p, input1:"));
    assert!(workspace.list("tmp").is_empty());
}

#[test]
fn unpaired_files_are_reported_and_a_compiled_program_is_ignored() {
    let workspace = TestWorkspace::with_settings("");
    workspace.write("t/1.in", "1").write("t/1.out", "1").write("t/a.out", b"\x7FELF\x02\x01");
    workspace
        .write("t/README.md", "")
        .run("check --cases t")
        .success()
        .stdout(contains("note").not());
    workspace.write("t/input7.txt", "1").write("t/9.sol", "1");
    for command in ["check --cases t", "new q --from t"] {
        workspace.run(command).success().stdout(contains("input7.txt").and(contains("9.sol")));
    }
    workspace
        .write("t/a.out", "text")
        .run("check p --cases t")
        .code(2)
        .stdout(contains("a.out has no .in"));
    workspace
        .write("u/in/x.txt", "1")
        .run("check p --cases u")
        .code(2)
        .stdout(contains("x.txt has no"));
}

#[test]
fn a_case_may_have_settings_of_its_own() {
    let workspace = TestWorkspace::with_settings("");
    workspace.case("p", "rough", "1.01", "1").case("p", "strict", "1.01", "1");
    let own = |text: &str| workspace.write("crates/p/cases/rough.settings.toml", text);
    own("\u{FEFF}absolute-tolerance = 0.1\r\n");
    assert_eq!(verdicts(results(&workspace.json("check", 1))), "rough:AC strict:WA");
    own("checker = 'x'")
        .run("check")
        .code(2)
        .stdout(contains("rough.settings.toml: a case cannot set `checker`"));
}

#[test]
fn zips_from_common_tools_are_read() {
    let workspace = TestWorkspace::with_settings("");
    let files = [
        ("top\\", ""),
        ("top\\1.in", "1"),
        ("top\\1.ans", "1"),
        ("./top/组/2.in@", "../1.in"),
        ("top/组/2.ans", "2"),
        ("top/notes@", "../../elsewhere"),
        ("__MACOSX/top/._1.in", "junk"),
    ];
    workspace.write("inputs.zip", zip(&[("top/in/x.txt", "1")]));
    workspace.run("check --cases inputs.zip").code(2).stdout(contains("x.txt has no"));
    workspace.write("a b.ZIP", zip(&files));
    assert_eq!(verdicts(results(&workspace.json("check --cases 'a b.ZIP'", 1))), "1:AC 2:WA");
    workspace
        .run("check --cases 'a b.ZIP' --only 1")
        .success()
        .stdout(contains("notes is left out"));
}

#[test]
fn a_bad_zip_is_refused_with_its_cause_and_leaves_nothing() {
    let workspace = TestWorkspace::new();
    let good = zip(&[("1.in", "12345"), ("1.ans", "1"), ("2.in", ""), ("2.ans", "")]);
    // Changes a field of every file's entry in the archive's directory.
    let with_field = |offset: usize, value: &[u8]| {
        let mut bytes = good.clone();
        for start in (0..good.len()).filter(|&start| good[start..].starts_with(b"PK\x01\x02")) {
            bytes[start + offset..][..value.len()].copy_from_slice(value);
        }
        bytes
    };
    let outside = workspace.path("outside.in").display().to_string();
    for (bytes, cause) in [
        (zip(&[("../../../../outside.in", "")]), "leads out of its folder"),
        (zip(&[(&outside, "")]), "leads out of its folder"),
        (zip(&[("1.in", "1"), ("1.in", "2")]), "1.in: "),
        (zip(&[("1.ans", "1")]), "1.ans has no .in"),
        (good[..good.len() / 2].to_vec(), "damaged"),
        (with_field(8, &[9]), "needs a password"),
        (with_field(10, &[14]), "another method"),
        (with_field(24, &[0xF0; 4]), "more than 8 GiB"),
        (with_field(24, &[2]), "1.in: "),
    ] {
        let refused = workspace.write("t.zip", bytes).run("new q --from t.zip").code(2);
        refused.stderr(contains("t.zip").and(contains(cause)).and(contains("gridwalk-").not()));
        assert!(workspace.list("tmp").is_empty() && workspace.list("crates").is_empty());
    }
    assert!(!workspace.path("outside.in").exists());
}

#[test]
fn a_zips_link_is_followed_through_later_links_but_not_round_a_cycle() {
    let workspace = TestWorkspace::new();
    let files = [
        ("1.in@", "2.in"),
        ("1.ans", "first"),
        ("2.in@", "data"),
        ("2.ans", "second"),
        ("data", "shared"),
        ("here@", "there"),
        ("there@", "here"),
    ];
    workspace.write("links.zip", zip(&files));
    workspace.run("new p --from links.zip").success().stdout(contains("here is left out"));
    assert_eq!(workspace.read("crates/p/cases/1.in"), "shared");
}
