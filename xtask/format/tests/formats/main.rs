//! Tests that parse a format's text and check the inputs that it gives. No solution is built or run.

mod extremes;
mod largest;
mod layout;
mod properties;
mod reach;
mod shrinking;
mod values;

use gridwalk_choices::{Parameters, Shape};
use gridwalk_format::{Format, Generated, Measures, Reach};

fn format(text: &str, samples: &[&str]) -> Format {
    let tree = gridwalk_analysis::from_format_file("format.txt", text);
    let tree = tree.unwrap_or_else(|syntax_error| panic!("{syntax_error}\n{text}"));
    tree.infer(samples).unwrap_or_else(|mismatch| panic!("{mismatch:?}\n{text}"))
}

fn largest(format: &Format, shape: &str) -> Generated {
    let parameters = Parameters::Largest { shape: Shape::named(shape).unwrap(), attempt: 0 };
    format.generate(&parameters, false).unwrap()
}

/// The largest inputs of every shape and aim, except any that cannot be made.
fn all_largest(format: &Format) -> Vec<Generated> {
    let shaped = format
        .shapes(Shape::ALL)
        .into_iter()
        .map(|shape| Parameters::Largest { shape, attempt: 0 });
    let aimed = (0..format.count_aims()).map(|aim| Parameters::Aimed { aim, attempt: 0 });
    shaped.chain(aimed).filter_map(|parameters| format.generate(&parameters, false).ok()).collect()
}

fn reach(format: &Format) -> Vec<Reach> {
    let mut all = Measures::default();
    all_largest(format).iter().for_each(|input| all.add(&input.measures));
    format.reach(&all)
}

fn text(input: &Generated) -> &str {
    std::str::from_utf8(&input.text).unwrap()
}
