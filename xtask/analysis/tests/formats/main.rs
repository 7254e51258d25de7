//! Reading formats out of files and solutions, in process. No solution is built or run.

mod files;
mod lost_output;
mod notation;
mod solutions;

use gridwalk_format::Format;

fn format(text: &str, samples: &[&str]) -> Format {
    let tree = gridwalk_analysis::from_format_file("format.txt", text);
    let tree = tree.unwrap_or_else(|syntax_error| panic!("{syntax_error}\n{text}"));
    tree.infer(samples).unwrap_or_else(|mismatch| panic!("{mismatch:?}\n{text}"))
}
