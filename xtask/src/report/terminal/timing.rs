//! What `bench` prints for one input.

use crate::report::Timing;
use crate::support::console;
use crate::support::text::{mebibytes, milliseconds};

pub fn print_timing(timing: &Timing) {
    let width =
        timing.programs.iter().map(|program| program.name.chars().count()).fold(7, usize::max);
    let has_ratios = timing.programs.len() > 1;
    let (agreement, ratio) =
        if has_ratios { ("; the outputs agree", "    ratio") } else { ("", "") };
    console::say(format!("{} ({}{agreement})", timing.title, mebibytes(timing.input_bytes)));
    console::say(format!(
        "  {:width$}   least ms  median ms    MiB/s  peak memory{ratio}",
        "program"
    ));
    let least_of = |index: usize| milliseconds(timing.programs[index].least).max(0.001);
    for (index, program) in timing.programs.iter().enumerate() {
        let (least, median) = (least_of(index), milliseconds(program.median));
        let rate = timing.input_bytes as f64 / f64::from(1 << 20) / (least / 1000.0);
        let memory = mebibytes(program.memory_bytes);
        let ratio =
            if has_ratios { format!("  {:6.2}x", least / least_of(0)) } else { String::new() };
        let mark = program.exceeds.map(|verdict| format!("  over the problem's limit ({verdict})"));
        console::say(format!(
            "  {:width$}  {least:9.1}  {median:9.1}  {rate:7.0}  {memory:>11}{ratio}{}",
            program.name,
            mark.unwrap_or_default()
        ));
    }
}
