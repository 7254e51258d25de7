//! Finding the URL of a plain folder's problem in the records of the tool that made the folder. A
//! record that is missing or cannot be read gives no URL.

use super::plain::folder_around;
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
            link_from_cargo_compete(plain).or_else(|| link_from_folders(plain))
        })
    }
}

/// The URL that atcoder-cli or online-judge-tools has recorded for the problem's folder.
///
/// The solution may be in a different folder. If the samples are there too, that folder's URL is
/// used. Otherwise, if the two folders have different URLs, the problem is ambiguous and gets none.
fn link_from_folders(plain: &PlainFolder) -> Option<String> {
    let link_of =
        |folder| link_from_atcoder_cli(folder).or_else(|| link_from_online_judge_tools(folder));
    let around_solution = plain.solution().map_or(&*plain.folder, folder_around);
    let of_solution = link_of(around_solution);
    let has_the_samples = files::normalize(&plain.samples).parent() == Some(around_solution);
    if around_solution == plain.folder || has_the_samples {
        return of_solution;
    }
    link_of(&plain.folder).filter(|link| of_solution.is_none_or(|other| other == *link))
}

/// The URL that cargo-compete has recorded. It lists a contest's problems in `Cargo.toml`, each
/// under its binary's name, and names each test suite after the problem's alias.
fn link_from_cargo_compete(plain: &PlainFolder) -> Option<String> {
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

/// The URL that atcoder-cli has recorded. It lists each problem's folder and URL in the file
/// `contest.acc.json`, in the contest's folder.
fn link_from_atcoder_cli(folder: &Path) -> Option<String> {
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
fn link_from_online_judge_tools(folder: &Path) -> Option<String> {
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
