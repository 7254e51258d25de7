//! `init`: the files of a new repository of problems.

use super::lock::WorkspaceLock;
use super::template::fill;
use crate::support::build_tools::output_of;
use crate::support::text::{is_hidden, one_line, shell_command, short_path};
use crate::support::{console, files};
use anyhow::{Context, Result, ensure};
use gridwalk_exec::CancelToken;
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::Command;
use toml_edit::Value;

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../templates/repository/", $name))
    };
}

/// The files of a new repository, in the order in which they are written. `init` refuses a folder
/// that has a `Cargo.toml`, so that file comes last: if `init` fails or is killed earlier, it can
/// be run again.
const FILES: [(&str, &str); 5] = [
    (".gitignore", template!("gitignore")),
    (".gitattributes", template!("gitattributes")),
    (".github/workflows/ci.yml", template!("ci.yml")),
    ("README.md", template!("README.md")),
    ("Cargo.toml", template!("manifest.toml")),
];

/// The separator between the lines of the install script in the CI workflow: a line break, and the
/// indentation that `{{install}}` has in the template.
const NEXT_LINE_OF_A_STEP: &str = "\n          ";
/// A shell command that sets `rev` to the git commit that `Cargo.lock` pins for shared-io or
/// gridwalk-kit. If there is no such commit, `rev` is empty.
const FIND_REVISION: &str = r#"rev=$(grep -sxE -A2 'name = "(shared-io|gridwalk-kit)"' Cargo.lock | sed -n 's/^source = "git+.*#\(.*\)"$/\1/p' | head -n 1)"#;

/// Where the new repository gets Gridwalk's libraries and runner from.
#[derive(Debug, PartialEq)]
enum Origin {
    Git(String),
    /// A clone of Gridwalk inside the new repository, such as a submodule. The path is relative to
    /// the repository's root.
    Inside(String),
    Outside(PathBuf),
}

pub fn start_repository(folder: &Path, source: &str, cancel: &CancelToken) -> Result<()> {
    let shown = short_path(folder);
    let origin = Origin::parse(source, folder)?;
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {shown}"))?;
    let _lock = WorkspaceLock::acquire(folder, cancel)?;
    ensure!(
        folder.join("Cargo.toml").symlink_metadata().is_err(),
        "{shown} has a Cargo.toml already; give `init` another folder"
    );
    let (shared_io, kit) = (origin.dependency("shared-io"), origin.dependency("xtask/kit"));
    let values = [
        ("shared-io", shared_io.as_str()),
        ("kit", &kit),
        ("exclude", &origin.exclusion()),
        ("install", &origin.install_script().join(NEXT_LINE_OF_A_STEP)),
    ];
    let git = |arguments: &[&str]| {
        output_of(Command::new("git").args(arguments).current_dir(folder), cancel)
    };
    if let Err(error) = git(&["rev-parse", "--git-dir"]).or_else(|_| git(&["init"])) {
        cancel.check()?;
        console::warn(format!("{shown} is not a git repository yet: {error:#}"));
    }
    for (name, template) in FILES {
        let path = folder.join(name);
        if !files::write_new(&path, fill(template, &values).as_bytes())? {
            console::say(format!(
                "note: {} is there already, and was left alone",
                short_path(&path)
            ));
        }
    }

    if let Origin::Outside(_) = origin {
        console::say("note: the source is a folder on this machine; for CI, give `init` a URL");
    }
    console::say(format!(
        "Started a repository in {shown}; there, run `cargo xtask listen` or `new`"
    ));
    Ok(())
}

impl Origin {
    fn parse(source: &str, repository: &Path) -> Result<Self> {
        // The source is written into the CI workflow, where GitHub would evaluate `${{ .. }}` as an
        // expression, so refuse a source with that in it.
        let is_plain = !source.is_empty() && !source.contains(is_hidden) && !source.contains("${{");
        ensure!(is_plain, "--source: `{}` is neither a URL nor a path", one_line(source));
        if source.contains("://") {
            return Ok(Self::Git(source.into()));
        }
        // Cargo does not accept git's short form `user@host:path`, so turn that form into an
        // `ssh://` URL.
        if let Some((host, path)) = source.split_once(':')
            && host.contains('@')
            && !Path::new(source).exists()
        {
            return Ok(Self::Git(format!("ssh://{host}/{}", path.trim_start_matches('/'))));
        }
        let absolute = |path: &Path| std::path::absolute(path).map(|path| files::normalize(&path));
        let clone = absolute(source.as_ref())?;
        for library in ["shared-io", "xtask/kit"] {
            ensure!(
                clone.join(library).join("Cargo.toml").is_file(),
                "--source: {source} has no {library}/Cargo.toml; give Gridwalk's URL, or a clone of it"
            );
        }
        Ok(match clone.strip_prefix(absolute(repository)?) {
            Ok(inner) => Self::Inside(inner.iter().map(|part| part.display()).join("/")),
            Err(_) => Self::Outside(clone),
        })
    }

    fn path_of(&self, inner: &str) -> String {
        match self {
            Self::Git(url) => url.clone(),
            Self::Inside(clone) => format!("{clone}/{inner}"),
            Self::Outside(clone) => clone.join(inner).display().to_string(),
        }
    }

    fn dependency(&self, inner: &str) -> String {
        let key = if let Self::Git(_) = self { "git" } else { "path" };
        format!("{{ {key} = {} }}", Value::from(self.path_of(inner)))
    }

    /// The manifest's `exclude` line for a clone of Gridwalk inside the repository. Without that
    /// line, Cargo would take the clone's crates for members of the new workspace.
    fn exclusion(&self) -> String {
        match self {
            Self::Inside(clone) => format!("exclude = [{}]", Value::from(clone)),
            _ => String::new(),
        }
    }

    /// The shell lines with which CI installs the runner, from the same commit as the libraries.
    fn install_script(&self) -> Vec<String> {
        let install = |option: &str| {
            let from = shell_command(&[option.into(), self.path_of("xtask")]);
            format!("cargo install --locked {from}")
        };
        match self {
            Self::Git(_) => vec![
                "# The runner comes from the commit that Cargo.lock has for the libraries.".into(),
                FIND_REVISION.into(),
                install("--git") + " xtask ${rev:+--rev=$rev}",
            ],
            _ => vec![install("--path")],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_is_a_url_or_a_clone() {
        let parse = |source: &str, repository: &Path| Origin::parse(source, repository);
        let url = parse("git@example.org:me/it's.git", Path::new(".")).unwrap();
        assert_eq!(url.dependency("shared-io"), "{ git = \"ssh://git@example.org/me/it's.git\" }");
        let install = "cargo install --locked --git \"ssh://git@example.org/me/it's.git\" xtask";
        assert!(url.install_script().last().unwrap().starts_with(install));
        let clone = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let inside = parse(clone.to_str().unwrap(), clone.parent().unwrap()).unwrap();
        assert_eq!(inside, Origin::Inside(clone.file_name().unwrap().to_str().unwrap().into()));
        for source in ["", "src", "https://example.org/${{ secrets }}"] {
            assert!(parse(source, Path::new(".")).is_err(), "{source}");
        }
    }
}
