//! Choosing a new problem's folder and package name. The names must be valid for a crate, a binary
//! and a folder on every operating system.

use crate::support::text::{numbered, one_line};
use crate::workspace::cargo::lock_file;
use crate::workspace::manifest::subfolders;
use crate::workspace::{CONTESTS, CRATES, CatalogEntry, WorkspaceManifest};
use anyhow::{Result, bail};
use itertools::Itertools;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

const LONGEST_NAME: usize = 64;
/// The longest name that is made from a title. It is shorter than `LONGEST_NAME`, to leave room for a
/// suffix such as `-2`.
const LONGEST_SLUG: usize = 48;
/// Names that no problem may have. They belong to Rust's own crates, to folders in Cargo's build
/// folder, or to Gridwalk's crates.
const RESERVED: &str = "alloc core proc-macro std test build deps examples incremental \
    gridwalk-kit shared-io xtask cargo-xtask";
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

/// Where a new problem goes, and the name of its Cargo package.
pub struct Destination {
    pub contest: Option<String>,
    /// The problem's folder, relative to the workspace's root.
    pub folder: PathBuf,
    pub package: String,
}

/// The form in which names are compared: in lower case, and with `-` for `_`. Some file systems
/// ignore letter case, and Cargo treats `-` and `_` alike.
fn folded(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

/// Whether Windows reserves this name for a device, as it does `con` and `com1`. No file can have
/// such a name there.
fn is_device(name: &str) -> bool {
    matches!(
        folded(name).as_bytes(),
        b"aux"
            | b"con"
            | b"nul"
            | b"prn"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    )
}

/// A set of names, each in the form that [`folded`] gives it for comparing.
type Folded = HashSet<String>;

fn is_among(name: &str, taken: &Folded) -> bool {
    taken.contains(&folded(name))
}

fn folded_path(path: &Path) -> String {
    folded(&path.to_string_lossy())
}

/// If `name` cannot be a new crate's name, the reason, as the end of a sentence about the name.
fn why_invalid(name: &str, taken: &Folded) -> Option<&'static str> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let mut reserved = RESERVED.split_whitespace().chain(KEYWORDS.split_whitespace());
    if !name.starts_with(|c: char| c.is_ascii_alphabetic())
        || !name.chars().all(is_allowed)
        || name.len() > LONGEST_NAME
    {
        Some(
            "is not a valid crate name: that is a letter, then at most 63 letters, digits, `-` or `_`",
        )
    } else if is_device(name) || reserved.contains(folded(name).as_str()) {
        Some("is reserved")
    } else {
        is_among(name, taken).then_some("is taken")
    }
}

/// Turns `text` into lower-case words joined by `-`, so `A. Two Bells` becomes `a-two-bells`.
/// `is_letter` says which characters belong to words. The result may be empty.
pub fn slug(text: &str, is_letter: fn(&char) -> bool) -> String {
    let words = text.split(|c| !is_letter(&c)).filter(|word| !word.is_empty()).join("-");
    let start: String = words.chars().take(LONGEST_SLUG).collect();
    start.trim_end_matches('-').to_lowercase()
}

pub fn ascii_slug(text: &str) -> String {
    slug(text, char::is_ascii_alphanumeric)
}

/// Turns `text` into a name for a folder. Unlike a crate's name, it may use any writing system, and
/// may start with a digit.
pub fn folder_slug(text: &str) -> String {
    match slug(text, |c| c.is_alphanumeric()) {
        name if name.is_empty() || is_device(&name) => format!("p{name}"),
        name => name,
    }
}

fn is_folder_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
        && name.chars().count() <= LONGEST_NAME
        && !is_device(name)
}

fn free_name(text: &str, taken: &Folded) -> String {
    let words = ascii_slug(text);
    let base = match words.chars().next() {
        None => "problem".into(),
        Some('0'..='9') => format!("p{words}"),
        _ => words,
    };
    numbered(base).find(|name| why_invalid(name, taken).is_none()).unwrap_or_default()
}

fn names_in(folder: &Path) -> Vec<String> {
    let name = |path: &PathBuf| Some(path.file_name()?.to_string_lossy().into_owned());
    subfolders(folder).iter().filter_map(name).collect()
}

/// The names that are already in use in a workspace, and so cannot be given to a new problem.
#[derive(Default)]
pub struct TakenNames {
    /// The names of packages, of folders under `crates`, and of contests.
    names: Folded,
    contests: Vec<String>,
    /// Each problem's folder, relative to the workspace's root. The key is the same path in the
    /// form that `folded` gives it for comparing.
    folders: HashMap<String, PathBuf>,
    pub catalog: Vec<CatalogEntry>,
}

impl TakenNames {
    pub fn of(workspace: &WorkspaceManifest) -> Self {
        let (root, folders) = (&workspace.root, workspace.problem_folders());
        let contests = names_in(&root.join(CONTESTS));
        let catalog = workspace.catalog(&folders);
        let (crates, lock) =
            (names_in(&root.join(CRATES)), fs::read_to_string(root.join("Cargo.lock")));
        let packages = catalog.iter().map(|listed| &listed.package);
        let own = crates.iter().chain(&contests).chain(packages).map(String::as_str);
        // From the lock file, take only the names of crates from a registry or from git. It may
        // still list a problem that has been deleted, and that name is free again.
        let names = own
            .chain(lock_file::fetched_names(lock.as_deref().unwrap_or("")))
            .map(folded)
            .collect();
        let folders = folders.into_iter().map(|folder| (folded_path(&folder), folder)).collect();
        Self { names, contests, folders, catalog }
    }

