//! What an online judge accepts.

use super::Refusal;
use crate::judge::Status;
use crate::support::text::{one_line, suggestion};
use crate::workspace::cargo::dependencies::year_of;
use crate::workspace::{Problem, Workspace};
use anyhow::{Result, anyhow, bail};
use cargo_metadata::semver::Version;
use cargo_metadata::{Edition, Package};
use gridwalk_bundler::Requirement;
use serde::Deserialize;
use serde_json::{Map, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::num::{NonZeroU32, NonZeroUsize};

type Table = Map<String, Value>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct OnlineJudge {
    #[serde(skip)]
    pub name: Option<String>,
    /// The host names of the judge's site. Their subdomains count too.
    hosts: Vec<String>,
    pub rust_version: Option<RustVersion>,
    editions: Vec<Edition>,
    source_limit_bytes: Option<NonZeroUsize>,
    /// The crates that the judge provides, each written as `name` or `name@version`.
    crates: Vec<String>,
    /// For each of the judge's crates, the features that the judge turns on in addition to the
    /// default features.
    features: BTreeMap<String, Vec<String>>,
    pub cfg: Vec<String>,
    /// The size of the main thread's stack, for a judge that does not let the stack grow to the
    /// memory limit.
    stack_mib: Option<NonZeroU32>,
    pub(super) windows: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct RustVersion {
    minor: u64,
}

impl TryFrom<String> for RustVersion {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let minor = text.strip_prefix("1.").and_then(|rest| rest.split('.').next()?.parse().ok());
        minor.map(|minor| Self { minor }).ok_or("must be a version such as \"1.89\"")
    }
}

impl fmt::Display for RustVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "1.{}", self.minor)
    }
}

impl OnlineJudge {
    /// Looks up an online judge by its name. With no name, the result accepts any version of Rust,
    /// any edition and any size, and provides no crates.
    pub fn find(workspace: &Workspace, name: Option<&str>) -> Result<Self> {
        let Some(name) = name else {
            return Ok(Self::default());
        };
        let (built_in, own) = tables(workspace)?;
        if !built_in.contains_key(name) && !own.contains_key(name) {
            let hint = suggestion(name, built_in.keys().chain(own.keys()).map(String::as_str));
            bail!("there is no judge `{}`{hint}", one_line(name));
        }
        let (origin, mut table) = (workspace.origin(&format!("judge.judges.{name}")), Map::new());
        for layer in [built_in.get(name), own.get(name)].into_iter().flatten() {
            for (key, value) in
                layer.as_object().ok_or_else(|| anyhow!("{origin} must be a table"))?
            {
                table.insert(key.clone(), value.clone());
                Self::deserialize(&table).map_err(|why| anyhow!("{origin}: `{key}`: {why}"))?;
            }
        }
        Ok(Self { name: Some(name.into()), ..Self::deserialize(&table)? })
    }

    /// The online judge whose site has this host name, if one is known. The user's own judges are
    /// tried first.
    pub fn at_host(workspace: &Workspace, host: &str) -> Result<Option<Self>> {
        let (built_in, own) = tables(workspace)?;
        let matches_host = |site: &String| host == site || host.ends_with(&format!(".{site}"));
        for name in own.keys().chain(built_in.keys()) {
            let judge = Self::find(workspace, Some(name))?;
            if judge.hosts.iter().any(matches_host) {
                return Ok(Some(judge));
            }
        }
        Ok(None)
    }

    /// The edition to compile a bundle as, such as 2021. It is the solution's `own` edition if the
    /// judge supports that, and otherwise the first that the judge lists.
    pub fn edition(&self, own: u16) -> u16 {
        let years = Vec::from_iter(self.editions.iter().copied().map(year_of));
        if years.is_empty() || years.contains(&own) { own } else { years[0] }
    }

    pub fn compiler_options(&self) -> impl Iterator<Item = &str> {
        self.cfg.iter().flat_map(|name| ["--cfg", name]).chain(["-Awarnings"])
    }

    pub fn offers(&self, package: &str) -> bool {
        self.version_of(package).is_some()
    }

    /// The judge's version of a crate, or `None` if the judge does not provide the crate. The
    /// string is empty if the crate is provided but its version is not known.
    pub fn version_of(&self, package: &str) -> Option<&str> {
        let mut entries =
            self.crates.iter().map(|entry| entry.split_once('@').unwrap_or((entry, "")));
        entries.find(|(name, _)| *name == package).map(|(_, version)| version)
    }

    pub fn version_difference(&self, package: &Package) -> Option<String> {
        let (judge, name, own) = (self.name.as_ref()?, &package.name, &package.version);
        let theirs = self.version_of(name).filter(|theirs| !version_matches(theirs, own))?;
        Some(format!(
            "{judge} has {name} {theirs}, but yours is {own}; `cargo add {name}@={theirs}` takes the judge's"
        ))
    }

    pub fn features_of(&self, package: &str) -> &[String] {
        self.features.get(package).map_or(&[], Vec::as_slice)
    }

