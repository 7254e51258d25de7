//! The constants of an ICPC package. Their values replace `{{name}}` and `{{name.variant}}` in the
//! package's files.

use crate::packages::formats::{Contents, yaml};
use crate::support::files::{self, LARGEST_TEXT};
use crate::support::placeholders::Braces;
use crate::support::text::short_path;
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use yaml_rust2::Yaml;

pub struct Constants {
    /// The value of each constant, by the constant's name and then by its variant.
    values: HashMap<String, HashMap<String, String>>,
    /// The total size of all texts in which constants have been replaced so far. This total is
    /// limited, because short files that use a long constant many times could otherwise fill the
    /// memory.
    bytes_filled: AtomicU64,
}

impl Constants {
    pub fn of(description: &Yaml) -> Self {
        let variants_of = |constant| match yaml::text(constant) {
            Some(value) => HashMap::from([("value".into(), value)]),
            None => yaml::pairs(constant).filter_map(|(k, v)| Some((k, yaml::text(v)?))).collect(),
        };
        let constants = yaml::pairs(&description["constants"]);
        let values = constants.map(|(name, constant)| (name, variants_of(constant))).collect();
        Self { values, bytes_filled: AtomicU64::new(0) }
    }

    /// Replaces each constant in `text` by its value. Returns `None` if the text uses no constant.
    fn fill(&self, text: &str, path: &Path) -> Result<Option<String>> {
        let mut uses_any = false;
        let parts = Braces::Double.fill(text, |key| {
            let (name, variant) = key.split_once('.').unwrap_or((key, "value"));
            let value = self.values.get(name)?.get(variant)?;
            uses_any = true;
            Some(value)
        });
        if !uses_any {
            return Ok(None);
        }
        let bytes: u64 = parts.iter().map(|part| part.len() as u64).sum();
        ensure!(
            self.bytes_filled.fetch_add(bytes, Ordering::Relaxed) + bytes <= LARGEST_TEXT,
            "{}: the files that use the package's constants come to more than {} MiB",
            short_path(path),
            LARGEST_TEXT >> 20
        );
        Ok(Some(parts.concat()))
    }

    /// The contents of the file at `path`, with each constant replaced by its value. A file that is
    /// not text is copied unchanged.
    pub fn fill_file(&self, path: &Path) -> Result<Contents> {
        let filled = self.fill(&files::read_text(path).unwrap_or_default(), path)?;
        Ok(filled.map_or(Contents::CopyOf(path.into()), Contents::Text))
    }

    pub(super) fn read_yaml(&self, path: &Path) -> Result<Yaml> {
        let text = files::read_text(path)?;
        yaml::parse(&self.fill(&text, path)?.unwrap_or(text), path)
    }
}
