//! Making the bundle of a crate, which holds the solution and what it uses of its libraries.

use super::{Bundler, Refusal};
use crate::judge::Status;
use crate::settings::Reader;
use crate::support::console;
use crate::workspace::cargo::dependencies::{CrateGraph, SHARED_IO};
use crate::workspace::{Problem, ProgramSource};
use anyhow::{Context, Result};
use gridwalk_bundler::{Bundle, Error, ErrorKind, Layout, Options};

/// The last line of every crate's bundle. It shows that `bundle` may overwrite the file.
pub const SIGNATURE: &str = "// Made by `cargo xtask bundle`. Edit the crate, not this file.\n";
const LEAN_COMMENT: &str = "shared-io: buffered reading and writing of numbers and words.";

/// One way to bundle a solution: which version of shared-io's reader goes in, and whether unused
/// library code is pruned.
#[derive(Clone, Copy, PartialEq)]
pub struct Variant {
    pub reader: Reader,
    pub prunes: bool,
}

pub struct CrateBundle {
    pub problem: Problem,
    /// How the bundle was made. The reader is `Lean` only if the lean reader is really in the text,
    /// so a bundle without shared-io has `Tuned` here.
    pub variant: Variant,
    /// The Rust edition that the bundle is compiled as, such as 2021.
    pub edition: u16,
    /// The bundle itself. Its text ends with the line `SIGNATURE`.
    pub bundle: Bundle,
    pub(super) graph: CrateGraph,
}