    /// Returns a message if the judge's build of `package` lacks one of the features in `own`,
    /// which are those that the user's crates turn on.
    pub fn feature_difference(&self, package: &Package, own: &BTreeSet<String>) -> Option<String> {
        let (judge, name) = (self.name.as_ref()?, &package.name);
        let mut pending = Vec::from_iter(self.features_of(name).iter().map(String::as_str));
        pending.push("default");
        let mut theirs = BTreeSet::new();
        while let Some(feature) = pending.pop() {
            if theirs.insert(feature) {
                pending.extend(
                    package.features.get(feature).into_iter().flatten().map(String::as_str),
                );
            }
        }
        let missing = own.iter().find(|feature| !theirs.contains(feature.as_str()))?;
        Some(format!(
            "{judge} has {name} without the feature `{missing}`; if it has that too, {}",
            self.how_to_set("features")
        ))
    }

    pub fn objection_to_size(&self, size: usize) -> Option<String> {
        let (name, limit) = (self.name.as_ref()?, self.source_limit_bytes?.get());
        (size > limit)
            .then(|| format!("its size is {size} bytes, and the limit of {name} is {limit}"))
    }

    pub fn advice_on_size(&self) -> String {
        format!("if the limit is really higher, {}", self.how_to_set("source-limit-bytes"))
    }

    /// Why the judge's compiler would reject code with these requirements, each of which comes with
    /// its place in the code.
    pub fn objection_to_code(&self, requirements: &[(Requirement, String)]) -> Option<Refusal> {
        let name = self.name.as_ref()?;
        requirements.iter().find_map(|(requirement, place)| match *requirement {
            Requirement::Rust { minor, syntax } if minor > self.rust_version?.minor => {
                self.too_old_for(&format!("{syntax} at {place} needs Rust 1.{minor}"))
            }
            Requirement::Nightly => self.too_old_for(&format!("{place} needs a nightly Rust")),
            Requirement::Unix if self.windows => Some(Refusal {
                status: Status::SolutionFailed,
                reason: format!("{place} uses what only Unix has, and {name} runs on Windows"),
                remedies: vec![
                    "do without it, or put it under `#[cfg(unix)]`".into(),
                    format!("if the judge runs on Unix, {}", self.how_to_set("windows")),
                ],
            }),
            _ => None,
        })
    }

    /// The refusal for a bundle that needs a newer Rust than the judge has. `need` says which code
    /// needs it. Returns `None` if the judge's version of Rust is not known.
    pub fn too_old_for(&self, need: &str) -> Option<Refusal> {
        let (name, version) = (self.name.as_ref()?, self.rust_version?);
        Some(Refusal {
            status: Status::SolutionFailed,
            reason: format!("{name} has {version}, and {need}"),
            remedies: vec![format!("if its Rust is newer, {}", self.how_to_set("rust-version"))],
        })
    }

    /// The judge's stack size in MiB, if it is smaller than the problem's memory limit.
    pub fn stack_for(&self, problem: &Problem) -> Option<u64> {
        let stack = u64::from(self.stack_mib?.get());
        (stack << 20 < problem.settings.limits().memory_bytes).then_some(stack)
    }

    /// Advice that tells the user how to change `key` in the description of this judge, or to name
    /// a judge if none is named.
    pub fn how_to_set(&self, key: &str) -> String {
        match &self.name {
            Some(name) => {
                format!("say so in `{key}` under [workspace.metadata.judge.judges.{name}]")
            }
            None => "name it with `--judge`".into(),
        }
    }
}

/// The tables of the built-in judges and of the user's own, each by the judge's name.
fn tables(workspace: &Workspace) -> Result<(Table, Table)> {
    let own = workspace.judge_table()["judges"].as_object().cloned().unwrap_or_default();
    Ok((toml::from_str(include_str!("judges.toml"))?, own))
}

/// Whether `version` matches `known`, which may be incomplete. `0.8` matches every version 0.8.x,
/// and an empty string matches any version.
fn version_matches(known: &str, version: &Version) -> bool {
    let parts = [version.major, version.minor, version.patch];
    known.split_terminator('.').zip(parts).all(|(known, part)| known == part.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn built_in(name: &str) -> OnlineJudge {
        let judges: Map<String, Value> = toml::from_str(include_str!("judges.toml")).unwrap();
        OnlineJudge::deserialize(&judges[name]).unwrap()
    }

    #[test]
    fn crates_are_matched_by_package_with_or_without_a_version() {
        let atcoder = built_in("atcoder");
        assert_eq!(atcoder.version_of("ac-library-rs"), Some("0.2.0"));
        assert!(atcoder.offers("regex") && !atcoder.offers("ac_library"));
        assert_eq!(atcoder.features_of("proconio"), ["derive"]);
        assert!(built_in("dmoj").offers("rand") && !built_in("codeforces").offers("rand"));
    }

    #[test]
    fn versions_are_compared_as_far_as_they_are_known() {
        let version = Version::new(0, 8, 15);
        let found =
            ["", "0.8", "0.8.15", "0.8.1", "0.9"].map(|known| version_matches(known, &version));
        assert_eq!(found, [true, true, true, false, false]);
    }

    #[test]
    fn the_solutions_edition_is_taken_if_the_judge_has_it() {
        let codeforces = built_in("codeforces");
        assert_eq!([2018, 2024].map(|own| codeforces.edition(own)), [2021, 2024]);
        assert_eq!(OnlineJudge::default().edition(2018), 2018);
    }
}
