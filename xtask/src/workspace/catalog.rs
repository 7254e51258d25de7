//! What tells problems apart, known without asking Cargo and without parsing every manifest.
//!
//! Thousands of manifests take a second to parse. So the few things needed from each are kept in
//! one file, and a manifest is parsed again only once it has changed.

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

/// A folder that is where a problem would be, and has a manifest. It may hold a library.
#[derive(Clone, Deserialize, Serialize)]
#[serde(from = "Row", into = "Row")]
pub struct Listed {
    /// From the workspace's root.
    pub folder: PathBuf,
    /// These three are empty if the manifest does not give them.
    pub package: String,
    pub title: String,
    pub url: String,
    /// When the manifest last changed, in nanoseconds.
    changed: u64,
}

/// A list is much quicker to read back than an object.
type Row = (PathBuf, String, String, String, u64);

impl From<Row> for Listed {
    fn from((folder, package, title, url, changed): Row) -> Self {
        Self { folder, package, title, url, changed }
    }
}

impl From<Listed> for Row {
    fn from(listed: Listed) -> Self {
        (listed.folder, listed.package, listed.title, listed.url, listed.changed)
    }
}

impl Listed {
    fn read(folder: PathBuf, path: &Path, changed: u64) -> Self {
        let document = manifest::read(path).unwrap_or_default();
        let text = |keys: &[&str]| lookup(&document, keys).and_then(|item| item.as_str());
        let label = |key| text(&["package", "metadata", "judge", key]).unwrap_or("").to_owned();
        let package = text(&["package", "name"]).unwrap_or("").into();
        Self { folder, package, title: label("title"), url: label("url"), changed }
    }
}

impl WorkspaceManifest {
    /// Those of `folders` that have a manifest. They are given from the workspace's root.
    pub fn catalog(&self, folders: &[PathBuf]) -> Vec<Listed> {
        let file = self.root.join(FILE);
        let kept: Vec<Listed> =
            serde_json::from_slice(&fs::read(&file).unwrap_or_default()).unwrap_or_default();
        let mut kept: HashMap<_, _> = kept
            .into_iter()
            .map(|listed| (listed.folder.clone().into_os_string(), listed))
            .collect();
        let (mut catalog, mut has_news) = (Vec::new(), false);
        for folder in folders {
            let path = self.root.join(folder).join("Cargo.toml");
            let Some(changed) = files::last_change(&path) else { continue };
            let changed = changed.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64;
            let known = kept.remove(folder.as_os_str()).filter(|known| known.changed == changed);
            has_news |= known.is_none();
            catalog.push(known.unwrap_or_else(|| Listed::read(folder.clone(), &path, changed)));
        }
        // Trouble here only costs time.
        if has_news
            && catalog.len() > mirror::FEW_CRATES
            && let Ok(json) = serde_json::to_vec(&catalog)
        {
            let _ = files::write_whole(&file, &json[..]);
        }
        catalog
    }
}