impl Bundler<'_> {
    /// Makes a problem's bundle, which is still to be verified. If the tuned reader makes the file
    /// too long for the online judge, the shorter lean reader is used instead, unless
    /// `must_keep_reader` is set.
    pub(super) fn crate_bundle(
        &mut self,
        problem: &Problem,
        variant: Variant,
        must_keep_reader: bool,
    ) -> Result<CrateBundle, Refusal> {
        let mut candidate = self.bundle_of_any_size(problem, variant)?;
        let root = &candidate.graph.crates[0].root;
        if let Some(why) = self.output.mistake_in(problem, root) {
            return Err(Refusal::new(Status::SolutionFailed, why));
        }
        if let Some(too_long) = self.objection_to_size(&candidate) {
            let lean = Variant { reader: Reader::Lean, ..variant };
            let shorter = if must_keep_reader { None } else { self.other_variant(problem, lean) };
            let (name, reason) = (&problem.name, too_long.reason.clone());
            candidate = shorter.ok_or(too_long)?;
            console::warn(format!("{name} has the lean reader, since with the tuned one {reason}"));
        }
        match self.judge.objection_to_code(&candidate.bundle.requirements) {
            Some(refusal) => Err(refusal),
            None => Ok(candidate),
        }
    }

    /// Makes the bundle in another variant. Returns `None` if that fails, or if the online judge
    /// would refuse the bundle's size or code.
    pub(super) fn other_variant(
        &mut self,
        problem: &Problem,
        variant: Variant,
    ) -> Option<CrateBundle> {
        let candidate = self.bundle_of_any_size(problem, variant).ok()?;
        let to_code = self.judge.objection_to_code(&candidate.bundle.requirements);
        let objection = self.objection_to_size(&candidate).or(to_code);
        objection.is_none().then_some(candidate)
    }

    fn bundle_of_any_size(
        &mut self,
        problem: &Problem,
        variant: Variant,
    ) -> Result<CrateBundle, Refusal> {
        let mut graph = self.graph_of(problem)?;
        let shared_io = graph.index_of(SHARED_IO);
        if shared_io.is_some_and(|at| !graph.packages[at].features.contains_key("lean")) {
            return Err(Refusal::new(
                Status::CouldNotJudge,
                format!("its {SHARED_IO} is too old; run `cargo update {SHARED_IO}`"),
            ));
        }
        let is_lean = variant.reader == Reader::Lean;
        if let Some(krate) = shared_io.map(|index| &mut graph.crates[index]) {
            krate.features.retain(|feature| feature != "lean");
            if variant.prunes {
                krate.features.insert("bundled".into());
            }
            if is_lean {
                krate.features.insert("lean".into());
                krate.comment = Some(LEAN_COMMENT.into());
                krate.layout = Layout::Readable;
            }
        }

        let edition = self.judge.edition(graph.crates[0].edition);
        let options = Options { prunes: variant.prunes, edition };
        let mut bundle = gridwalk_bundler::bundle(&graph.crates, options, &mut self.sources)
            .map_err(|error| self.refusal_for(error, &graph, variant))?;
        bundle.text += SIGNATURE;

        let holds_reader = shared_io.is_some_and(|index| bundle.inlined.contains(&index));
        let reader = if holds_reader && is_lean { Reader::Lean } else { Reader::Tuned };
        let variant = Variant { reader, ..variant };
        Ok(CrateBundle { problem: problem.clone(), variant, edition, bundle, graph })
    }

    fn objection_to_size(&self, candidate: &CrateBundle) -> Option<Refusal> {
        let reason = self.judge.objection_to_size(candidate.bundle.text.len())?;
        let shared_io = candidate.graph.index_of(SHARED_IO);
        let holds_reader = shared_io.is_some_and(|index| candidate.bundle.inlined.contains(&index));
        let mut remedies = Vec::new();
        if holds_reader && candidate.variant.reader == Reader::Tuned {
            remedies.push("`--reader lean` takes a much shorter shared-io".into());
        }
        if !candidate.variant.prunes {
            remedies.push("leave out `--no-prune`".into());
        }
        remedies.push(self.judge.advice_on_size());
        Some(Refusal { status: Status::CouldNotJudge, reason, remedies })
    }

    fn graph_of(&self, problem: &Problem) -> Result<CrateGraph> {
        let source = self.solution.source(problem)?;
        let target = match &source {
            Some(ProgramSource::Target(target)) => Some(target),
            _ => None,
        };
        let (package, target) = problem.package.as_ref().zip(target).context("it is no crate")?;
        CrateGraph::new(package, &target.path, &|name| self.judge.offers(name), &self.packages)
    }

    fn refusal_for(&self, error: Error, graph: &CrateGraph, variant: Variant) -> Refusal {
        let ErrorKind::NeedsCrate(index) = error.kind else {
            let is_syntax = error.kind == ErrorKind::Syntax;
            let status = if is_syntax { Status::SolutionFailed } else { Status::CouldNotJudge };
            return Refusal::new(status, error.to_string());
        };
        let package = &graph.packages[index];
        let (name, place) = (&package.name, error.place.as_deref().unwrap_or("the solution"));
        let mut remedies = vec![match name.as_str() {
            "proconio-derive" => "remove `#[fastout]`, and print with `writeln!` to a \
                `BufWriter::new(stdout().lock())`; for `#[derive_readable]`, read a tuple"
                .into(),
            _ => match graph.dependency_leading_to(index) {
                direct if direct == index => format!("do without `{name}` there"),
                direct => format!("do without `{}`, which uses it", graph.packages[direct].name),
            },
        }];
        if !variant.prunes {
            remedies.push("leave out `--no-prune`, in case the solution never uses it".into());
        }
        if package.source.is_some() {
            let setting = self.judge.how_to_set("crates");
            remedies.push(format!("if the judge has it, or the crate that uses it, {setting}"));
        }
        let reason = format!("`{name}` {}, and {place} needs it", error.message);
        Refusal { status: Status::CouldNotJudge, reason, remedies }
    }

    pub(super) fn warn_of_debug_calls(&self, candidate: &CrateBundle) {
        for place in &candidate.bundle.debug_calls {
            console::warn(format!("{place}: a `dbg!` is left in, and will cost time at the judge"));
        }
    }

    /// A message for each crate that the online judge has in another version than the user, or with
    /// fewer features.
    pub(super) fn crate_differences(&self, candidate: &CrateBundle) -> Vec<String> {
        let differences = |&index: &usize| {
            let (package, krate) =
                (&candidate.graph.packages[index], &candidate.graph.crates[index]);
            [
                self.judge.version_difference(package),
                self.judge.feature_difference(package, &krate.features),
            ]
        };
        candidate.bundle.external.iter().flat_map(differences).flatten().collect()
    }

    pub(super) fn toolchain_advice(&self) -> Option<String> {
        let (name, version) = (self.judge.name.as_ref()?, self.judge.rust_version?);
        let advice =
            format!("it was compiled with Rust {version}, as at {name}; do without what is newer");
        self.toolchain.as_ref().and(Some(advice))
    }
}
