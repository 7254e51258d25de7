//! The catalog: a list of each problem's folder, package name, title and link. It lets the runner
//! find a problem without asking Cargo and without parsing every manifest.
//!
//! Parsing thousands of manifests takes a second. So these few values are cached in one file, and a
//! manifest is parsed again only when it has changed.

use super::WorkspaceManifest;
use super::manifest::{self, lookup};
use crate::support::files;
use crate::workspace::cargo::mirror;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

const FILE: &str = "target/gridwalk/catalog.json";

/// An entry of the catalog: a folder under `crates` or in a contest that has a manifest. It may
/// hold a library and not a problem.
#[derive(Clone, Deserialize, Serialize)]
#[serde(from = "Row", into = "Row")]
pub struct CatalogEntry {
    /// The folder's path, relative to the workspace's root.
    pub folder: PathBuf,
    /// `package`, `title` and `url` are each empty if the manifest does not give them.
    pub package: String,
    pub title: String,
    pub url: String,
    /// When the manifest last changed, in nanoseconds.
    changed: u64,
}

/// The form in which an entry is stored. A JSON array is much quicker to read back than a JSON
/// object.
type Row = (PathBuf, String, String, String, u64);

impl From<Row> for CatalogEntry {
    fn from((folder, package, title, url, changed): Row) -> Self {
        Self { folder, package, title, url, changed }
    }
}

impl From<CatalogEntry> for Row {
    fn from(listed: CatalogEntry) -> Self {
        (listed.folder, listed.package, listed.title, listed.url, listed.changed)
    }
}

impl CatalogEntry {
    fn read(folder: PathBuf, path: &Path, changed: u64) -> Self {
        let document = manifest::read(path).unwrap_or_default();
        let text = |keys: &[&str]| lookup(&document, keys).and_then(|item| item.as_str());
        let label = |key| text(&["package", "metadata", "judge", key]).unwrap_or("").to_owned();
        let package = text(&["package", "name"]).unwrap_or("").into();
        Self { folder, package, title: label("title"), url: label("url"), changed }
    }
}

impl WorkspaceManifest {
    /// The catalog's entry for each of `folders` that has a manifest. The folders are relative to
    /// the workspace's root.
    pub fn catalog(&self, folders: &[PathBuf]) -> Vec<CatalogEntry> {
        let file = self.root.join(FILE);
        let cached: Vec<CatalogEntry> =
            serde_json::from_slice(&fs::read(&file).unwrap_or_default()).unwrap_or_default();
        let mut cached: HashMap<_, _> = cached
            .into_iter()
            .map(|listed| (listed.folder.clone().into_os_string(), listed))
            .collect();
        let (mut catalog, mut has_changed) = (Vec::new(), false);
        for folder in folders {
            let path = self.root.join(folder).join("Cargo.toml");
            let Some(changed) = files::last_change(&path) else { continue };
            let changed = changed.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64;
            let known = cached.remove(folder.as_os_str()).filter(|known| known.changed == changed);
            has_changed |= known.is_none();
            catalog
                .push(known.unwrap_or_else(|| CatalogEntry::read(folder.clone(), &path, changed)));
        }
        // Errors in saving the cache are ignored, since the next run then only has to parse the
        // manifests again.
        if has_changed
            && catalog.len() > mirror::FEW_CRATES
            && let Ok(json) = serde_json::to_vec(&catalog)
        {
            let _ = files::write_whole(&file, &json[..]);
        }
        catalog
    }
}
