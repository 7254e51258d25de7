//! Finding the user's own lines in a Rust backtrace or a sanitizer's report.

use crate::judge::Panic;
use crate::support::text::{count, short_path};
use itertools::Itertools;
use std::path::Path;

const MOST_FRAMES: usize = 20;

/// The frames of a backtrace that are outside the standard library, from the innermost.
pub struct Backtrace<'a>(Vec<Frame<'a>>);

#[derive(PartialEq)]
struct Frame<'a> {
    function: &'a str,
    /// The frame's source location, as in "/w/src/main.rs:3:5". `None` if the program was built without line
    /// numbers.
    place: Option<&'a str>,
}

impl<'a> Backtrace<'a> {
    pub fn find(stderr: &'a str) -> Self {
        let lines = stderr.lines().skip_while(|line| *line != "stack backtrace:").skip(1);
        let mut frames: Vec<Frame> = Vec::new();
        for line in lines.take_while(|line| line.starts_with(' ')).map(str::trim) {
            match (line.strip_prefix("at "), frames.last_mut()) {
                (Some(place), Some(frame)) => frame.place = Some(place),
                _ => {
                    let function = line.split_once(": ").map_or(line, |(_, function)| function);
                    frames.push(Frame { function, place: None });
                }
            }
        }
        frames.retain(|frame| !frame.is_standard());
        // Show a recursive call only once.
        frames.dedup();
        Self(frames)
    }

    /// Returns the innermost location in the backtrace that is in the solution's own code. If the solution is a
    /// crate, only files in its `folder` count, since other frames may be in a library that called the solution.
    pub fn last_line(&self, folder: Option<&Path>) -> Option<&'a str> {
        let mut places = self.0.iter().filter_map(|frame| frame.place);
        places.find(|place| folder.is_none_or(|folder| Path::new(place).starts_with(folder)))
    }

    /// Returns the line of the solution that led to the panic, if the panic itself happened in another file.
    pub fn caller_of(&self, panic: &Panic, folder: Option<&Path>) -> Option<String> {
        let own = self.last_line(folder)?;
        let is_where_it_panicked = Path::new(file_of(own)).ends_with(file_of(&panic.place));
        (!is_where_it_panicked).then(|| short_path(Path::new(own)))
    }

    pub fn listing(&self) -> Option<String> {
        let mut lines = self.0.iter().take(MOST_FRAMES).map(Frame::line).collect_vec();
        if self.0.len() > MOST_FRAMES {
            lines.push(format!("  [{} left out]", count(self.0.len() - MOST_FRAMES, "frame")));
        }
        (!lines.is_empty()).then(|| format!("the backtrace is\n{}", lines.join("\n")))
    }
}

impl Frame<'_> {
    fn is_standard(&self) -> bool {
        let Some(place) = self.place else {
            let path = self.function.trim_start_matches('<').split_once("::");
            return path
                .is_none_or(|(root, _)| ["std", "core", "alloc", "__rustc"].contains(&root));
        };
        is_in_toolchain(place)
    }

    fn line(&self) -> String {
        match self.place {
            Some(place) => format!("  {} at {}", self.function, short_path(Path::new(place))),
            None => format!("  {}", self.function),
        }
    }
}

/// Strips the line and column from a location, so that "a.rs:3:5" becomes "a.rs".
fn file_of(place: &str) -> &str {
    place.trim_end_matches(|c: char| c.is_ascii_digit() || c == ':')
}

pub fn is_in_toolchain(place: &str) -> bool {
    let place = place.replace('\\', "/");
    let folders =
        ["/rustc/", "/rustlib/", "/usr/include/", "/libsanitizer/", "/compiler-rt/", "/sysdeps/"];
    folders.iter().any(|folder| place.contains(folder))
}

/// Summarises the first error that the sanitizers or assertions of a C or C++ build reported, with the line of
/// the user's code. The C library's stack frames name source files too. Those files are not on this machine, so
/// `exists` is used to skip them.
pub fn sanitizer_report(stderr: &str, exists: &dyn Fn(&str) -> bool) -> Option<String> {
    let undefined = stderr.lines().find_map(|line| line.split_once(": runtime error: "));
    let what = match undefined {
        Some((_, what)) => what.into(),
        None => library_complaint(stderr).or_else(|| address_error(stderr))?,
    };
    let frames = stderr.lines().filter(|line| line.trim_start().starts_with('#'));
    let named = undefined.map(|(place, _)| place);
    let mut places = named.into_iter().chain(frames.filter_map(place_in_frame));
    Some(match places.find(|place| !is_in_toolchain(place) && exists(file_of(place))) {
        Some(place) => format!("{what}, at {}", short_path(Path::new(place))),
        None => what,
    })
}

