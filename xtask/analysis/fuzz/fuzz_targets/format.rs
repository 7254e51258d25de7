//! Any text, taken for a format file, gives an error or a format, and that format's inputs fit it.
//! What follows a NUL is taken for a sample.

#![no_main]

use gridwalk_choices::{Parameters, Round};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('\0');
    let (declared, samples) = (parts.next().unwrap_or(""), Vec::from_iter(parts));
    let Ok(tree) = gridwalk_analysis::from_format_file("format.txt", declared) else { return };
    let Ok(format) = tree.infer(&samples) else { return };
    let round = Round { seed: text.len() as u64, size: 3 };
    for parameters in [Parameters::Small(round), Parameters::Random(round)] {
        if let Ok(input) = format.generate(&parameters, true) {
            let input = String::from_utf8(input.text).unwrap();
            format
                .validate(&input)
                .unwrap_or_else(|violation| panic!("{violation}\n{input}\n{format}"));
        }
    }
});
