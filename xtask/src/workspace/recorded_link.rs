//! Finding the link to a plain folder's problem, where the tool that made the folder has recorded
//! it. A record that is missing or cannot be read gives no link.

use super::standalone::cache_folder;
use super::{PlainFolder, Problem};
use crate::packages;
use crate::support::files;
use itertools::Itertools;
use serde_json::Value;
use std::path::Path;

impl Problem {
    /// The link to the problem's page at its online judge.
    pub fn link(&self) -> Option<String> {
        self.settings.url.clone().or_else(|| {
            let plain = self.plain.as_ref()?;
            of_cargo_compete(plain)
                .or_else(|| of_atcoder_cli(&plain.folder))
                .or_else(|| of_online_judge_tools(&plain.folder))
        })
    }
}

/// cargo-compete lists a contest's problems in `Cargo.toml`. Each is listed under its binary's
/// name, and its test suite is named after its alias.
fn of_cargo_compete(plain: &PlainFolder) -> Option<String> {
    if !packages::is_suite(&plain.samples) {
        return None;
    }
    let stem = plain.samples.file_stem()?.to_str()?;
    let manifest = plain.samples.parent()?.with_file_name("Cargo.toml");
    let manifest: Value = toml::from_str(&files::read_text(&manifest).ok()?).ok()?;
    let problems = manifest["package"]["metadata"]["cargo-compete"]["bin"].as_object()?;
    let (_, listed) =
        problems.iter().find(|(name, listed)| listed["alias"] == stem || *name == stem)?;
    listed["problem"].as_str().map(String::from)
}

/// atcoder-cli lists a contest's problems, each with its folder, in the contest's folder.
fn of_atcoder_cli(folder: &Path) -> Option<String> {
    folder.ancestors().find_map(|contest| {
        let text = files::read_text(&contest.join("contest.acc.json")).ok()?;
        let listing: Value = serde_json::from_str(&text).ok()?;
        let is_here = |task: &&Value| {
            let path = task["directory"]["path"].as_str();
            path.is_some_and(|path| files::normalize(&contest.join(path)) == folder)
        };
        listing["tasks"].as_array()?.iter().find(is_here)?["url"].as_str().map(String::from)
    })
}

/// online-judge-tools logs the folder and the link of each download in the user's cache folder. If
/// several problems were downloaded to one folder, none of their links is taken.
fn of_online_judge_tools(folder: &Path) -> Option<String> {
    let cache = match std::env::consts::OS {
        "macos" => std::env::home_dir()?.join("Library/Caches/online-judge-tools"),
        "windows" => cache_folder().ok()?.join("online-judge-tools/online-judge-tools/Cache"),
        _ => cache_folder().ok()?.join("online-judge-tools"),
    };
    let log = files::read_text(&cache.join("download-history.jsonl")).ok()?;
    let downloads = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let is_here = |download: &Value| download["directory"].as_str().map(Path::new) == Some(folder);
    let links =
        downloads.filter(is_here).filter_map(|found| found["url"].as_str().map(String::from));
    links.unique().exactly_one().ok()
}
