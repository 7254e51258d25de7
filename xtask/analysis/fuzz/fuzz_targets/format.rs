//! Parses arbitrary text as a format file. The result must be an error or a format. Each input that
//! the format generates must fit that format, and must stay within the limits that were worked out
//! for it. Each piece of text after a NUL byte is used as a sample input.

#![no_main]

use gridwalk_choices::{Parameters, Round, Shape};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('\0');
    let (declared, samples) = (parts.next().unwrap_or(""), Vec::from_iter(parts));
    let Ok(tree) = gridwalk_analysis::from_format_file("format.txt", declared) else { return };
    let Ok(format) = tree.infer(&samples) else { return };
    let round = Round { seed: text.len() as u64, size: 3 };
    let aims = (0..format.count_aims().min(2)).map(|aim| Parameters::Aimed { aim, attempt: 0 });
    let shape = &Shape::ALL[text.len() % Shape::ALL.len()];
    let others = [
        Parameters::Small(round),
        Parameters::Random(round),
        Parameters::Largest { shape, attempt: 0 },
    ];
    for parameters in aims.chain(others) {
        if let Ok(input) = format.generate_within(&parameters, 3) {
            let text = String::from_utf8(input.text).unwrap();
            format
                .validate(&text)
                .unwrap_or_else(|violation| panic!("{violation}\n{text}\n{format}"));
            for reach in format.reach(&input.measures) {
                let is_past = |reached| {
                    if reach.is_lower { reached < reach.ceiling } else { reached > reach.ceiling }
                };
                assert!(!reach.reached.is_some_and(is_past), "{reach:?}\n{text}\n{format}");
            }
        }
    }
});
