//! Handling targets whose names clash. Cargo builds two binaries of the same name, or two examples
//! of the same name, to the same path, even if they belong to different packages. The wrong program
//! could then be run.

use crate::support::console;
use crate::support::text::{numbered, short_path};
use crate::workspace::{Workspace, folder_of, manifest};
use anyhow::{Context, Result, bail};
use cargo_metadata::{Package, Target};
use itertools::Itertools;
use std::collections::HashMap;
use toml_edit::{ArrayOfTables, Table};

impl Workspace {
    /// Returns the `selected` packages, after making sure that their targets' names are unique. An
    /// alternative solution in `src/bin` whose name clashes is renamed in its manifest. Any other
    /// clash is an error.
    pub(in crate::workspace) fn without_clashes(
        &self,
        selected: &[&Package],
    ) -> Result<Vec<Package>> {
        let binaries = self.packages.iter().flat_map(|p| &p.targets).filter(|t| t.is_bin());
        let mut uses = binaries.map(|target| target.name.clone()).counts();
        let mut renamed = selected.iter().copied().cloned().collect_vec();
        for package in &mut renamed {
            rename_alternatives(package, &mut uses)?;
        }
        let others = self.packages.iter().filter(|p| selected.iter().all(|s| s.id != p.id));
        let all = renamed.iter().chain(others).sorted_by_key(|package| &package.name);
        refuse_clashes(&all.collect_vec(), selected)?;
        Ok(renamed)
    }
}

/// Gives a unique name to each of the package's binaries in `src/bin` that shares its name with
/// another binary. `uses` counts the workspace's binaries of each name.
fn rename_alternatives(package: &mut Package, uses: &mut HashMap<String, usize>) -> Result<()> {
    let folder = folder_of(package).to_owned();
    let path = folder.join("Cargo.toml");
    let is_alternative = |target: &&mut Target| {
        target.is_bin() && target.src_path.starts_with(folder.join("src/bin"))
    };
    for target in package.targets.iter_mut().filter(is_alternative) {
        if uses[&target.name] == 1 {
            continue;
        }
        let mut document = manifest::read(&path)?;
        let declared = document.entry("bin").or_insert(ArrayOfTables::new().into());
        let has_name =
            |table: &Table| table.get("name").and_then(|n| n.as_str()) == Some(&target.name);
        // If the manifest already declares this binary, the user chose its name, so leave the
        // renaming to the user.
        let Some(declared) = declared.as_array_of_tables_mut().filter(|d| !d.iter().any(has_name))
        else {
            continue;
        };
        let mut names = numbered(format!("{}-{}", package.name, target.name));
        let name = names.find(|name| !uses.contains_key(name)).context("no name is free")?;
        let source = target.src_path.strip_prefix(&folder)?.iter().join("/");
        declared.push(Table::from_iter([("name", &name), ("path", &source)]));
        manifest::write(&path, &document)?;
        console::status(format!(
            "Named {source} `{name}` in {}, since another crate has a `{}` too",
            short_path(&path),
            target.name
        ));
        uses.insert(name.clone(), 1);
        target.name = name;
    }
    Ok(())
}

fn refuse_clashes(all: &[&Package], selected: &[&Package]) -> Result<()> {
    let targets = all.iter().flat_map(|&p| p.targets.iter().map(move |t| (p, t)));
    let programs = targets.filter(|(_, target)| target.is_bin() || target.is_example());
    let by_name = programs.into_group_map_by(|(_, target)| (&target.name, target.is_bin()));
    for (_, sharers) in by_name.iter().sorted_by_key(|(key, _)| *key) {
        if let [(first, target), (second, _), ..] = sharers[..]
            && sharers.iter().any(|(package, _)| selected.iter().any(|s| s.id == package.id))
        {
            // Choose the manifest that the user should edit. A problem that was copied from another
            // still has the original's target names, so pick the package that the target is not
            // named after.
            let stem = match target.src_path.file_stem() {
                Some(stem) if target.is_example() => stem,
                _ => "main",
            };
            let to_rename =
                if target.name == format!("{}-{stem}", first.name) { second } else { first };
            let kind = if target.is_bin() { "bin" } else { "example" };
            let path = target.src_path.strip_prefix(folder_of(first)).unwrap_or(&target.src_path);
            bail!(
                "`{}` and `{}` both have a target named `{name}`, and would overwrite each other's; \
                     name it in {}:\n\n[[{kind}]]\nname = \"{}-{stem}\"\npath = \"{path}\"",
                first.name,
                second.name,
                short_path(to_rename.manifest_path.as_std_path()),
                to_rename.name,
                name = target.name,
            );
        }
    }
    Ok(())
}
