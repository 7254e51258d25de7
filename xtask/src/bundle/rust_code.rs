//! What the online judge's Rust compiler gets. That is the bundle of a crate, or a lone file: one
//! that is in no crate. Both are compiled and checked in the same way.

use super::Candidate;
use super::source::SourceBundle;
use crate::workspace::Problem;
use cargo_metadata::Package;
use gridwalk_bundler::without_shebang;

pub struct RustCode<'a> {
    pub problem: &'a Problem,
    /// The bundle without a first line such as `#!/usr/bin/env ..`, so that attributes can be put
    /// in front of it.
    pub text: &'a str,
    /// The edition that the text is compiled as, such as 2021.
    pub edition: u16,
    /// The crates that the text uses and the judge provides.
    pub external: Vec<&'a Package>,
}

/// The two ways to compile a bundle.
pub enum CompiledAs<'a> {
    /// By rustc or Cargo, with the judge's edition and options.
    Rust(RustCode<'a>),
    /// By the command that the settings give for its language.
    BySettings(&'a SourceBundle),
}

impl Candidate {
    pub(super) fn compiled_as(&self) -> CompiledAs<'_> {
        let (edition, external) = match self {
            Self::Crate(candidate) => {
                let indices = candidate.bundle.external.iter();
                let external = indices.map(|&index| &candidate.graph.packages[index]);
                (candidate.edition, external.collect())
            }
            Self::Source(candidate) => match candidate.rust_edition {
                Some(edition) => (edition, Vec::new()),
                None => return CompiledAs::BySettings(candidate),
            },
        };
        let text = without_shebang(self.text());
        CompiledAs::Rust(RustCode { problem: self.problem(), text, edition, external })
    }
}
