//! The `add` command: adds a file such as a brute force or a checker to a problem, and updates the
//! problem's manifest for it.

use super::lock::WorkspaceLock;
use super::part::{Part, RUST};
use super::template::{self, Libraries, Template};
use crate::judge::Protocol;
use crate::scaffold::import::Import;
use crate::settings::languages::Language;
use crate::settings::{LANGUAGE, PROTOCOL, Role};
use crate::support::text::short_path;
use crate::support::{console, files};
use crate::workspace::{Problem, WorkspaceManifest, manifest, metadata_table, record_solution};
use anyhow::{Context, Result, ensure};
use gridwalk_exec::CancelToken;
use std::path::Path;
use toml_edit::{ArrayOfTables, DocumentMut, Table, value};

/// Gives `problem` the file for `part`. `language` and `template` are the names that the user has
/// given, if any. Without a language, the file is in the language of the solution.
pub fn add(
    part: Part,
    problem: &Problem,
    language: Option<&str>,
    template: Option<&str>,
    cancel: &CancelToken,
) -> Result<()> {
    let language = match language {
        Some(name) => problem.languages.named(name)?,
        // A format file is the same for every language, so the solution need not be known.
        None if part == Part::Format => problem.languages.named(RUST)?,
        None => problem.language().context("name the language with --language")?,
    };
    let path = problem.folder_of_parts().join(part.path(language.extension()));
    if let Some(role) = part.role() {
        // The problem may already have this helper as an unedited template in another language.
        // That does not block adding one, since the runner prefers a helper that has been written.
        let is_free =
            problem.helper(role).is_none() || problem.has_unwritten(role) && !path.exists();
        ensure!(is_free, "{} has its {} already", problem.name, role.name());
    }
    if part == Part::Solution {
        ensure!(
            language.extension() != RUST,
            "name another language than Rust, as in `--language cpp`"
        );
        let is_free = problem
            .plain
            .as_ref()
            .map_or(problem.is_unwritten(), |plain| plain.solutions.is_empty());
        ensure!(is_free, "{} has its solution already", problem.name);
    }
    match problem.plain {
        Some(_) => {
            ensure!(template.is_none(), "--template needs a workspace");
            add_to_plain_folder(part, problem, language.extension(), &path)?;
        }
        None => add_to_crate(part, problem, language, template, cancel)?,
    }
    console::say(format!("Made {}; fill it in", short_path(&path)));
    Ok(())
}

fn add_to_plain_folder(part: Part, problem: &Problem, extension: &str, path: &Path) -> Result<()> {
    if let Some(role) = part.role() {
        let name = role.name();
        ensure!(
            extension != RUST,
            "a {name} in Rust needs a workspace, which `init` makes; or pass `--language cpp` or `--language python`"
        );
        ensure!(
            !Role::JUDGING.contains(&role) || problem.settings.protocol == Protocol::Testlib,
            "a new {name} needs `protocol = \"testlib\"`"
        );
    }
    write_new(path, &template::for_plain_folder(part, extension)?)
}

fn add_to_crate(
    part: Part,
    problem: &Problem,
    language: &Language,
    template: Option<&str>,
    cancel: &CancelToken,
) -> Result<()> {
    let workspace = WorkspaceManifest::find()?;
    let _lock = WorkspaceLock::acquire(&workspace.root, cancel)?;
    let named = template.map(|name| template::find_named(&workspace, name)).transpose()?;
    let extension = language.extension();
    let template = Template { workspace: &workspace, named: named.as_deref(), extension };
    let folder = problem.folder.strip_prefix(&workspace.root).unwrap_or(&problem.folder);

    let mut document = manifest::read(&problem.manifest())?;
    if let Some(role) = part.role() {
        let shown = || short_path(&problem.manifest());
        if extension == RUST {
            let libraries = Libraries::of(&workspace, folder).for_a_helper(role)?;
            declare_example(&mut document, problem, role, &libraries).with_context(shown)?;
        }
        set_protocol(&mut document, problem, role).with_context(shown)?;
    }

    let mut labels = Import::default();
    labels.set_label("title", problem.settings.title.as_deref().unwrap_or(""));
    labels.set_label("url", problem.settings.url.as_deref().unwrap_or(""));
    template.warn_of_unknown_placeholders()?;
    let text = template::render_part(&template, part, &labels, &problem.file_name(), folder)?;
    // Write the file before the manifest, since Cargo cannot build a crate whose manifest names
    // a missing file.
    let path = problem.folder.join(part.path(extension));
    write_new(&path, &text)?;
    if part == Part::Solution {
        record_solution(&mut document, &path)?;
        set_language(&mut document, &language.name)?;
    }
    manifest::write(&problem.manifest(), &document)
}

fn write_new(path: &Path, text: &str) -> Result<()> {
    let is_new = files::write_new(path, text.as_bytes())?;
    ensure!(is_new, "{} is there already", short_path(path));
    Ok(())
}

/// Writes the language that the problem in `folder` starts in to its manifest. Until the solution
/// is written, that setting shows which file is meant to become the solution.
pub(super) fn record_language(folder: &Path, name: &str) -> Result<()> {
    let path = folder.join("Cargo.toml");
    let mut document = manifest::read(&path)?;
    set_language(&mut document, name)?;
    manifest::write(&path, &document)
}

fn set_language(document: &mut DocumentMut, name: &str) -> Result<()> {
    metadata_table(document, "judge")?.insert(LANGUAGE.key, value(name));
    Ok(())
}

/// Declares the helper for `role` as a Cargo example in the manifest, and adds any dev-dependencies
/// that it lacks. `libraries` holds the manifest lines for the crates that the example uses.
fn declare_example(
    document: &mut DocumentMut,
    problem: &Problem,
    role: Role,
    libraries: &str,
) -> Result<()> {
    let stem = role.example();
    let (name, path) = (format!("{}-{stem}", problem.file_name()), format!("examples/{stem}.rs"));
    let examples = document.entry("example").or_insert(ArrayOfTables::new().into());
    let examples =
        examples.as_array_of_tables_mut().context("write each example as [[example]]")?;
    examples.push(Table::from_iter([("name", name), ("path", path)]));

    let declared = problem.package.iter().flat_map(|package| &package.dependencies);
    let mut lacking = libraries.parse::<DocumentMut>()?;
    lacking.retain(|library, _| declared.clone().all(|found| found.name != library));
    for (library, source) in lacking.iter() {
        document.entry("dev-dependencies").or_insert(Table::new().into())[library] = source.clone();
    }
    Ok(())
}

/// Sets `protocol = "testlib"` when a checker or an interactor is added. Their templates expect
/// to be called in the same way as testlib's programs.
fn set_protocol(document: &mut DocumentMut, problem: &Problem, role: Role) -> Result<()> {
    if Role::JUDGING.contains(&role) && problem.settings.protocol != Protocol::Testlib {
        ensure!(
            Role::JUDGING.iter().all(|&other| problem.helper(other).is_none()),
            "a new {} needs `protocol = \"testlib\"`, and the problem's other program does not use it",
            role.name()
        );
        metadata_table(document, "judge")?.insert(PROTOCOL.key, value("testlib"));
    }
    Ok(())
}
