//! Finding the package that a dependency in a manifest refers to.

use crate::support::build_tools::output_of;
use crate::workspace::{Workspace, folder_of};
use anyhow::{Result, anyhow};
use cargo_metadata::{Dependency, Metadata, Package};
use gridwalk_exec::CancelToken;
use std::cell::OnceCell;
use std::env;
use std::process::Command;

pub struct Packages<'a> {
    workspace: &'a Workspace,
    cancel: &'a CancelToken,
    /// Cargo's metadata with all dependencies resolved. It is read only when needed, because asking
    /// for it makes Cargo download every crate that the workspace uses.
    resolved: OnceCell<Result<Metadata>>,
}

impl<'a> Packages<'a> {
    pub fn new(workspace: &'a Workspace, cancel: &'a CancelToken) -> Self {
        Self { workspace, cancel, resolved: OnceCell::new() }
    }

    /// The package that `dependency` of `dependent` refers to. Returns `None` if Cargo would not
    /// build that dependency on this platform.
    pub fn find(&self, dependent: &Package, dependency: &Dependency) -> Result<Option<Package>> {
        let is_at_path = |package: &&Package| {
            dependency.path.as_ref().is_some_and(|at| folder_of(package) == at)
        };
        if let Some(member) = self.workspace.packages.iter().find(is_at_path) {
            return Ok(Some(member.clone()));
        }
        let metadata = self.resolved()?;
        let mut nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
        let node = nodes.find(|node| node.id == dependent.id);
        let used = node.iter().flat_map(|node| &node.dependencies).map(|id| &metadata[id]);
        let candidates: Vec<_> = used.filter(|package| package.name == dependency.name).collect();
        // A crate may depend on two versions of one package, by renaming one of them. The version
        // requirement then tells which is meant.
        let is_meant = |package: &&Package| match dependency.path {
            Some(_) => is_at_path(package),
            None => candidates.len() == 1 || dependency.req.matches(&package.version),
        };
        Ok(candidates.iter().copied().find(is_meant).cloned())
    }

    fn resolved(&self) -> Result<&Metadata> {
        let read = || {
            let host = output_of(rustc(self.workspace).arg("--print=host-tuple"), self.cancel)?;
            let host = String::from_utf8_lossy(&host);
            self.workspace.resolve(&["--filter-platform", host.trim()], self.cancel)
        };
        let resolved = self.resolved.get_or_init(read).as_ref();
        resolved.map_err(|why| anyhow!("cannot find its dependencies: {why:#}"))
    }
}

pub fn is_from_registry(dependency: &Dependency) -> bool {
    dependency.source.as_ref().is_some_and(|source| !source.repr.starts_with("git+"))
}

/// A command that runs the workspace's rustc. The `CARGO_*` variables are removed, because Cargo
/// set them to describe the runner, and not the code to be compiled.
pub fn rustc(workspace: &Workspace) -> Command {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.current_dir(&workspace.root);
    let names = env::vars_os().map(|(name, _)| name);
    for name in names.filter(|name| name.to_string_lossy().starts_with("CARGO_")) {
        rustc.env_remove(name);
    }
    rustc
}
