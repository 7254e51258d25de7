//! What the online judge's Rust compiler gets. That is the bundle of a crate or of a lone file, and
//! both are compiled and checked in the same way.

use super::Candidate;
use super::source::SourceBundle;
use crate::workspace::Problem;
use cargo_metadata::Package;
use gridwalk_bundler::without_shebang;

#[derive(Clone)]
pub struct RustCode<'a> {
    pub problem: &'a Problem,
    /// The bundle without a first line such as `#!/usr/bin/env ..`, so that attributes can be put
    /// in front of it.
    pub text: &'a str,
    /// The edition that the text is compiled as, such as 2021.
    pub edition: u16,
    /// The crates that the text leaves to the judge.
    pub external: Vec<&'a Package>,
}

pub enum CompiledAs<'a> {
    Rust(RustCode<'a>),
    /// By the command that the settings give for its language.
    ItsLanguage(&'a SourceBundle),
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
                None => return CompiledAs::ItsLanguage(candidate),
            },
        };
        let text = without_shebang(self.text());
        CompiledAs::Rust(RustCode { problem: self.problem(), text, edition, external })
    }
}
