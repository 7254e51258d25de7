//! Formats from their text to their inputs, in process. No solution is built or run.

mod largest;
mod properties;
mod values;

use gridwalk_choices::{Parameters, Shape};
use gridwalk_format::{Format, Generated};

fn format(text: &str, samples: &[&str]) -> Format {
    let tree = gridwalk_analysis::from_format_file("format.txt", text);
    let tree = tree.unwrap_or_else(|syntax_error| panic!("{syntax_error}\n{text}"));
    tree.infer(samples).unwrap_or_else(|mismatch| panic!("{mismatch:?}\n{text}"))
}

fn largest(format: &Format, shape: &str) -> Generated {
    let parameters = Parameters::Largest { shape: Shape::named(shape).unwrap(), attempt: 0 };
    format.generate(&parameters, false).unwrap()
}

fn text(input: &Generated) -> &str {
    std::str::from_utf8(&input.text).unwrap()
}
