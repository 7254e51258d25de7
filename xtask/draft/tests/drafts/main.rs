//! Statements, each with the draft that it must give. All of them were written for these tests.

mod honesty;
mod layouts;
mod pages;
mod prose;

use gridwalk_choices::{Parameters, Shape};
use gridwalk_draft::{Draft, Page, Refusal, unread_in};
use itertools::Itertools;

fn try_to_draft(text: &str, sample: &str) -> Result<Draft, Refusal> {
    gridwalk_draft::draft(&Page { text, ..Page::default() }, &[sample])
}

/// The lines of a format, joined by "; ".
fn in_one_line(format: &str) -> String {
    format.lines().map(str::trim).join("; ").replace("{;", "{").replace("; }", " }")
}

/// The draft has nothing unread, it is as expected, and large inputs can be made from it.
#[track_caller]
fn check(statement: &str, sample: &str, expected: &str) {
    let draft = try_to_draft(statement, sample).unwrap();
    assert_eq!(in_one_line(&draft.format), expected);
    let tree = gridwalk_analysis::from_format_file("the draft", &draft.format).unwrap();
    let format = tree.infer(&[sample]).unwrap();
    let shape = format.shapes(Shape::ALL)[0];
    format.generate(&Parameters::Largest { shape, attempt: 0 }, false).unwrap();
}

#[track_caller]
fn check_unread(statement: &str, sample: &str, expected: &[&str]) {
    let draft = try_to_draft(statement, sample).unwrap();
    assert_eq!(unread_in(&draft.format), expected, "{}", draft.format);
}

/// A statement in AtCoder's manner. The constraints are separated by " | ", and the lines of the layout by " / ".
fn atcoder(story: &str, constraints: &str, layout: &str) -> String {
    let constraints = constraints.split(" | ").map(|line| format!("- {line}")).join("\n");
    let layout = layout.split(" / ").map(|line| format!("> {line}")).join("\n>\n");
    format!(
        "{story}\n\n## Constraints\n{constraints}\n\n## Input\nThe format is as follows:\n\n{layout}\n"
    )
}

/// A statement in the manner of Codeforces.
fn codeforces(story: &str, input: &str) -> String {
    format!("{story}\n\n## Input\n{input}\n")
}
