//! Reading and editing `Cargo.toml` files without Cargo. This works even where Cargo refuses to
//! load the workspace, and edits keep the user's comments.

use super::{CONTESTS, CRATES};
use crate::support::files;
use crate::support::text::short_path;
use anyhow::{Context, Result};
use fast_glob::glob_match;
use itertools::Itertools;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, Item, RawString, Value};

pub fn read(path: &Path) -> Result<DocumentMut> {
    files::read_text(path)?.parse().with_context(|| short_path(path))
}

/// The item that `keys` lead to, as in `["package", "name"]`.
pub fn lookup<'a>(document: &'a DocumentMut, keys: &[&str]) -> Option<&'a Item> {
    keys.iter().try_fold(document.as_item(), |table, key| table.get(key))
}

/// Replaces the file in one step, and keeps its kind of line ending.
pub fn write(path: &Path, document: &DocumentMut) -> Result<()> {
    let has_crlf = files::read_bytes(path)?.windows(2).any(|pair| pair == b"\r\n");
    let text = document.to_string();
    let text = if has_crlf { text.replace('\n', "\r\n") } else { text };
    files::write_whole(path, text.as_bytes())
}

/// The folders directly in `folder`, sorted.
pub fn subfolders(folder: &Path) -> Vec<PathBuf> {
    // Listing a folder already tells each entry's file type, so only a symbolic link needs another
    // system call.
    let is_folder = |entry: &fs::DirEntry| {
        entry
            .file_type()
            .is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir())
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().filter(is_folder);
    entries.map(|entry| entry.file_name()).sorted().map(|name| folder.join(name)).collect()
}

/// The manifest at the workspace's root.
pub struct WorkspaceManifest {
    pub root: PathBuf,
    document: DocumentMut,
}

impl WorkspaceManifest {
    pub fn find() -> Result<Self> {
        Self::search()?.context(
            "there is no Cargo.toml with a [workspace] table here or above; start one with `init`",
        )
    }

    /// Looks for a manifest with a `[workspace]` table, in the current directory and above. Finding
    /// none gives `None`. An error means that a manifest could not be read.
    pub fn search() -> Result<Option<Self>> {
        let here = std::env::current_dir()?;
        for root in here.ancestors().filter(|folder| folder.join("Cargo.toml").is_file()) {
            let document = read(&root.join("Cargo.toml"))?;
            if document.contains_key("workspace") {
                return Ok(Some(Self { root: root.into(), document }));
            }
        }
        Ok(None)
    }

    /// Whether the current directory is outside any workspace that has problems. There may still be
    /// a workspace manifest, which then only holds settings and languages.
    pub fn is_plain_folder() -> bool {
        Self::find().ok().is_none_or(|found| found.problem_folders().is_empty())
    }

    pub(super) fn document(&self) -> &DocumentMut {
        &self.document
    }

