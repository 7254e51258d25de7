//! The generated parts of a new problem's `Cargo.toml`.

use crate::settings::Role;
use crate::workspace::WorkspaceManifest;
use anyhow::{Context, Result};
use itertools::Itertools;
use std::path::Path;

/// The manifest lines that make a problem depend on shared-io and on gridwalk-kit. Each is `None`
/// if the workspace does not have that library.
pub struct Libraries {
    pub shared_io: Option<String>,
    kit: Option<String>,
}

impl Libraries {
    pub fn of(workspace: &WorkspaceManifest, folder: &Path) -> Self {
        let shared_io = dependency(workspace, "shared-io", "shared-io", folder);
        let kit = dependency(workspace, "gridwalk-kit", "xtask/kit", folder);
        let kit = if shared_io.is_some() { kit } else { None };
        Self { shared_io, kit }
    }

    /// The manifest lines for both shared-io and gridwalk-kit, since the built-in templates of
    /// helper programs use both. It is an error if the workspace lacks either.
    pub fn for_a_helper(&self, role: Role) -> Result<String> {
        let both = self.shared_io.as_ref().zip(self.kit.as_ref());
        both.map(|(shared_io, kit)| format!("{shared_io}\n{kit}")).with_context(|| {
            let name = role.name();
            format!("for the {name}, add shared-io and gridwalk-kit to [workspace.dependencies]")
        })
    }
}

/// The manifest line with which the problem in the folder `from` depends on the library `name`. The
/// library must be under `[workspace.dependencies]`, or in the workspace's folder `path`.
fn dependency(
    workspace: &WorkspaceManifest,
    name: &str,
    path: &str,
    from: &Path,
) -> Option<String> {
    if workspace.get(&["dependencies", name]).is_some() {
        return Some(format!("{name}.workspace = true"));
    }
    let up = "../".repeat(from.iter().count());
    let is_there = workspace.root.join(path).join("Cargo.toml").is_file();
    is_there.then(|| format!("{name} = {{ path = \"{up}{path}\" }}"))
}

/// The `version` and `edition` lines of a new manifest. `rust-version` is left out on purpose,
/// because it would make `cargo add` pick old versions of libraries.
pub fn package_lines(workspace: &WorkspaceManifest) -> String {
    let line = |(key, default)| match workspace.get(&["package", key]) {
        Some(_) => format!("{key}.workspace = true"),
        None => format!("{key} = \"{default}\""),
    };
    [("version", "0.1.0"), ("edition", "2021")].map(line).join("\n")
}

pub fn dependency_sections(workspace: &WorkspaceManifest, libraries: Libraries) -> String {
    let Libraries { shared_io, kit } = libraries;
    let lints = match workspace.get(&["lints"]).is_some() {
        true => Some("[lints]\nworkspace = true"),
        false => shared_io.as_ref().map(|_| "[lints.clippy]\nprint_stdout = \"deny\""),
    };
    let itertools =
        workspace.get(&["dependencies", "itertools"]).map(|_| "itertools.workspace = true".into());
    let section = |title: &str, lines: Vec<Option<String>>| {
        [title.to_owned()].into_iter().chain(lines.into_iter().flatten()).join("\n")
    };
    let sections = [
        section("[dependencies]", vec![shared_io]),
        section("[dev-dependencies]", vec![kit, itertools]),
    ];
    sections.iter().map(String::as_str).chain(lints).join("\n\n")
}

/// The manifest's `[[example]]` section for `path`, if that is a Rust file directly in `examples`.
/// The example's name starts with the package's name, because Cargo builds the examples of all
/// crates into one folder.
pub fn example_section(name: &str, path: &Path) -> Option<String> {
    let stem = path
        .strip_prefix("examples")
        .ok()?
        .to_str()?
        .strip_suffix(".rs")
        .filter(|stem| !stem.contains(['/', '\\']))?;
    Some(format!("[[example]]\nname = \"{name}-{stem}\"\npath = \"examples/{stem}.rs\"\n"))
}