    /// Reserves the name that the user typed, which is `NAME` or `CONTEST/NAME`. If the name is
    /// invalid or taken, the error suggests another.
    pub fn reserve(&mut self, name: &str) -> Result<Destination> {
        let shown = one_line(name);
        let in_contest = if name.starts_with('.') { None } else { name.split_once('/') };
        let Some((contest, problem)) = in_contest else {
            if let Some(why_invalid) = why_invalid(name, &self.names) {
                bail!("`{shown}` {why_invalid}; try `{}`", free_name(name, &self.names));
            }
            return Ok(self.reserve_similar(name));
        };
        if !is_folder_name(contest) || !is_folder_name(problem) {
            bail!(
                "`{shown}` is not CONTEST/NAME, each of at most {LONGEST_NAME} letters, digits, `-` or \
                 `_`; try `{}/{}`",
                folder_slug(contest),
                folder_slug(problem)
            );
        }
        let free = self.free_contest(contest);
        if folded(&free) != folded(contest) {
            bail!(
                "`{contest}` is a crate's name, so it cannot be a contest's; try `{free}/{problem}`"
            );
        }
        if self.folder_at(&free, problem).is_some() {
            bail!("`{shown}` is taken; try `{free}/{}`", self.free_in_contest(&free, problem));
        }
        Ok(self.reserve_in_contest(contest, problem))
    }

    /// Reserves a name for a problem outside any contest. The name is `text` if that is valid and
    /// free, and otherwise is derived from `text`.
    pub fn reserve_similar(&mut self, text: &str) -> Destination {
        let is_usable = why_invalid(text, &self.names).is_none();
        let package = if is_usable { text.into() } else { free_name(text, &self.names) };
        self.names.insert(folded(&package));
        Destination { contest: None, folder: Path::new(CRATES).join(&package), package }
    }

    /// Reserves the folder `contests/<contest>/<problem>`, and a package name for it. A name that
    /// is already taken gets a suffix such as `-2`.
    pub fn reserve_in_contest(&mut self, contest: &str, problem: &str) -> Destination {
        let contest = self.free_contest(contest);
        let problem = self.free_in_contest(&contest, problem);
        let prefix = if ascii_slug(&contest).is_empty() { "contest" } else { &contest };
        let package = free_name(&format!("{prefix}-{problem}"), &self.names);
        let folder = Path::new(CONTESTS).join(&contest).join(problem);
        self.names.extend([folded(&package), folded(&contest)]);
        self.contests.push(contest.clone());
        self.folders.insert(folded_path(&folder), folder.clone());
        Destination { contest: Some(contest), folder, package }
    }

    /// The existing folder of this problem in this contest, if there is one, relative to the
    /// workspace's root.
    pub fn folder_at(&self, contest: &str, problem: &str) -> Option<&Path> {
        let wanted = folded_path(&Path::new(CONTESTS).join(contest).join(problem));
        self.folders.get(&wanted).map(PathBuf::as_path)
    }

    /// The folder name to use for `contest`. If the contest exists, its existing spelling is used.
    /// A new contest gets a suffix such as `-2` if a crate has its name, since a command such as
    /// `check NAME` would otherwise be ambiguous.
    fn free_contest(&self, contest: &str) -> String {
        let spelling =
            |name: String| match self.contests.iter().find(|c| folded(c) == folded(&name)) {
                Some(existing) => Some(existing.clone()),
                None => (!is_among(&name, &self.names)).then_some(name),
            };
        numbered(contest.into()).find_map(spelling).unwrap_or_default()
    }

    fn free_in_contest(&self, contest: &str, problem: &str) -> String {
        let is_free = |name: &String| self.folder_at(contest, name).is_none();
        numbered(problem.into()).find(is_free).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_valid_free_name() {
        let taken = [folded("Two_Bells")].into();
        let titles =
            ["A. Two Bells", "two bells", "1195 华容道", "../x", "华容道", "fn", "COM1", "test"];
        let names =
            ["a-two-bells", "two-bells-2", "p1195", "x", "problem", "fn-2", "com1-2", "test-2"];
        assert_eq!(titles.map(|title| free_name(title, &taken)), names);
        assert_eq!(free_name(&"9".repeat(500), &taken).len(), 49);
    }

    #[test]
    fn problems_of_contests_get_folders_and_packages_that_no_other_has() {
        let mut taken = TakenNames { names: ["queen".into()].into(), ..Default::default() };
        for (name, expected) in [
            ("abc350/a", "contests/abc350/a abc350-a"),
            ("ABC350/b", "contests/abc350/b abc350-b"),
            ("1702/c", "contests/1702/c p1702-c"),
            ("x-y/z", "contests/x-y/z x-y-z"),
            ("x/y-z", "contests/x/y-z x-y-z-2"),
            ("月赛/a", "contests/月赛/a contest-a"),
            ("abc350/A", "is taken; try `abc350/A-2`"),
            ("abc350", "is taken; try `abc350-2`"),
            ("queen/a", "try `queen-2/a`"),
            ("a/../b", "try `a/b`"),
            ("nul/a b", "try `pnul/a-b`"),
        ] {
            let got = match taken.reserve(name) {
                Ok(place) => {
                    format!(
                        "{} {}",
                        place.folder.iter().map(|p| p.display()).join("/"),
                        place.package
                    )
                }
                Err(error) => error.to_string(),
            };
            assert!(got.ends_with(expected), "{name}: {got}");
        }
    }
}
