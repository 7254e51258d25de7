//! Finding the stored test cases in a folder or a zip, whichever online judge's layout they have.

mod archive;
mod compete;
pub mod formats;
mod layouts;
mod own_settings;
mod unconfirmed;

pub use archive::is_zip;
pub use compete::{folder_of_suite, is_suite, suites_in};
pub use own_settings::EXTENSION as SETTINGS_EXTENSION;
pub use unconfirmed::EXTENSION as UNCONFIRMED_EXTENSION;

use crate::judge::{Answer, Case};
use crate::settings::Role;
use crate::support::files;
use crate::support::text::{one_line, short_path, suggestion, verbatim};
use anyhow::{Context, Result, anyhow, bail, ensure};
use archive::Unpacked;
use formats::Package;
use itertools::Itertools;
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// The folders in which an ICPC package keeps tests for its validators. They lie beside the cases,
/// but hold no cases.
const NOT_CASES: [&str; 8] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_answer",
    "invalid_answers",
    "invalid_output",
    "invalid_outputs",
    "valid_output",
    "valid_outputs",
];
/// The folders in which samples are looked for: this tool's own, and then those of
/// online-judge-tools, atcoder-cli and cargo-compete.
pub const SAMPLE_FOLDERS: [&str; 4] = ["cases", "test", "tests", "testcases"];
/// A note about unpaired files lists at most this many of them by name.
const MOST_NAMED: usize = 5;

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
    let names = entries(folder).iter().map(|path| inner_text(path, folder)).collect_vec();
    !layouts::pair(&names).pairs.is_empty()
}

