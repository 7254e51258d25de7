//! A problem's settings: defaults, then the workspace's, the problem's and the command line's.

use crate::judge::{Comparison, Mode, Protocol, Rules, Verdict};
use crate::process::{Limits, Program};
use crate::text::{one_line, suggestion};
use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

pub const MILLISECONDS: RangeInclusive<u64> = 10..=3_600_000;
pub const MEBIBYTES: RangeInclusive<u64> = 4..=65_536;
pub const OUTPUT_MEBIBYTES: RangeInclusive<u64> = 1..=65_536;

/// A program that serves a problem. Unless a setting names one, it is the example of that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Generator,
    Brute,
    Checker,
    Interactor,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Generator, Self::Brute, Self::Checker, Self::Interactor];

    pub fn example(self) -> &'static str {
        ["generate", "brute", "checker", "interactor"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["generator", "brute force", "checker", "interactor"][self as usize]
    }
}

#[derive(Clone)]
pub struct Settings {
    time_limit_ms: u64,
    memory_limit_mib: u64,
    output_limit_mib: u64,
    helper_time_limit_ms: u64,
    comparison: Comparison,
    protocol: Protocol,
    pub commands: BTreeMap<Role, Program>,
    pub random_cases: u64,
    pub max_size: u64,
    pub wrong: BTreeMap<String, Verdict>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            time_limit_ms: 2000,
            memory_limit_mib: 256,
            output_limit_mib: 64,
            helper_time_limit_ms: 5000,
            comparison: Comparison::default(),
            protocol: Protocol::default(),
            commands: BTreeMap::new(),
            random_cases: 20,
            max_size: 1_000_000,
            wrong: BTreeMap::new(),
        }
    }
}

/// Takes a value, and the folder that paths in it are relative to.
type Setter = fn(&mut Settings, &Value, &Path) -> Result<()>;

const KEYS: &[(&str, Setter)] = &[
    ("time-limit-ms", |s, v, _| whole(v, MILLISECONDS).map(|n| s.time_limit_ms = n)),
    ("memory-limit-mib", |s, v, _| whole(v, MEBIBYTES).map(|n| s.memory_limit_mib = n)),
    ("output-limit-mib", |s, v, _| whole(v, OUTPUT_MEBIBYTES).map(|n| s.output_limit_mib = n)),
    ("helper-time-limit-ms", |s, v, _| whole(v, MILLISECONDS).map(|n| s.helper_time_limit_ms = n)),
    ("compare", |s, v, _| {
        let modes = [("lines", Mode::Lines), ("tokens", Mode::Tokens), ("exact", Mode::Exact)];
        one_of(v, &modes).map(|mode| s.comparison.mode = mode)
    }),
    ("ignore-case", |s, v, _| {
        v.as_bool().context("must be true or false").map(|b| s.comparison.ignore_case = b)
    }),
    ("absolute-tolerance", |s, v, _| tolerance(v).map(|t| s.comparison.absolute_tolerance = t)),
    ("relative-tolerance", |s, v, _| tolerance(v).map(|t| s.comparison.relative_tolerance = t)),
    ("protocol", |s, v, _| {
        one_of(v, &[("testlib", Protocol::Testlib), ("icpc", Protocol::Icpc)])
            .map(|p| s.protocol = p)
    }),
    ("generator", |s, v, folder| s.set_command(Role::Generator, v, folder)),
    ("brute", |s, v, folder| s.set_command(Role::Brute, v, folder)),
    ("checker", |s, v, folder| s.set_command(Role::Checker, v, folder)),
    ("interactor", |s, v, folder| s.set_command(Role::Interactor, v, folder)),
    ("random-cases", |s, v, _| whole(v, 0..=100_000).map(|n| s.random_cases = n)),
    ("max-size", |s, v, _| whole(v, 1..=1_000_000_000).map(|n| s.max_size = n)),
    ("wrong", |s, v, _| {
        for (name, verdict) in v.as_object().context("must be a table of names and verdicts")? {
            s.wrong.insert(name.clone(), verdict.as_str().unwrap_or("").parse()?);
        }
        Ok(())
    }),
    ("title", |_, v, _| v.as_str().map(drop).context("must be a string")),
    ("url", |_, v, _| v.as_str().map(drop).context("must be a string")),
];

