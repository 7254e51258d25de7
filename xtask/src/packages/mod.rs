//! Finding the stored test cases in a folder or a zip, whichever online judge's layout they have.

mod archive;
mod compete;
pub mod formats;
mod layouts;
mod listing;
mod own_settings;
mod paths;
mod saving;
mod unconfirmed;

pub use archive::is_zip;
pub use compete::{folder_of_suite, is_suite, suites_in};
pub use own_settings::EXTENSION as SETTINGS_EXTENSION;
pub use paths::entries;
pub use saving::add;
pub use unconfirmed::EXTENSION as UNCONFIRMED_EXTENSION;

use crate::judge::Case;
use crate::settings::Role;
use crate::support::files;
use crate::support::text::{one_line, short_path, suggestion};
use anyhow::{Context, Result, anyhow, bail, ensure};
use archive::Unpacked;
use formats::Package;
use itertools::Itertools;
use listing::find_in;
use paths::{has_extension, is_hidden_file, parse_relative_path, relative_text};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The folders in which samples are looked for: this tool's own, and then those of
/// online-judge-tools, atcoder-cli and cargo-compete.
pub const SAMPLE_FOLDERS: [&str; 4] = ["cases", "test", "tests", "testcases"];

pub struct StoredCase {
    /// The input file's stem. If two cases have the same stem, the name also has the path to the
    /// file within the folder of cases.
    pub name: String,
    pub case: Case,
    /// A table of the settings that this case has of its own, or null.
    pub settings: Value,
    /// Whether the answer file is only an earlier output of the solution, which nobody has
    /// confirmed to be right.
    pub is_unconfirmed: bool,
}

#[derive(Default)]
pub struct CaseSet {
    /// The cases, in natural order (`2` before `10`).
    pub cases: Vec<StoredCase>,
    /// Messages for the user about the folder, such as which files were not judged.
    pub notes: Vec<String>,
    /// If the cases belong to a problem package, what that package says about the problem.
    pub package: Option<Package>,
    unpacked: Option<Unpacked>,
}

/// Finds every case in a folder, a zip or a test suite of cargo-compete. The cases of the last two
/// are unpacked into temporary files, which are deleted when the result is dropped.
pub fn find(path: &Path) -> Result<CaseSet> {
    if path.is_dir() {
        let folder = std::path::absolute(path)?;
        return match &suites_in(&folder)[..] {
            [] => find_in(&folder),
            [suite] => compete::add_suite(find_in(&folder)?, suite),
            several => bail!(
                "{} holds the cases of {} problems; name one, as in `--cases {}`",
                short_path(path),
                several.len(),
                short_path(&several[0])
            ),
        };
    }
    if is_suite(path) {
        let suite = std::path::absolute(path)?;
        let folder = folder_of_suite(&suite);
        let set = if folder.is_dir() { find_in(&folder)? } else { CaseSet::default() };
        return compete::add_suite(set, &suite);
    }
    ensure!(path.exists(), "there is no folder {}", short_path(path));
    ensure!(
        !compete::is_yaml(path),
        "{} is no test suite of cargo-compete, since it has no line `type: Batch`",
        short_path(path)
    );
    ensure!(is_zip(path), "{} is neither a folder nor a zip", short_path(path));
    let unpacked = Unpacked::new(path)?;
    let mut set = find_in(&unpacked.contents())
        .map_err(|error| anyhow!(unpacked.reword(&format!("{error:#}"))))?;
    set.notes = set.notes.iter().chain(&unpacked.notes).map(|note| unpacked.reword(note)).collect();
    Ok(CaseSet { unpacked: Some(unpacked), ..set })
}

/// Quickly checks whether `path` may be a problem package. A caller that only wants a package's
/// settings can then skip listing or unpacking plain cases.
pub fn may_be_a_package(path: &Path) -> bool {
    if is_suite(path) || !suites_in(path).is_empty() {
        return true;
    }
    match is_zip(path) {
        true => archive::holds_any(path, &formats::descriptions()),
        false => std::path::absolute(path)
            .is_ok_and(|folder| matches!(Package::around(&folder), Ok(Some(_)))),
    }
}

/// The folder in `parent` that holds a problem's samples. It is the first of [`SAMPLE_FOLDERS`] that
/// has cases, if any has.
pub fn samples_in(parent: &Path) -> Option<PathBuf> {
    // A folder whose cases cannot be read counts too, so that the user is told what is wrong there.
    let has_cases = |folder: &PathBuf| {
        folder.is_dir()
            && (!suites_in(folder).is_empty()
                || find(folder).map_or(true, |set| !set.cases.is_empty()))
    };
    SAMPLE_FOLDERS.iter().map(|name| parent.join(name)).find(has_cases)
}

/// Like [`samples_in`], but gives `cases` if no folder has any.
pub fn cases_folder_in(parent: &Path) -> PathBuf {
    let [own, others @ ..] = SAMPLE_FOLDERS.map(|name| parent.join(name));
    // Most problems have none of the other folders, and then no folder has to be listed.
    if !others.iter().any(|folder| folder.is_dir()) {
        return own;
    }
    samples_in(parent).unwrap_or(own)
}

/// Whether an input and its answer lie directly in `folder`. This is quick, since no subfolder is
/// searched.
pub fn has_cases_at_the_top(folder: &Path) -> bool {
    let names = entries(folder).iter().map(|path| relative_text(path, folder)).collect_vec();
    !layouts::pair(&names).pairs.is_empty()
}

impl CaseSet {
    /// The smallest inputs that together take at most `most_bytes`, each with the name that messages
    /// give it. An input that is not text is left out, since judging it will report that.
    pub fn smallest_inputs(&self, most_bytes: u64) -> Vec<(String, String)> {
        let len = |path: &Path| path.metadata().map_or(0, |found| found.len());
        let mut paths = Vec::from_iter(self.cases.iter().map(|stored| &*stored.case.input));
        paths.sort_by_cached_key(|path| len(path));
        let (mut inputs, mut total) = (Vec::new(), 0);
        for path in paths {
            total += len(path);
            if total > most_bytes {
                break;
            }
            if let Ok(text) = files::read_text(path) {
                inputs.push((self.show(path), text));
            }
        }
        inputs
    }

    /// The notes for the user. A note is added if the package has a checker or an interactor, but
    /// `has_helper` says that the problem being judged has no such program.
    pub fn notes_for(&self, has_helper: impl Fn(Role) -> bool) -> Vec<String> {
        let roles = self.package.iter().flat_map(Package::roles);
        let lacking = roles.filter(|&role| !has_helper(role)).map(|role| {
            format!("the package's own {} was not used; `new --from` imports it", role.name())
        });
        self.notes.iter().cloned().chain(lacking).collect()
    }

    /// The case that `--only` names.
    pub fn named(&self, problem: &str, name: &str) -> Result<&StoredCase> {
        self.cases.iter().find(|case| case.name == name).with_context(|| {
            let hint = match name.starts_with("generated/") || name.starts_with("largest/") {
                true => "; for a generated one, give --input the file that `check` names".into(),
                false => suggestion(name, self.cases.iter().map(|case| case.name.as_str())),
            };
            format!("{problem} has no stored case `{}`{hint}", one_line(name))
        })
    }

    /// Formats a path for a message. A file that was unpacked from a zip is shown under the zip's
    /// path, and not under the temporary folder.
    pub fn show(&self, path: &Path) -> String {
        let shown = short_path(path);
        self.unpacked.as_ref().map_or(shown.clone(), |unpacked| unpacked.reword(&shown))
    }
}