/// Describes a failed assertion in the C++ library, or an uncaught exception, if stderr reports one.
fn library_complaint(stderr: &str) -> Option<String> {
    if let Some((_, thrown)) = stderr.split_once("after throwing an instance of '") {
        return Some(format!("it threw {}", thrown.split('\'').next()?));
    }
    let (_, assertion) = stderr.split_once("Assertion '")?;
    let (condition, _) = assertion.split_once("' failed")?;
    Some(if condition.contains("empty()") {
        "an item of an empty container".into()
    } else if condition.starts_with("__") && condition.contains("size()") {
        "an index past the end".into()
    } else {
        format!("the library's assertion `{condition}` failed")
    })
}

fn address_error(stderr: &str) -> Option<String> {
    let (_, report) = stderr.split_once("ERROR: AddressSanitizer: ")?;
    let kind = report.split_whitespace().next()?;
    Some(if kind == "ABRT" { "it aborted" } else { kind }.into())
}

/// Returns the file and line at the end of a stack frame, as in `#1 0x55 in f(int, int) /my work/a.cpp:7`.
fn place_in_frame(frame: &str) -> Option<&str> {
    let start = frame.find(" /").or(frame.rfind(' '))? + 1;
    Some(&frame[start..]).filter(|place| file_of(place) != *place && place.contains(':'))
}

#[cfg(test)]
mod tests {
    use super::*;

    const BACKTRACE: &str = "\
stack backtrace:
   0: __rustc::rust_begin_unwind
   1: core::num::<impl i32>::pow
             at /rustc/5980/library/core/src/num/int_macros.rs:3:9
   2: lattice::square
             at /w/crates/lattice/src/lib.rs:8:5
   3: p::depth
             at /w/crates/p/src/main.rs:2:7
   4: p::depth
             at /w/crates/p/src/main.rs:2:7
   5: p::main
note: Some details are omitted
";

    #[test]
    fn the_caller_is_the_solutions_own_line_unless_it_panicked_there() {
        let caller = |place: &str| {
            let panic = Panic { place: place.into(), message: String::new() };
            Backtrace::find(BACKTRACE).caller_of(&panic, Some(Path::new("/w/crates/p")))
        };
        assert_eq!(caller("crates/lattice/src/lib.rs:8:5").unwrap(), "/w/crates/p/src/main.rs:2:7");
        assert_eq!(caller("crates/p/src/main.rs:2:12"), None);
    }

    #[test]
    fn a_listing_leaves_out_the_standard_library_and_repeats() {
        assert_eq!(
            Backtrace::find(BACKTRACE).listing().unwrap(),
            "the backtrace is\n  lattice::square at /w/crates/lattice/src/lib.rs:8:5\n  \
             p::depth at /w/crates/p/src/main.rs:2:7\n  p::main"
        );
        assert_eq!(Backtrace::find("no backtrace").listing(), None);
    }

    #[test]
    fn a_sanitizers_report_gives_the_kind_and_the_line() {
        let sanitizer_report =
            |stderr: &str| sanitizer_report(stderr, &|file| file.ends_with("a.cpp"));
        let undefined = "debug\n/w/a.cpp:5:10: runtime error: division by zero\n";
        assert_eq!(sanitizer_report(undefined).unwrap(), "division by zero, at /w/a.cpp:5:10");
        let address = "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60\n\
                       \x20   #0 0x55 in std::fill(int*, int*) /usr/include/c++/12/bits/fill.h:9\n\
                       \x20   #1 0x56 in f(int, int) /my work/a.cpp:7\n";
        assert_eq!(sanitizer_report(address).unwrap(), "heap-buffer-overflow, at /my work/a.cpp:7");
        let relative = address.replace("/my work/", "work/");
        assert_eq!(sanitizer_report(&relative).unwrap(), "heap-buffer-overflow, at work/a.cpp:7");
        assert_eq!(sanitizer_report("Segmentation fault"), None);
    }
}
