//! A problem's settings. They come in layers, each of which overrides the layers before it: the
//! defaults, the workspace's manifest, the problem's manifest, a single case's settings, and the
//! command line.

mod definitions;
mod kinds;
pub mod languages;
mod overrides;

pub use definitions::*;
pub use kinds::tolerance_value;
pub use overrides::Overrides;

use crate::judge::Rules;
use crate::support::text::{one_line, suggestion};
use anyhow::{Result, anyhow, bail, ensure};
use gridwalk_exec::{Comparison, Limits};
use kinds::Syntax;
use serde_json::Value;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The key of the command that sends a bundle to an online judge. A problem cannot set it, because
/// a problem may come from a stranger, who must not choose a command that runs with the user's
/// logins.
pub const SUBMIT: &str = "submit";

/// The definition of one setting.
pub struct Setting {
    pub key: &'static str,
    help: &'static str,
    allowed_in: AllowedIn,
    syntax: fn() -> Syntax,
    /// Checks a value and stores it in the settings. The last argument is the folder that paths in
    /// the value are relative to.
    set: fn(&mut Settings, &Value, &Path) -> Result<()>,
}

/// Where a setting may be given.
#[derive(PartialEq)]
enum AllowedIn {
    Manifest,
    /// The setting may be given in a manifest, or as a command-line option of the same name.
    Anywhere,
}

impl Setting {
    /// Checks that this setting accepts `value`. Code that imports a problem calls this before it
    /// writes the value to a manifest.
    pub fn validate(&self, value: &Value) -> Result<()> {
        (self.set)(&mut Settings::default(), value, Path::new("."))
    }
}

/// A program as the user named it, in a setting or an option. Any paths in the name are relative to
/// `folder`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum NamedProgram {
    /// A single string. It is taken as a path if that path exists, and otherwise as a command line.
    Text {
        text: OsString,
        folder: PathBuf,
    },
    Words {
        words: Vec<String>,
        folder: PathBuf,
    },
}

impl NamedProgram {
    /// A program whose name is relative to the current directory. This suits a name from the
    /// command line, and a file that the runner found on disk.
    pub fn here(text: impl Into<OsString>) -> Self {
        Self::Text { text: text.into(), folder: std::env::current_dir().unwrap_or_default() }
    }
}

/// The job that a helper program does for a problem. A setting may name the program. Otherwise it
/// is the Cargo example that is named after the role, such as `examples/checker.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Generator,
    Brute,
    Checker,
    Interactor,
    Validator,
}

impl Role {
    pub const ALL: [Self; 5] =
        [Self::Generator, Self::Brute, Self::Checker, Self::Interactor, Self::Validator];
    /// The roles that are needed to judge a solution on stored cases.
    pub const JUDGING: [Self; 2] = [Self::Checker, Self::Interactor];

    /// The stem of this role's file in `examples/`, such as `generate` for `examples/generate.rs`.
    pub fn example(self) -> &'static str {
        match self {
            Self::Generator => "generate",
            Self::Brute => "brute",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Validator => "validator",
        }
    }

    /// The key of the setting that names this role's program. The `add` command takes the same
    /// word.
    pub fn key(self) -> &'static str {
        if self == Self::Generator { GENERATOR.key } else { self.example() }
    }

    /// What messages call a program in this role.
    pub fn name(self) -> &'static str {
        if self == Self::Brute { "brute force" } else { self.key() }
    }
}

impl Settings {
    /// Overrides these settings with the entries of `table`, whose paths are relative to `folder`.
    /// `origin` says where the table came from, for error messages.
    pub fn apply(&mut self, table: &Value, folder: &Path, origin: &str) -> Result<()> {
        ensure!(table.is_object() || table.is_null(), "{origin} must be a table");
        for (key, value) in table.as_object().into_iter().flatten() {
            ensure!(
                key != SUBMIT,
                "{origin}: only the root Cargo.toml may set `{SUBMIT}`, under [workspace.metadata.judge]"
            );
            let Some(setting) = ALL.iter().find(|setting| setting.key == key) else {
                let hint = suggestion(key, ALL.iter().map(|setting| setting.key));
                bail!("{origin}: unknown key `{}`{hint}", one_line(key));
            };
            (setting.set)(self, value, folder)
                .map_err(|why| anyhow!("{origin}: `{key}` = {value}: {why:#}"))?;
        }
        Ok(())
    }

    /// The programs that the settings name for `role`. There may be several validators, but at most
    /// one program in any other role.
    pub fn programs(&self, role: Role) -> &[NamedProgram] {
        match role {
            Role::Generator => self.generator.as_slice(),
            Role::Brute => self.brute.as_slice(),
            Role::Checker => self.checker.as_slice(),
            Role::Interactor => self.interactor.as_slice(),
            Role::Validator => &self.validator,
        }
    }

    pub fn limits(&self) -> Limits {
        let time = Duration::from_millis(self.time_limit_ms);
        Limits::new(time, self.memory_limit_mib, self.output_limit_mib)
    }

    pub fn helper_limits(&self) -> Limits {
        let time = Duration::from_millis(self.helper_time_limit_ms);
        Limits::new(time, self.memory_limit_mib.max(2048), self.output_limit_mib.max(256))
    }

    /// The rules to judge a solution by. The checker, the interactor and the validator are left as
    /// `None`, because those programs have to be built first.
    pub fn rules(&self) -> Rules {
        Rules {
            limits: self.limits(),
            helper_limits: self.helper_limits(),
            comparison: self.compare.map(|mode| Comparison {
                mode,
                ignore_case: self.ignore_case,
                absolute_tolerance: self.absolute_tolerance,
                relative_tolerance: self.relative_tolerance,
            }),
            checker: None,
            interactor: None,
            validator: None,
            validator_arguments: self.validator_arguments.clone(),
            validator_protocol: self.validator_protocol,
            protocol: self.protocol,
            full_score: self.full_score,
            checker_arguments: self.checker_arguments.clone(),
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            catches_panics: false,
        }
    }
}
