//! Giving a problem one more file, and the lines that its manifest needs for it.

use super::Scaffolder;
use super::part::Part;
use super::template::{self, Libraries, Template};
use crate::judge::Protocol;
use crate::scaffold::import::Import;
use crate::settings::{PROTOCOL, Role};
use crate::support::text::short_path;
use crate::support::{console, files};
use crate::workspace::{Problem, WorkspaceManifest, manifest, metadata_table};
use anyhow::{Context, Result, ensure};
use toml_edit::{ArrayOfTables, DocumentMut, Table, value};

impl Scaffolder {
    pub fn add(&self, part: Part, problem: &Problem) -> Result<()> {
        let _lock = self.lock()?;
        let workspace = WorkspaceManifest::find()?;
        let template = Template { workspace: &workspace, named: self.chosen.as_deref() };
        let folder = problem.folder.strip_prefix(&workspace.root).unwrap_or(&problem.folder);

        let mut document = manifest::read(&problem.manifest())?;
        if let Some(role) = part.role() {
            let name = role.name();
            ensure!(problem.helper(role).is_none(), "{} has its {name} already", problem.name);
            let libraries = Libraries::of(&workspace, folder).for_a_helper(role)?;
            declare_example(&mut document, problem, role, &libraries)
                .and_then(|()| set_protocol(&mut document, problem, role))
                .with_context(|| short_path(&problem.manifest()))?;
        }

        let mut labels = Import::default();
        labels.set_label("title", problem.settings.title.as_deref().unwrap_or(""));
        labels.set_label("url", problem.settings.url.as_deref().unwrap_or(""));
        template.warn_of_unknown_placeholders()?;
        let text = template::render_part(&template, part, &labels, &problem.file_name(), folder)?;
        // Write the file before the manifest, since Cargo cannot build a crate whose manifest names
        // a missing file.
        let path = problem.folder.join(part.path());
        let is_new = files::write_new(&path, text.as_bytes())?;
        ensure!(is_new, "{} is there already", short_path(&path));
        manifest::write(&problem.manifest(), &document)?;
        console::say(format!("Made {}; fill it in", short_path(&path)));
        Ok(())
    }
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

/// Sets `protocol = "testlib"` when a checker or an interactor is added. Their templates use
/// `gridwalk_kit`, whose programs expect to be called in the same way as testlib's.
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