impl Settings {
    /// Lays a table of settings over these. `origin` names it in an error.
    pub fn apply(&mut self, table: &Value, folder: &Path, origin: &str) -> Result<()> {
        ensure!(table.is_object() || table.is_null(), "{origin} must be a table");
        for (key, value) in table.as_object().into_iter().flatten() {
            let Some((_, set)) = KEYS.iter().find(|(known, _)| known == key) else {
                let hint = suggestion(key, KEYS.iter().map(|(known, _)| *known));
                bail!("{origin}: unknown key `{}`{hint}", one_line(key));
            };
            set(self, value, folder)
                .map_err(|why| anyhow!("{origin}: `{key}` = {value}: {why:#}"))?;
        }
        Ok(())
    }

    /// Without a checker or an interactor, which have to be built first.
    pub fn rules(&self) -> Rules {
        let (memory, output) = (self.memory_limit_mib, self.output_limit_mib);
        let [time, helper_time] =
            [self.time_limit_ms, self.helper_time_limit_ms].map(Duration::from_millis);
        Rules {
            limits: Limits::new(time, memory, output),
            helper_limits: Limits::new(helper_time, memory.max(2048), output.max(256)),
            comparison: self.comparison,
            checker: None,
            interactor: None,
            protocol: self.protocol,
        }
    }

    /// A path, or a command's words. A word that names a file in `folder` becomes its full path.
    fn set_command(&mut self, role: Role, value: &Value, folder: &Path) -> Result<()> {
        let program = if let Some(path) = value.as_str() {
            let advice = "in a manifest, a command is a list such as [\"python3\", \"gen.py\"]";
            Program::at(&folder.join(path)).map_err(|error| anyhow!("{error} ({advice})"))?
        } else {
            let words: Vec<String> = serde_json::from_value(value.clone()).unwrap_or_default();
            let mut resolved = Vec::new();
            for word in words {
                let path = folder.join(&word);
                // An interpreter exits with 2 on a missing script, which would read as a rejection.
                let is_script =
                    [".py", ".sh", ".js", ".rb", ".pl"].iter().any(|end| word.ends_with(end));
                ensure!(
                    path.is_file() || !is_script || word.contains(' '),
                    "there is no file `{word}`"
                );
                resolved.push(if path.is_file() { path } else { word.into() });
            }
            let (first, rest) =
                resolved.split_first().context("must be a path, or a list of a command's words")?;
            Program::new(first).with_arguments(rest)
        };
        self.commands.insert(role, program);
        Ok(())
    }
}

pub fn whole(value: &Value, range: RangeInclusive<u64>) -> Result<u64> {
    let number = value.as_u64().filter(|number| range.contains(number));
    number.with_context(|| {
        format!("must be a whole number from {} to {}", range.start(), range.end())
    })
}

fn one_of<T: Copy>(value: &Value, options: &[(&str, T)]) -> Result<T> {
    let found = options.iter().find(|(name, _)| value == name).map(|(_, option)| *option);
    found.with_context(|| {
        format!("must be one of {}", options.iter().map(|(name, _)| name).join(", "))
    })
}

/// `false` turns off a tolerance that the workspace has set.
fn tolerance(value: &Value) -> Result<Option<f64>> {
    match value.as_f64() {
        Some(number @ 0.0..1.0) => Ok(Some(number)),
        Some(1.0..) => bail!("must be below 1; is the exponent's minus sign missing, as in 1e-6?"),
        _ if value == false => Ok(None),
        _ => bail!("must be a number from 0 up to 1"),
    }
}
