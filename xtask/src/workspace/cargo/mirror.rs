//! Showing Cargo only a few of a large workspace's crates.
//!
//! Cargo reads every member's manifest before it does anything. A mirror is a folder under `target`
//! with a link to each thing in the workspace's root, and a root manifest that differs only in its
//! `members`. Each crate is at the same relative path there, and has the same profiles, patches,
//! lints and versions. So Cargo builds the same files as it would from the root, and shares them.

use crate::support::build_tools::cargo_in;
use crate::support::files;
use crate::workspace::WorkspaceManifest;
use crate::workspace::cargo::lock_file;
use anyhow::{Context, Result};
use gridwalk_exec::CancelToken;
use itertools::Itertools;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use toml_edit::{Array, Item, TableLike};
use xxhash_rust::xxh3::xxh3_128;

/// Up to this many, Cargo reads them all in less time than a mirror takes to keep.
pub const FEW_CRATES: usize = 16;
/// Within the workspace's root. Cargo has yet to say where the build folder really is.
pub const MIRRORS: &str = "target/gridwalk/mirrors";
const NAME_LENGTH: usize = 32;
const LOCK: &str = "Cargo.lock";
/// The dates of the root's lock file and of the manifests, when the mirror's lock file was copied.
const ROOT_LOCK_DATE: &str = ".root-lock-date";
/// The mirror's lock file as it was then.
const AGREED_LOCK: &str = ".agreed-lock";

#[derive(Clone)]
pub struct Mirror {
    root: PathBuf,
    folder: PathBuf,
}

impl Mirror {
    /// `members` are folders, from the workspace's root. Cargo adds the libraries that they use.
    pub fn open(workspace: &WorkspaceManifest, members: &[&Path]) -> Result<Self> {
        let members: Option<Vec<_>> = members.iter().map(|folder| folder.to_str()).collect();
        let members = members.context("a folder's name is not UTF-8")?;
        let name = format!("{:0NAME_LENGTH$x}", xxh3_128(members.join("\n").as_bytes()));
        let root = workspace.root.clone();
        let mirror = Self { folder: root.join(MIRRORS).join(name), root };
        fs::create_dir_all(&mirror.folder)?;
        for entry in fs::read_dir(&mirror.root)? {
            let name = entry?.file_name();
            if !["Cargo.toml", LOCK, "target", ".git"].iter().any(|own| name == *own) {
                link(&mirror.root.join(&name), &mirror.folder.join(&name))?;
            }
        }
        files::write_whole(&mirror.manifest(), manifest_for(workspace, &members).as_bytes())?;
        mirror.copy_lock_file(&members)?;
        Ok(mirror)
    }

    pub fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    /// Cargo's JSON, with the root in the mirror's place in each path. The ids of packages stay as
    /// they are, since they are given back to Cargo.
    pub fn with_real_paths(&self, json: &str) -> String {
        json.replace(&start_of_json_path(&self.folder), &start_of_json_path(&self.root))
    }

    /// Whether, by Cargo's JSON, a dependency's `path` goes round the mirror to the root, or leaves
    /// the mirror by `..`. Either would give another crate than the workspace itself has.
    pub fn is_bypassed_in(&self, json: &str) -> bool {
        let key = |folder: &Path| format!("\"path\":{}/", start_of_json_path(folder));
        json.matches(&key(&self.root)).count() != json.matches(&key(&self.folder)).count()
    }

    /// Cargo cuts the copy down to what the members need, and then it is quick to read. It is copied
    /// again when a manifest changes, since a new dependency may be one that only the whole file pins.
    fn copy_lock_file(&self, members: &[&str]) -> Result<()> {
        let (date, recorded) = (self.dates(members), self.folder.join(ROOT_LOCK_DATE));
        if fs::read_to_string(&recorded).is_ok_and(|recorded| recorded == date) {
            return Ok(());
        }
        // An empty file will do where the root has none: Cargo fills it.
        let lock = fs::read(self.root.join(LOCK)).unwrap_or_default();
        files::write_whole(&self.folder.join(LOCK), &lock[..])?;
        files::write_whole(&self.folder.join(AGREED_LOCK), &lock[..])?;
        files::write_whole(&recorded, date.as_bytes())
    }

