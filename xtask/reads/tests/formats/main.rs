//! Formats from their text to their inputs, in process. No solution is built or run.

mod files;
mod largest;
mod lost_output;
mod notation;
mod properties;
mod solutions;
mod values;

use gridwalk_engine::{Recipe, Shape};
use gridwalk_format::{Format, Generated};

fn format(text: &str, samples: &[&str]) -> Format {
    let outline = gridwalk_reads::from_format_file("format.txt", text);
    let outline = outline.unwrap_or_else(|slip| panic!("{slip}\n{text}"));
    outline.study(samples).unwrap_or_else(|misfit| panic!("{misfit:?}\n{text}"))
}

fn largest(format: &Format, shape: &str) -> Generated {
    let recipe = Recipe::Largest { shape: Shape::named(shape).unwrap(), attempt: 0 };
    format.generate(&recipe, false).unwrap()
}

fn text(input: &Generated) -> &str {
    std::str::from_utf8(&input.text).unwrap()
}
