//! A small package that would grow huge is refused at a stated size. Without the limits, each of
//! these would still stay below 300 MiB.

use super::*;

#[track_caller]
fn assert_refused(files: &[(&str, &str)], cause: &str) {
    let workspace = with_package(&[files, &[("data/1.in", ""), ("data/1.ans", "")]].concat());
    workspace.run("new q --from pack.zip").code(2).stderr(contains(cause));
}

#[test]
fn yaml_aliases_are_limited_by_their_expanded_size() {
    let mut doubling = format!("a0: &a0 [{}]\n", "1,".repeat(10_000));
    for step in 0..6 {
        doubling += &format!("a{0}: &a{0} [*a{step}, *a{step}]\n", step + 1);
    }
    for name in ["problem.yaml", "config.yaml"] {
        assert_refused(&[(name, &doubling)], "larger than 1 MiB, with its aliases written out");
    }
    let mut nesting = String::from("a0: &a0 1\n");
    for step in 0..40 {
        nesting += &format!("a{0}: &a{0} [*a{step}]\n", step + 1);
    }
    assert_refused(&[("problem.yaml", &nesting)], "more than 32 levels");

    let harmless = format!("name: &name Bells\nkeywords: [{}]", "*name,".repeat(100));
    let workspace = with_package(&[("problem.yaml", &harmless), ("1.in", ""), ("1.ans", "")]);
    workspace.run("new q --from pack").success();
}

#[test]
fn constants_and_flags_are_limited_by_all_their_uses() {
    let long = "x".repeat(200_000);
    let (constant, uses) = (format!("constants: {{c: {long}}}"), "{{c}}".repeat(100));
    let files =
        [("problem.yaml", &*constant), ("output_validator/a.c", &uses), ("data/1.yaml", &uses)];
    assert_refused(&files, "more than 32 MiB");

    let flags = format!("validation: custom\nvalidator_flags: {long}");
    let names: Vec<_> =
        (2..200).flat_map(|n| ["in", "ans"].map(|side| format!("data/{n}.{side}"))).collect();
    let mut files: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
    files.push(("problem.yaml", &flags));
    assert_refused(&files, "more than 32 MiB");
}

#[test]
fn a_polygon_description_is_limited_and_may_be_deep() {
    let nested = |depth| format!("{}{}", "<a>".repeat(depth), "</a>".repeat(depth));
    assert_refused(&[("problem.xml", &nested(700_000))], "larger than 4 MiB");
    assert_refused(&[("problem.xml", &nested(100_000))], "there is no <judging>");
}

#[test]
fn a_zips_links_and_folder_depth_are_limited() {
    let large = "x".repeat(4 << 20);
    let links: Vec<_> = (0..2100).map(|number| format!("{number}.txt@")).collect();
    let mut files: Vec<_> = links.iter().map(|link| (link.as_str(), "large")).collect();
    files.push(("large", &large));
    assert_refused(&files, "more than 8 GiB");
    assert_refused(&[(&("a/".repeat(40) + "b"), "")], "more than 32 folders deep");
}
