//! `NAME.settings.toml`: the settings that one case has of its own.

use crate::settings::{self, Setting, Settings};
use crate::support::files;
use crate::support::text::{one_line, short_path, suggestion};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::Path;

pub const EXTENSION: &str = "settings.toml";

/// The settings that a single case may have. Those that name a program, such as `checker`, are not
/// among them, because programs are built once for the whole problem.
const ALLOWED: [Setting; 10] = [
    settings::TIME_LIMIT,
    settings::MEMORY_LIMIT,
    settings::OUTPUT_LIMIT,
    settings::COMPARE,
    settings::IGNORE_CASE,
    settings::ABSOLUTE_TOLERANCE,
    settings::RELATIVE_TOLERANCE,
    settings::FULL_SCORE,
    settings::CHECKER_ARGUMENTS,
    settings::VALIDATOR_ARGUMENTS,
];

pub fn read(path: &Path) -> Result<Value> {
    let name = short_path(path);
    let table: Value = toml::from_str(&files::read_text(path)?).with_context(|| name.clone())?;
    let allowed = ALLOWED.map(|setting| setting.key);
    for key in table.as_object().into_iter().flat_map(|table| table.keys()) {
        let hint = suggestion(key, allowed);
        ensure!(
            allowed.contains(&key.as_str()),
            "{name}: a case cannot set `{}`{hint}",
            one_line(key)
        );
    }
    Settings::default().apply(&table, Path::new("."), &name)?;
    Ok(table)
}
