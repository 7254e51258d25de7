//! Showing Cargo only a few of a large workspace's crates.
//!
//! Cargo reads every member's manifest before it does anything, which is slow in a large workspace.
//! A mirror is a folder under `target` with a symbolic link to each file and folder in the
//! workspace's root, and a copy of the root manifest that lists fewer `members`.
//!
//! Each crate has the same relative path in the mirror, and the same profiles, patches, lints and
//! versions. So a build from the mirror makes the same files as a build from the root, and each can
//! reuse the other's.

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

/// A workspace with at most this many crates gets no mirror, because Cargo reads all their
/// manifests in less time than it takes to keep a mirror up to date.
pub const FEW_CRATES: usize = 16;
/// The folder that holds the mirrors, relative to the workspace's root. It is always under
/// `target`, because a mirror is made before Cargo has said where the build folder really is.
pub const MIRRORS: &str = "target/gridwalk/mirrors";
const NAME_LENGTH: usize = 32;
const LOCK: &str = "Cargo.lock";
/// A file in the mirror. It records the timestamps that the root's lock file and the manifests had
/// when the lock file was copied into the mirror.
const ROOT_LOCK_DATE: &str = ".root-lock-date";
/// A copy of the mirror's lock file from the last time that it was synchronised with the root's
/// lock file. It shows whether Cargo has changed the mirror's lock file since.
const LAST_SYNCED_LOCK: &str = ".agreed-lock";

#[derive(Clone)]
pub struct Mirror {
    root: PathBuf,
    folder: PathBuf,
}

impl Mirror {
    /// Makes or updates the mirror for `members`, which are folders relative to the workspace's
    /// root. The libraries that they use need not be listed, since Cargo adds those itself.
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

    /// Rewrites Cargo's JSON so that each path into the mirror becomes the same path in the real
    /// workspace. Package ids are left unchanged, because they are passed back to Cargo.
    pub fn with_real_paths(&self, json: &str) -> String {
        json.replace(&start_of_json_path(&self.folder), &start_of_json_path(&self.root))
    }

    /// Whether Cargo's JSON shows a path dependency that lies inside the workspace's root but
    /// outside the mirror. That happens if a `path` points straight at the real workspace, or
    /// leaves the mirror by `..`. In both cases Cargo would see another crate than it does in the
    /// real workspace.
    pub fn is_bypassed_in(&self, json: &str) -> bool {
        let key = |folder: &Path| format!("\"path\":{}/", start_of_json_path(folder));
        json.matches(&key(&self.root)).count() != json.matches(&key(&self.folder)).count()
    }

    /// Copies the root's lock file into the mirror, unless the copy is up to date.
    ///
    /// Cargo then cuts the copy down to what the members need, which makes it quick to read. So the
    /// file must be copied again when a manifest changes: a new dependency's version may be pinned
    /// only in the full file.
    fn copy_lock_file(&self, members: &[&str]) -> Result<()> {
        let (date, recorded) = (self.dates(members), self.folder.join(ROOT_LOCK_DATE));
        if fs::read_to_string(&recorded).is_ok_and(|recorded| recorded == date) {
            return Ok(());
        }
        // If the root has no lock file, write an empty one, which Cargo will fill in.
        let lock = fs::read(self.root.join(LOCK)).unwrap_or_default();
        files::write_whole(&self.folder.join(LOCK), &lock[..])?;
        files::write_whole(&self.folder.join(LAST_SYNCED_LOCK), &lock[..])?;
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

    /// Carries what Cargo has added to the mirror's lock file over to the root's lock file. The
    /// mirror is only a cache, so versions recorded there alone would be lost.
    pub fn update_root_lock(&self, members: &[&str], cancel: &CancelToken) -> Result<()> {
        let file = File::open(self.folder.join(LOCK))?;
        // Cargo locks the file while writing it, so take a shared lock to avoid reading a
        // half-written file.
        let _ = file.lock_shared();
        let mirror_lock = io::read_to_string(file)?;
        let synced = self.folder.join(LAST_SYNCED_LOCK);
        if fs::read_to_string(&synced).is_ok_and(|synced| synced == mirror_lock) {
            return Ok(());
        }
        let root_lock = fs::read_to_string(self.root.join(LOCK)).unwrap_or_default();
        match lock_file::with_new_crates(&root_lock, &mirror_lock, members) {
            Some(merged) if merged == root_lock => {}
            Some(merged) => files::write_whole(&self.root.join(LOCK), merged.as_bytes())?,
            None => lock_file::update(|| cargo_in(&self.root, "update"), cancel)?,
        }
        files::write_whole(&synced, mirror_lock.as_bytes())
    }
}

/// Rewrites each path in `text` that leads into any mirror as the same path in the real workspace.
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
            make_outer_paths_absolute(table, &workspace.root);
        }
    }
    document.to_string()
}

/// Makes each dependency's `path` absolute if it leads out of the workspace's root. The mirror is
/// in another folder than the root, so a relative path with `..` would lead to the wrong place.
fn make_outer_paths_absolute(table: &mut dyn TableLike, root: &Path) {
    for (key, item) in table.iter_mut() {
        if key == "path"
            && let Some(path) = item.as_str()
        {
            let path = files::normalize(&root.join(path));
            let path = path.strip_prefix(root).unwrap_or(&path);
            *item = toml_edit::value(&*path.to_string_lossy());
        } else if let Some(inner) = item.as_table_like_mut() {
            make_outer_paths_absolute(inner, root);
        }
    }
}

/// Makes `link` a symbolic link to `original`. On Windows, where few users may make such links,
/// this always fails. No mirror is used there, and Cargo is shown the whole workspace.
fn link(original: &Path, link: &Path) -> io::Result<()> {
    if link.read_link().is_ok_and(|found| found == original) {
        return Ok(());
    }
    // An existing link may point to the wrong place, if the workspace was moved or copied together
    // with its build folder.
    let _ = fs::remove_file(link);
    #[cfg(unix)]
    return std::os::unix::fs::symlink(original, link);
    #[cfg(not(unix))]
    Err(io::ErrorKind::Unsupported.into())
}
