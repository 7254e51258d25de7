//! Times the making of a format's largest inputs, in CPU time. `.ci/speed --inputs` runs it.
//!
//! Its arguments are a name, the text of a format in which `N` stands for a size, and one or two such sizes.
//!
//! At the first size it makes every shape, and reports the least of three times for the slowest. At the second
//! size it makes only that shape and the random one, which misses the processor's caches most often. It reports
//! the greater of their two ratios to the first size, and then the peak memory of the whole process.
//!
//! If no input can be made, it reports the time of all the attempts together.

#![allow(clippy::print_stdout)]

use gridwalk_choices::{Parameters, Shape};
use gridwalk_format::Format;

/// A run at the larger size is slow, so it is repeated only if it takes this many times as long as the smaller.
const RATIO_TO_CONFIRM: f64 = 11.5;

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [name, text, size, larger_sizes @ ..] = &arguments[..] else {
        panic!("expected a name, a format, and one or two sizes");
    };
    print!("{name:<16}");
    let Some(format) = format_of(text, size) else {
        return println!("{:8.1} ms to refuse it", usage().milliseconds);
    };
    let mut timings =
        Vec::from_iter(largest_inputs(&format).into_iter().map(|input| time(&format, input)));
    if timings.iter().all(|timing| timing.sizes.is_none()) {
        return println!("{:8.1} ms to refuse all its shapes", usage().milliseconds);
    }

    // A busy machine can make any one run slow, so the slowest is timed again until it has had three runs.
    loop {
        timings.sort_by(|a, b| b.milliseconds.total_cmp(&a.milliseconds));
        if timings[0].runs >= 3 {
            break;
        }
        timings[0].repeat(&format);
    }
    let Timing { milliseconds, parameters, sizes, .. } = &timings[0];
    print!("{milliseconds:8.1} ms");
    let description = format!("{parameters}: {}", sizes.as_deref().unwrap_or("no input"));

    if let Some(larger) = larger_sizes.first().and_then(|size| format_of(text, size)) {
        let mut ratio = 0.0_f64;
        for (rank, small) in timings.iter_mut().enumerate() {
            if rank == 0 || small.parameters.shape() == Shape::named("random") {
                small.repeat(&format);
                let mut large = time(&larger, small.parameters.clone());
                if large.milliseconds > RATIO_TO_CONFIRM * small.milliseconds {
                    large.repeat(&larger);
                }
                ratio = ratio.max(large.milliseconds / small.milliseconds);
            }
        }
        print!("{ratio:6.1} times");
    }
    println!("{:5.0} MiB  {description}", usage().peak_mebibytes);
}

/// Returns `None` if the format is refused.
fn format_of(text: &str, size: &str) -> Option<Format> {
    let tree = gridwalk_analysis::from_format_file("format.txt", &text.replace('N', size));
    tree.expect("a format").infer(&[]).ok()
}

/// The inputs that `check` asks for.
fn largest_inputs(format: &Format) -> Vec<Parameters> {
    let shapes = format.shapes(Shape::ALL).into_iter();
    let shaped = shapes.map(|shape| Parameters::Largest { shape, attempt: 0 });
    let aimed = (0..format.count_aims()).map(|aim| Parameters::Aimed { aim, attempt: 0 });
    shaped.chain(aimed).collect()
}

struct Timing {
    parameters: Parameters,
    /// The sizes of the input, or `None` if it could not be made.
    sizes: Option<String>,
    /// The least time of all the runs.
    milliseconds: f64,
    runs: u32,
}

impl Timing {
    fn repeat(&mut self, format: &Format) {
        let again = time(format, self.parameters.clone());
        self.milliseconds = self.milliseconds.min(again.milliseconds);
        self.runs += 1;
    }
}

fn time(format: &Format, parameters: Parameters) -> Timing {
    let start = usage().milliseconds;
    let sizes = format.generate(&parameters, false).ok().map(|input| input.sizes);
    Timing { parameters, sizes, milliseconds: usage().milliseconds - start, runs: 1 }
}

/// What this process has used so far.
struct Usage {
    /// User and system time together.
    milliseconds: f64,
    peak_mebibytes: f64,
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn usage() -> Usage {
    // SAFETY: `rusage` holds only integers, so all zeros are a valid value of it.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: the pointer is to a live `rusage`, which the call fills in.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) };
    let milliseconds = |time: libc::timeval| time.tv_sec as f64 * 1e3 + time.tv_usec as f64 / 1e3;
    let units_in_a_mebibyte = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    Usage {
        milliseconds: milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime),
        peak_mebibytes: usage.ru_maxrss as f64 / f64::from(units_in_a_mebibyte),
    }
}

#[cfg(not(unix))]
fn usage() -> Usage {
    panic!("this benchmark runs only on Unix")
}