    pub fn path(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    /// An item under `[workspace]`, as in `["package", "edition"]`.
    pub fn get(&self, keys: &[&str]) -> Option<&Item> {
        lookup(&self.document, &[&["workspace"], keys].concat())
    }

    fn paths(&self, key: &str) -> impl Iterator<Item = &str> {
        let items = self.get(&[key]).and_then(Item::as_array).into_iter().flatten();
        let paths = items.filter_map(Value::as_str);
        paths.map(|path| path.trim_start_matches("./").trim_end_matches('/'))
    }

    pub fn has_member(&self, entry: &str) -> bool {
        self.paths("members").any(|member| member == entry)
    }

    /// Writes the manifest with one more entry in `members`.
    pub fn write_with_member(&self, entry: &str) -> Result<()> {
        let mut document = self.document.clone();
        let members = document["workspace"].as_table_like_mut().and_then(|workspace| {
            workspace.entry("members").or_insert(Array::new().into()).as_array_mut()
        });
        let shown = short_path(&self.path());
        push(members.with_context(|| format!("{shown}: `members` must be a list"))?, entry);
        write(&self.path(), &document)
    }

    /// Returns a function that says whether `members` covers a problem's folder, given relative to
    /// the root. Returns `None` if `members` may also match problems at other depths than
    /// [`Self::problem_folders`] looks at.
    pub(super) fn membership(&self) -> Option<impl Fn(&Path) -> bool> {
        let is_unusual = |entry: &str| {
            let (top, depth) = (entry.split('/').next().unwrap_or(""), entry.split('/').count());
            entry.contains("**") || glob_match(top, CRATES) && depth != 2
        };
        let (patterns, literals): (Vec<_>, Vec<_>) =
            self.paths("members").partition(|entry| entry.contains(['*', '?', '[']));
        let excluded = self.paths("exclude").collect_vec();
        let literals: HashSet<_> = literals.into_iter().collect();
        if self.paths("members").any(is_unusual) {
            return None;
        }
        Some(move |folder: &Path| {
            let text = folder.to_str().unwrap_or("");
            let matches =
                |entry: &&str| *entry == member_pattern(folder) || glob_match(entry, text);
            patterns.iter().any(matches) && !excluded.iter().any(|entry| folder.starts_with(entry))
                || literals.contains(text)
        })
    }

    /// Every folder that matches `crates/*` or `contests/*/*`, which is where problems lie. The
    /// paths are relative to the workspace's root.
    pub fn problem_folders(&self) -> Vec<PathBuf> {
        let contests = subfolders(&self.root.join(CONTESTS));
        let parents = [self.root.join(CRATES)].into_iter().chain(contests);
        let inner = |folder: PathBuf| Some(folder.strip_prefix(&self.root).ok()?.to_owned());
        parents.flat_map(|parent| subfolders(&parent)).filter_map(inner).collect()
    }

    /// If a missing or stray folder is what keeps Cargo from loading the workspace, returns a
    /// message that says so and how to fix it.
    pub fn why_unloadable(&self) -> Option<String> {
        let manifest = short_path(&self.path());
        let folders = self.problem_folders();
        if folders.is_empty() {
            return Some("there is no problem yet; make one with `new` or `listen`".into());
        }
        let is_excluded = |path: &Path| self.paths("exclude").any(|entry| path.starts_with(entry));
        for inner in &folders {
            let folder = &self.root.join(inner);
            if !folder.join("Cargo.toml").exists()
                && self.has_member(member_pattern(inner))
                && !is_excluded(inner)
            {
                let entry = Value::from(inner.iter().map(|part| part.display()).join("/"));
                return Some(format!(
                    "{} has no Cargo.toml, and Cargo takes every folder there for a crate; move \
                     or delete it, or add {entry} to `exclude` under [workspace] in {manifest}",
                    short_path(folder)
                ));
            }
        }
        let is_gone = |entry: &&str| {
            let folder = entry.trim_end_matches("/*");
            !folder.contains(['*', '?', '[']) && !self.root.join(folder).exists()
        };
        let gone = Value::from(self.paths("members").find(is_gone)?);
        Some(format!("{gone} matches no folder; remove it from `members` in {manifest}"))
    }
}

/// The pattern in `members` that covers a problem's folder. `folder` is relative to the workspace's
/// root.
pub fn member_pattern(folder: &Path) -> &'static str {
    if folder.starts_with(CONTESTS) { "contests/*/*" } else { "crates/*" }
}

/// Appends `entry` to a TOML list, and keeps the list's layout. If the list has one entry on each
/// line, the new entry gets its own line too, below any comment that follows the last entry.
fn push(list: &mut Array, entry: &str) {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or("").to_owned();
    let last = list.iter().last().map(Value::decor);
    let (before, after) =
        (text(last.and_then(|d| d.prefix())), text(last.and_then(|d| d.suffix())));
    let ending = after + &text(Some(list.trailing()));
    let Some((comments, closing_indent)) = ending.rsplit_once('\n') else {
        return list.push(entry);
    };
    let indent = before.rsplit_once('\n').map_or("    ", |(_, indent)| indent);
    if let Some(last) = list.iter_mut().last() {
        last.decor_mut().set_suffix("");
    }
    list.push_formatted(Value::from(entry).decorated(format!("{comments}\n{indent}"), ""));
    list.set_trailing(format!("\n{closing_indent}"));
    list.set_trailing_comma(true);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_member_is_added_and_every_comment_stays_in_its_place() {
        for (before, after) in [
            ("[] # none", "[\"c\"] # none"),
            ("['a', 'b']", "['a', 'b', \"c\"]"),
            ("[\n  'a', # mine\n  # 'b',\n]", "[\n  'a', # mine\n  # 'b',\n  \"c\",\n]"),
            ("[\n\t'a' # mine\n]", "[\n\t'a', # mine\n\t\"c\",\n]"),
            ("[\n]", "[\n    \"c\",\n]"),
        ] {
            let mut document: DocumentMut = format!("# top\nm = {before}\n").parse().unwrap();
            push(document["m"].as_array_mut().unwrap(), "c");
            assert_eq!(document.to_string(), format!("# top\nm = {after}\n"));
        }
    }
}