impl CaseSet {
    /// The smallest inputs that together take at most `most_bytes`, each with the name that messages
    /// give it. An input that is not text is left out, since judging it will report that.
    pub fn smallest_inputs(&self, most_bytes: u64) -> Vec<(String, String)> {
        let len = |path: &Path| path.metadata().map_or(0, |found| found.len());
        let mut paths = Vec::from_iter(self.cases.iter().map(|stored| &*stored.case.input));
        paths.sort_by_cached_key(|path| len(path));
        let mut total = 0;
        let affordable = paths.into_iter().take_while(|path| {
            total += len(path);
            total <= most_bytes
        });
        affordable
            .filter_map(|path| Some((self.show(path), files::read_text(path).ok()?)))
            .collect()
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

fn find_in(folder: &Path) -> Result<CaseSet> {
    let mut package = Package::around(folder)?;
    let folder = package.as_ref().map_or(folder, |package| &package.cases_folder).to_owned();
    let is_skipped = |name: &str| is_clutter(name) || NOT_CASES.contains(&name);
    let mut paths = files::list(&folder, is_skipped)?;
    let mut cases = Vec::new();
    if let Some(package) = &package {
        cases.clone_from(&package.listed_cases);
        let listed: HashSet<_> =
            cases.iter().flat_map(|c| c.answer.file().into_iter().chain([&*c.input])).collect();
        paths.retain(|path| !listed.contains(&**path) && package.may_be_a_case(path));
    }
    let is_settings = |path: &mut PathBuf| path.to_string_lossy().ends_with(SETTINGS_EXTENSION);
    let settings_files: HashSet<_> = paths.extract_if(.., is_settings).collect();
    let is_mark = |path: &mut PathBuf| has_extension(path, UNCONFIRMED_EXTENSION);
    let has_marks = paths.extract_if(.., is_mark).count() > 0;
    paths.retain(|path| !is_compiled_program(path));

    let mut notes = add_by_layout(&mut cases, &paths, &folder)?;
    let has_flags =
        |path: &&PathBuf| formats::icpc::GROUP_FILES.iter().any(|name| path.ends_with(name));
    if let Some(path) = paths.iter().find(has_flags).filter(|_| package.is_none()) {
        notes.push(format!("{} is not read; name the package's folder", short_path(path)));
    }
    let settings = match &mut package {
        Some(package) => package.settings_of(&cases)?,
        None => vec![Value::Null; cases.len()],
    };
    let mut stored = Vec::new();
    for ((name, case), mut settings) in names(&cases, &folder).into_iter().zip(cases).zip(settings)
    {
        let own = case.input.with_extension(SETTINGS_EXTENSION);
        if settings_files.contains(&own) {
            settings = own_settings::read(&own)?;
        }
        let is_unconfirmed = has_marks && unconfirmed::is_marked(&case);
        stored.push(StoredCase { name, case, settings, is_unconfirmed });
    }
    Ok(CaseSet { cases: stored, notes, package, unpacked: None })
}

/// Pairs the files in `paths` by their names, and adds the resulting cases to `cases`. Returns a
/// note about any files that are named like an input or an answer, but have no partner.
fn add_by_layout(cases: &mut Vec<Case>, paths: &[PathBuf], folder: &Path) -> Result<Vec<String>> {
    let pairing = layouts::pair(&paths.iter().map(|path| inner_text(path, folder)).collect_vec());
    let is_stray = |path: &&PathBuf| has_extension(path, "ans") || has_extension(path, "out");
    if let Some(stray) = pairing.lone_answers.iter().map(|&index| &paths[index]).find(is_stray) {
        bail!("{} has no .in file beside it", short_path(stray));
    }
    // An input with no answer may still be a case, since an interactive problem needs no answers.
    // But if the folder has other cases, such a file counts only if its extension is `.in` or
    // `.inp`.
    let is_surely_input = |path: &PathBuf| has_extension(path, "in") || has_extension(path, "inp");
    let has_others =
        !cases.is_empty() || !pairing.pairs.is_empty() || paths.iter().any(is_surely_input);
    let (unanswered, mut left_over): (Vec<_>, Vec<_>) = pairing
        .lone_inputs
        .iter()
        .partition(|&&index| !has_others || is_surely_input(&paths[index]));
    let answered =
        pairing.pairs.iter().map(|&(input, answer)| (input, Answer::File(paths[answer].clone())));
    let found = answered.chain(unanswered.into_iter().map(|input| (input, Answer::Missing)));
    let in_order = found.sorted_by_key(|(input, _)| *input);
    cases.extend(in_order.map(|(input, answer)| Case { input: paths[input].clone(), answer }));

    left_over.extend(pairing.lone_answers);
    let named =
        left_over.iter().take(MOST_NAMED).map(|&i| one_line(short_path(&paths[i]))).join(", ");
    let what = "not judged, for want of a matching input or answer";
    Ok(match left_over.len() {
        0 => Vec::new(),
        1..=MOST_NAMED => vec![format!("{what}: {named}")],
        all => vec![format!("{what}: {named} and {} more", all - MOST_NAMED)],
    })
}

/// Gives each case the shortest name that no other case has. For the input `big/1.in`, the names to
/// choose from are `1`, `big/1` and `big/1.in`.
fn names(cases: &[Case], folder: &Path) -> Vec<String> {
    let choices = |case: &Case| {
        let path = inner_text(&case.input, folder);
        let stem = layouts::stem(&path);
        [stem.rsplit('/').next().unwrap_or_default().to_owned(), stem, path]
    };
    let choices = cases.iter().map(choices).collect_vec();
    let counts: [HashMap<_, _>; 2] =
        [0, 1].map(|kind| choices.iter().counts_by(|names| &names[kind]));
    let choose = |names: &[String; 3]| {
        let kind = (0..2).find(|&kind| counts[kind][&names[kind]] == 1).unwrap_or(2);
        names[kind].replace('/', std::path::MAIN_SEPARATOR_STR)
    };
    choices.iter().map(choose).collect()
}

/// `path` relative to `folder`, as text with `/` between its parts.
fn inner_text(path: &Path, folder: &Path) -> String {
    let inner = path.strip_prefix(folder).unwrap_or(path).as_os_str().as_encoded_bytes();
    inner.split(|&byte| char::from(byte) == MAIN_SEPARATOR).map(verbatim).join("/")
}

/// Parses a relative path that is written in an archive or a package. A path that could lead out of
/// the archive or package, such as `../a` or `/a`, is an error.
fn inner_path(text: &str) -> Result<PathBuf> {
    let parts = text.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect_vec();
    let has_drive = |part: &str| part.ends_with(':') || cfg!(windows) && part.contains(':');
    let leads_out = parts.iter().any(|part| *part == ".." || has_drive(part));
    ensure!(
        !leads_out && !parts.is_empty() && !text.starts_with(['/', '\\']),
        "the path `{}` leads out of its folder",
        one_line(text)
    );
    Ok(parts.into_iter().collect())
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}

/// The files and folders directly in `folder`, in natural order and without the hidden ones. The
/// list is empty if `folder` is not a folder.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let all = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = all.filter(|entry| !is_clutter(&entry.file_name().to_string_lossy()));
    shown
        .map(|entry| entry.path())
        .sorted_by(|a, b| alphanumeric_sort::compare_path(a, b))
        .collect()
}

/// Whether this is the name of a hidden file, or of the folder that macOS adds to an archive.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// Whether the file is an `a.out` that a compiler made, and not the answer of a case named `a`. The
/// first bytes of a Linux or macOS executable tell them apart.
fn is_compiled_program(path: &Path) -> bool {
    const MARKS: [&[u8; 4]; 3] = [b"\x7FELF", b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE"];
    let mut start = [0; 4];
    path.ends_with("a.out")
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && MARKS.contains(&&start)
}

/// Adds a case under the first free name `<prefix>-N`, unless the same case is stored under such a
/// name already. Returns the path of the input file.
///
/// Only one process can create an input file, so processes that add cases at once need no lock. If
/// a process is killed before it has written the answer, adding the same case again writes the
/// answer.
pub fn add(folder: &Path, prefix: &str, input: &[u8], answer: Option<&[u8]>) -> Result<PathBuf> {
    // Creates the file with these contents if it does not exist. Then says whether the file has
    // these contents.
    let holds = |path: &Path, contents: &[u8]| {
        anyhow::Ok(
            files::write_new(path, contents)? || std::fs::read(path).is_ok_and(|c| c == contents),
        )
    };
    let is_there = |path: &&PathBuf| path.symlink_metadata().is_ok();
    let mut number = 0;
    loop {
        number += 1;
        let path = |extension| folder.join(format!("{prefix}-{number}.{extension}"));
        let (input_path, answer_paths) = (path("in"), ["ans", "out"].map(path));
        let stored_answer = answer_paths.iter().find(is_there);
        if stored_answer.is_some() && !input_path.exists() || !holds(&input_path, input)? {
            continue;
        }
        let answer_path = stored_answer.unwrap_or(&answer_paths[0]);
        if answer.map_or(Ok(true), |answer| holds(answer_path, answer))? {
            return Ok(input_path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cases_that_are_added_at_once_are_all_kept_and_each_only_once() {
        let folder = tempfile::tempdir().unwrap();
        // Start with an input that has no answer, as if a process had been killed between writing
        // the two.
        std::fs::write(folder.path().join("s-1.in"), [0]).unwrap();
        let cases = (0..40).map(|number| ([number / 2], [number])).collect_vec();
        std::thread::scope(|scope| {
            for (input, answer) in cases.iter().chain(&cases) {
                scope.spawn(|| add(folder.path(), "s", input, Some(answer)).unwrap());
            }
        });
        let read = |path: &Path| <[u8; 1]>::try_from(std::fs::read(path).unwrap()).unwrap();
        let stored = find(folder.path()).unwrap().cases.into_iter().map(|stored| stored.case);
        let stored = stored.map(|case| (read(&case.input), read(case.answer.file().unwrap())));
        assert_eq!(stored.sorted().collect_vec(), cases);
    }
}
