//! Times the making of each largest input, for the format files that it is given. `.ci/speed --inputs` runs it.
//!
//! It prints one line for each file: its slowest shape, and the least of three times for that.

#![allow(clippy::print_stdout)]

use gridwalk_choices::{Parameters, Shape};
use std::time::{Duration, Instant};

fn main() {
    for path in std::env::args().skip(1) {
        let (text, start) =
            (std::fs::read_to_string(&path).expect("a readable file"), Instant::now());
        let tree = gridwalk_analysis::from_format_file(&path, &text).expect("a format");
        let Ok(format) = tree.infer(&[]) else {
            println!("{path}: refused in {:.0?}", start.elapsed());
            continue;
        };
        let shapes = format
            .shapes(Shape::ALL)
            .into_iter()
            .map(|shape| Parameters::Largest { shape, attempt: 0 });
        let aims = (0..format.count_aims()).map(|aim| Parameters::Aimed { aim, attempt: 0 });
        let all = Vec::from_iter(shapes.chain(aims));
        let planning = start.elapsed();
        let time = |parameters: &Parameters| {
            let start = Instant::now();
            let sizes = format
                .generate(parameters, false)
                .map_or_else(|why| why.message, |input| input.sizes);
            (start.elapsed(), sizes)
        };
        let mut times = Vec::from_iter(all.iter().map(|parameters| (time(parameters), parameters)));
        let total: Duration = times.iter().map(|((time, _), _)| time).sum();
        times.sort_by_key(|((time, _), _)| *time);
        let Some(((first, sizes), slowest)) = times.pop() else { continue };
        let least = first.min(time(slowest).0).min(time(slowest).0);
        println!(
            "{path}: {least:.0?} for {slowest} ({sizes}); {total:.0?} for all {}; {planning:.0?} to plan",
            all.len()
        );
    }
}
