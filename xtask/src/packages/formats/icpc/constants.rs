//! What stands for each `{{name}}` or `{{name.variant}}` in an ICPC package's files.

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
    /// By name, and then by variant.
    values: HashMap<String, HashMap<String, String>>,
    /// A short file may use a long constant many times, so all that is filled counts toward one limit.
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

    /// `None` if the text uses no constant.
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

    /// A file that is no text is left as it is.
    pub fn fill_file(&self, path: &Path) -> Result<Contents> {
        let filled = self.fill(&files::read_text(path).unwrap_or_default(), path)?;
        Ok(filled.map_or(Contents::CopyOf(path.into()), Contents::Text))
    }

    pub(super) fn read_yaml(&self, path: &Path) -> Result<Yaml> {
        let text = files::read_text(path)?;
        yaml::parse(&self.fill(&text, path)?.unwrap_or(text), path)
    }
}