    fn dates(&self, members: &[&str]) -> String {
        let manifests =
            [""].iter().chain(members).map(|member| self.root.join(member).join("Cargo.toml"));
        let date = |file: PathBuf| {
            (files::last_change(&file), file.metadata().ok().map(|found| found.len()))
        };
        format!("{:?}", manifests.chain([self.root.join(LOCK)]).map(date).collect_vec())
    }

    /// Brings what Cargo has added to the mirror's lock file into the root's, where it lasts.
    pub fn update_root_lock(&self, members: &[&str], cancel: &CancelToken) -> Result<()> {
        let file = File::open(self.folder.join(LOCK))?;
        // Cargo holds this lock while it writes the file.
        let _ = file.lock_shared();
        let ours = io::read_to_string(file)?;
        let agreed = self.folder.join(AGREED_LOCK);
        if fs::read_to_string(&agreed).is_ok_and(|agreed| agreed == ours) {
            return Ok(());
        }
        let theirs = fs::read_to_string(self.root.join(LOCK)).unwrap_or_default();
        match lock_file::with_new_crates(&theirs, &ours, members) {
            Some(merged) if merged == theirs => {}
            Some(merged) => files::write_whole(&self.root.join(LOCK), merged.as_bytes())?,
            None => lock_file::update(|| cargo_in(&self.root, "update"), cancel)?,
        }
        files::write_whole(&agreed, ours.as_bytes())
    }
}

/// The text with the workspace's own paths where it has those of any mirror.
pub fn without_mirrors(text: &str) -> String {
    let start = format!("/{MIRRORS}/");
    let mut pieces = text.split(&start);
    let first = pieces.next().into_iter();
    first.chain(pieces.map(|piece| piece.get(NAME_LENGTH..).unwrap_or(piece))).join("")
}

fn start_of_json_path(folder: &Path) -> String {
    let mut quoted = serde_json::Value::from(folder.to_string_lossy()).to_string();
    quoted.pop();
    quoted
}

fn manifest_for(workspace: &WorkspaceManifest, members: &[&str]) -> String {
    let mut document = workspace.document().clone();
    if let Some(table) = document["workspace"].as_table_like_mut() {
        table.insert("members", toml_edit::value(Array::from_iter(members.iter().copied())));
        table.remove("default-members");
    }
    for (key, item) in document.iter_mut() {
        let crates = match key.get() {
            "workspace" => item.as_table_like_mut().and_then(|t| t.get_mut("dependencies")),
            "patch" | "replace" => Some(item),
            _ => None,
        };
        if let Some(table) = crates.and_then(Item::as_table_like_mut) {
            anchor_outer_paths(table, &workspace.root);
        }
    }
    document.to_string()
}

/// Makes each `path` that leaves the root absolute, since `..` leads elsewhere from a mirror.
fn anchor_outer_paths(table: &mut dyn TableLike, root: &Path) {
    for (key, item) in table.iter_mut() {
        if let Some(path) = item.as_str().filter(|_| key == "path") {
            let path = files::normalize(&root.join(path));
            let path = path.strip_prefix(root).unwrap_or(&path);
            *item = toml_edit::value(&*path.to_string_lossy());
        } else if let Some(inner) = item.as_table_like_mut() {
            anchor_outer_paths(inner, root);
        }
    }
}

/// Windows lets few users make links, so there Cargo is shown the whole workspace.
fn link(original: &Path, link: &Path) -> io::Result<()> {
    if link.read_link().is_ok_and(|found| found == original) {
        return Ok(());
    }
    // The workspace may have been moved or copied, with its build folder.
    let _ = fs::remove_file(link);
    #[cfg(unix)]
    return std::os::unix::fs::symlink(original, link);
    #[cfg(not(unix))]
    Err(io::ErrorKind::Unsupported.into())
}
