//! Any text where a statement has a formula gives a draft or a refusal, and never a panic.

#![no_main]

use gridwalk_draft::{Language, Page, UNREAD, draft};

libfuzzer_sys::fuzz_target!(|formula: &str| {
    let as_a_bound = format!(
        "## Input\n\nThe first line contains an integer $n$ ($1 \\le n \\le 9$). \
         The second line contains $n$ integers $a_1, \\ldots, a_n$ (${formula}$).\n"
    );
    let as_a_layout =
        format!("## Constraints\n\n- $1 \\le n \\le 9$\n\n## Input\n\n> $n$\n>\n> ${formula}$\n");
    for text in [as_a_bound, as_a_layout] {
        let page = Page { text: &text, constants: &[] };
        let Ok(drafted) = draft(&page, &["2\n1 2\n"]) else { continue };
        let mut declarations = drafted.format.lines().filter(|line| !line.starts_with(UNREAD));
        assert!(declarations.all(|line| !line.contains(char::is_control)));
        for language in [Language::Rust, Language::Cpp, Language::Python] {
            drafted.reading_code(language);
        }
    }
});
