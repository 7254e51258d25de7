//! Saying where a solution is certain to lose output, or to print it out of order.

use crate::support::text::short_path;
use crate::workspace::cargo::dependencies::{Packages, libraries_of};
use crate::workspace::{Problem, Workspace};
use gridwalk_analysis::{OutputFault, OutputMistake, Solution, output_mistake};
use gridwalk_exec::CancelToken;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub struct OutputCheck<'a> {
    packages: Packages<'a>,
}

impl<'a> OutputCheck<'a> {
    pub fn new(workspace: &'a Workspace, cancel: &'a CancelToken) -> Self {
        Self { packages: Packages::new(workspace, cancel) }
    }

    /// Describes a mistake that loses or reorders output, in the problem's program whose root
    /// source file is `root`. Code that cannot be parsed here gives `None`, because the compiler
    /// explains such errors better.
    pub fn mistake_in(&self, problem: &Problem, root: &Path) -> Option<String> {
        mistake_in(root, &libraries_of(problem.package.as_ref()?, &self.packages))
    }
}

/// Describes a mistake that loses or reorders output, in a single Rust file that belongs to no
/// crate.
pub fn output_mistake_in_file(path: &Path) -> Option<String> {
    mistake_in(path, &HashMap::new())
}

fn mistake_in(root: &Path, libraries: &HashMap<String, PathBuf>) -> Option<String> {
    let OutputMistake { fault, place, write } =
        output_mistake(&Solution { root, libraries, name_of: short_path })?;
    Some(match fault {
        OutputFault::Overtaken => format!(
            "{place} prints to stdout directly, and overtakes what {write} left in a buffer\n\
             Write both in the same way, or flush first. Debug with `eprintln!`."
        ),
        OutputFault::Lost => format!(
            "`process::exit` at {place} loses what {write} left in a buffer\n\
             Return instead, or flush first, or call shared-io's `io.exit()`."
        ),
    })
}
