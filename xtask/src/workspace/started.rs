//! Telling whether the user has started to write a solution, or its source is still unchanged from
//! the template.

use super::solution::files_named_sol;
use super::{Problem, manifest};
use crate::support::files;
use anyhow::{Context, Result};
use serde_json::Value;
use std::path::Path;
use toml_edit::{DocumentMut, Item, Table, TableLike};
use xxhash_rust::xxh3::xxh3_64;

/// The folder of the default template, in the workspace's root. The folder of a named template
/// starts with the same text, as in `.templates-NAME`.
pub const TEMPLATES: &str = ".templates";
/// The fingerprints of the two templates of Gridwalk's first release. Problems that it made have no
/// fingerprint in their manifests, so they are compared with these.
const FIRST_RELEASE_FINGERPRINTS: [&str; 2] = ["c0ec1e11ef3a59ed", "7182c8c0d4564049"];

/// The example of a format file that `add format` writes.
pub const EXAMPLE_FORMAT: &str = include_str!("../../templates/format.txt");

/// Whether the file is still the example that `add format` wrote. Unlike in a source, a changed
/// comment counts as an edit, so that a user whom the example suits can put it to use.
pub fn is_example_format(path: &Path) -> bool {
    files::read_text(path).is_ok_and(|text| text.lines().eq(EXAMPLE_FORMAT.lines()))
}

impl Problem {
    /// Whether the crate's own solution differs from what the template made.
    pub fn is_started(&self) -> bool {
        let is_as_made = |skips: fn(&str) -> bool| {
            let now = fingerprint_of_crate(&self.folder, skips);
            now.is_ok_and(|now| match self.recorded("fingerprint") {
                Some(at_first) => now == at_first,
                None => FIRST_RELEASE_FINGERPRINTS.contains(&now.as_str()),
            })
        };
        // Adding an alternative solution in `src/bin` does not count as starting the main solution.
        // But a template may have files there too, so the sources are compared both with and
        // without that folder.
        self.plain.is_some() || !(is_as_made(|_| false) || is_as_made(|name| name == "bin"))
    }

    /// Whether a file in the problem's folder is unwritten. That is so if it is unchanged since the
    /// problem was made, or if it matches the file of the same name in one of the workspace's
    /// templates.
    pub(super) fn is_untouched(&self, file: &Path) -> bool {
        let (Some(name), Some(now)) = (file.file_name(), fingerprint_of_file(file)) else {
            return false;
        };
        let is_copied_from = |folder: &Path| {
            folder.file_name().is_some_and(|found| found.to_string_lossy().starts_with(TEMPLATES))
                && fingerprint_of_file(&folder.join(name)).as_ref() == Some(&now)
        };
        self.recorded(&name.to_string_lossy()) == Some(&now)
            || manifest::subfolders(&self.root).iter().any(|folder| is_copied_from(folder))
    }

    fn recorded(&self, key: &str) -> Option<&str> {
        self.package.as_ref()?.metadata.get("template")?.get(key).and_then(Value::as_str)
    }
}

/// Records the fingerprints of a new problem's sources in its manifest. They later show whether the
/// user has edited the sources, even if the template has changed by then.
pub fn record_template(folder: &Path) -> Result<()> {
    let path = folder.join("Cargo.toml");
    let mut document = manifest::read(&path)?;
    let table = metadata_table(&mut document, "template")?;
    table.insert("fingerprint", toml_edit::value(fingerprint_of_crate(folder, |_| false)?));
    for file in files_named_sol(folder) {
        record_solution(&mut document, &file)?;
    }
    manifest::write(&path, &document)
}

/// Records in a manifest the fingerprint of a file such as `sol.cpp`, which a template has just made.
pub fn record_solution(manifest: &mut DocumentMut, file: &Path) -> Result<()> {
    if let Some((name, fingerprint)) = file.file_name().zip(fingerprint_of_file(file)) {
        metadata_table(manifest, "template")?
            .insert(&name.to_string_lossy(), toml_edit::value(fingerprint));
    }
    Ok(())
}

/// The table `[package.metadata.NAME]` of a manifest. It is added if it does not exist.
pub fn metadata_table<'a>(
    manifest: &'a mut DocumentMut,
    name: &str,
) -> Result<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = manifest.as_table_mut();
    for key in ["package", "metadata", name] {
        let mut new = Table::new();
        new.set_implicit(true);
        let item = table.entry(key).or_insert(Item::Table(new));
        table = item.as_table_like_mut().with_context(|| format!("`{key}` must be a table"))?;
    }
    Ok(table)
}

/// Whether two sources differ at most in their comment lines and their whitespace.
pub fn have_same_code(this: &str, that: &str) -> bool {
    fingerprint(this) == fingerprint(that)
}

fn fingerprint_of_file(file: &Path) -> Option<String> {
    files::read_text(file).ok().map(|source| fingerprint(&source))
}

/// The fingerprint of all Rust sources under `src`. A file or folder is left out if `skips` returns
/// true for its name.
fn fingerprint_of_crate(folder: &Path, skips: fn(&str) -> bool) -> Result<String> {
    let mut sources = String::new();
    for path in files::list(&folder.join("src"), |name| name.starts_with('.') || skips(name))? {
        if path.extension().is_some_and(|extension| extension == "rs") {
            sources += &(files::read_text(&path)? + "\n");
        }
    }
    Ok(fingerprint(&sources))
}

/// A hash of a source's code. Comment lines and whitespace are ignored, so adding a note or
/// reformatting the file does not count as starting the solution.
fn fingerprint(source: &str) -> String {
    // `#` starts a comment only if a space follows. Otherwise it may start a directive in C or an
    // attribute in Rust.
    let is_comment = |line: &str| line.starts_with("//") || line.starts_with("# ");
    let lines = source.lines().filter(|line| !is_comment(line.trim_start()));
    let code: String = lines.flat_map(str::split_whitespace).collect();
    format!("{:016x}", xxh3_64(code.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::fingerprint;

    #[test]
    fn only_a_change_to_the_code_starts_a_problem() {
        let template = fingerprint("// {{title}}\nfn main() { todo!() }\n");
        assert_eq!(fingerprint("// A. Bells\nfn main() {\r\n  // sort?\n  todo!()\n}"), template);
        assert_ne!(fingerprint("// {{title}}\nfn main() { sort() }\n"), template);
    }
}
