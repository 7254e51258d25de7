//! Finding the files that a program's sources mention, such as headers, modules and data, and the
//! files that those mention in turn.
//!
//! A compiler can list the files that it has read, but only after it has run, and it never lists a
//! file that it looked for and did not find. So this module reads the sources' text instead. When
//! in doubt it includes a file, since finding too many is safer than missing one.

use crate::packages::entries;
use crate::settings::languages::{Language, Languages};
use crate::support::files;
use itertools::Itertools;
use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The options of C compilers that add a folder of headers.
pub const FOLDER_OPTIONS: [&str; 4] = ["-I", "-iquote", "-isystem", "-idirafter"];
/// The environment variables that add folders in which headers or modules are looked for.
pub const FOLDER_VARIABLES: [&str; 4] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "PYTHONPATH"];
/// The stems of `__init__.py` and `mod.rs`. These files are loaded whenever their folder is
/// imported, so no source has to name them.
const IMPLIED_MODULES: [&str; 2] = ["__init__", "mod"];
/// If an imported folder has at most this many entries, all its modules count as mentioned, because
/// it may load them without naming them.
const LARGEST_WHOLE_FOLDER: usize = 200;
/// A file that is larger than this and in no known language is taken for data, and is not searched
/// for the names of other files.
const LARGEST_SEARCHED_BYTES: u64 = 1 << 20;

/// Returns the `sources` of one program, and every path that a compiler or an interpreter may read
/// because of them. That includes paths where there is no file yet, since a file put there would be
/// read.
pub fn mentioned_by(sources: &[PathBuf], root: &Path, languages: &Languages) -> BTreeSet<PathBuf> {
    let Some(first) = sources.first() else { return BTreeSet::new() };
    let language = sources.iter().find_map(|source| languages.of(source));
    let mut search = Search {
        languages,
        language,
        folders: Vec::new(),
        found: BTreeSet::new(),
        unread: Vec::new(),
        opened: HashSet::new(),
        words: IMPLIED_MODULES.map(String::from).into(),
        imported: HashSet::new(),
        unmentioned: Vec::new(),
    };
    if let Some(language) = language {
        search.add_search_paths(language, first.parent().unwrap_or(root), root);
    }
    sources.iter().for_each(|source| search.add(source.clone()));
    while let Some(file) = search.unread.pop() {
        search.read(&file);
    }
    search.found
}

struct Search<'a> {
    languages: &'a Languages,
    language: Option<&'a Language>,
    /// The folders in which a mentioned name is looked for, besides the folder of the file that
    /// mentions it.
    folders: Vec<PathBuf>,
    found: BTreeSet<PathBuf>,
    unread: Vec<PathBuf>,
    /// The files that have been read and the folders that have been listed. Symbolic links are
    /// resolved in these paths, so that a cycle of links cannot make the search endless.
    opened: HashSet<PathBuf>,
    /// Every word in the sources that have been read so far. Any of the words may be a module's
    /// name.
    words: HashSet<String>,
    /// The words that appear on lines that import something.
    imported: HashSet<String>,
    /// The files and subfolders of the listed folders whose names are not among `words` so far.
    unmentioned: Vec<PathBuf>,
}

impl Search<'_> {
    /// Adds the search folders and the files that the language's commands name, as in `-Ilib`, and
    /// the search folders that environment variables name.
    fn add_search_paths(&mut self, language: &Language, folder: &Path, root: &Path) {
        let values = |name: &str| match name {
            "folder" => vec![folder.into()],
            "root" => vec![root.into()],
            _ => Vec::<OsString>::new(),
        };
        let commands = [&language.compile, &language.flags, &language.checked, &language.run];
        let words = commands.iter().flat_map(|command| command.fill(&values)).collect_vec();
        for (index, word) in words.iter().enumerate() {
            let text = word.to_string_lossy();
            match FOLDER_OPTIONS.iter().find_map(|option| text.strip_prefix(option)) {
                Some("") => self.folders.extend(words.get(index + 1).map(|next| root.join(next))),
                Some(joined) => self.folders.push(root.join(joined)),
                None if root.join(word).is_file() => self.add(root.join(word)),
                None => {}
            }
        }
        for list in FOLDER_VARIABLES.iter().filter_map(std::env::var_os) {
            self.folders.extend(std::env::split_paths(&list).map(|path| root.join(path)));
        }
        if language.name == "rust" {
            // For Rust, search only the package's folder. Paths are often built from
            // `CARGO_MANIFEST_DIR`, which is that folder, and a build script runs there too.
            let package = folder.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
            self.folders = Vec::from_iter(package.map(PathBuf::from));
        }
    }

    fn add(&mut self, path: PathBuf) {
        let is_new = self.found.insert(path.clone());
        if !is_new {
            return;
        }
        let Ok(file) = path.metadata() else { return };
        let is_searchable = file.is_file()
            && (file.len() <= LARGEST_SEARCHED_BYTES || self.languages.of(&path).is_some());
        if is_searchable && self.mark_visited(&path) {
            self.unread.push(path);
        }
    }

    /// Records that a file or a folder has been opened. Returns false if it was opened before, or
    /// does not exist.
    fn mark_visited(&mut self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|real| self.opened.insert(real))
    }

    fn is_source(&self, file: &Path) -> bool {
        self.languages.of(file).zip(self.language).is_some_and(|(a, b)| a.name == b.name)
    }

    fn read(&mut self, file: &Path) {
        let bytes = files::read_bytes(file).unwrap_or_default();
        if bytes.contains(&0) {
            return;
        }
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{FEFF}');
        let own_folder = file.parent().map(PathBuf::from);
        let folders = own_folder.into_iter().chain(self.folders.clone()).unique().collect_vec();
        if text.lines().any(is_include) {
            for (name, folder) in header_names(text).unique().cartesian_product(&folders) {
                let header = folder.join(name);
                if !header.is_dir() {
                    self.found.insert(header.with_added_extension("gch"));
                    self.add(header);
                }
            }
        } else if self.is_source(file) {
            self.add_named(quoted(text), &folders);
            self.add_modules(file, text, &folders);
        } else if text.starts_with("#!") || file.extension().is_some_and(|e| e == "sh") {
            self.add_named(quoted(text).chain(text.split_whitespace()), &folders);
        }
    }

    /// Adds each of `names` that is the path of a file, relative to one of `folders`. A name with
    /// `../` in it is added even if the file does not exist.
    fn add_named<'a>(&mut self, names: impl Iterator<Item = &'a str>, folders: &[PathBuf]) {
        let is_interpreted = self.language.is_some_and(Language::is_interpreted);
        let names =
            names.filter(|name| name.contains(char::is_alphanumeric) || name.contains(".."));
        // A name that starts with a slash may be the second half of a path, as in
        // `folder + "/a.txt"`, so try it without the slash too.
        let names = names.flat_map(|name| [name, name.trim_start_matches('/')]).unique();
        for (name, folder) in names.cartesian_product(folders) {
            let path = folder.join(name);
            match path.metadata() {
                // Skip an absolute path to a file that is not a source. It may be a log that the
                // program writes, and under `--watch` each run would then trigger the next.
                Ok(found)
                    if found.is_file()
                        && Path::new(name).is_absolute()
                        && !self.is_source(&path) => {}
                Ok(found) if found.is_file() => self.add(path),
                // An interpreted program may import modules from a folder that it names, as in
                // `sys.path.append("../lib")`.
                Ok(found) if found.is_dir() && is_interpreted => self.list(&path),
                Err(_) if name.contains("../") => self.add(path),
                _ => {}
            }
        }
    }

    /// Adds the modules that `file`, whose contents are `text`, may import. A source counts if its
    /// name appears as a word in the text, and it lies in one of `folders` or in a subfolder whose
    /// name appears too.
    fn add_modules(&mut self, file: &Path, text: &str, folders: &[PathBuf]) {
        // The file's own stem counts as a word too, because Rust keeps the submodules of `a.rs` in
        // the folder `a`.
        self.words.extend(words(text).chain(stem(file)).unique().map(String::from));
        let imports = text.lines().filter(|line| line.contains("import") || line.contains("mod "));
        for word in imports.flat_map(words) {
            if self.imported.insert(word.into()) {
                let name = Path::new(word).with_extension(file.extension().unwrap_or_default());
                self.add(file.with_file_name(name));
            }
        }
        folders.iter().for_each(|folder| self.list(folder));
        loop {
            let is_mentioned =
                |path: &mut PathBuf| stem(path).is_some_and(|s| self.words.contains(s));
            let mentioned = self.unmentioned.extract_if(.., is_mentioned).collect_vec();
            if mentioned.is_empty() {
                return;
            }
            for path in mentioned {
                if path.is_dir() {
                    self.list(&path);
                } else if self.is_source(&path) {
                    self.add(path);
                }
            }
        }
    }

    fn list(&mut self, folder: &Path) {
        if !self.mark_visited(folder) {
            return;
        }
        let inside = entries(folder);
        let is_imported = stem(folder).is_some_and(|name| self.imported.contains(name));
        if is_imported && inside.len() <= LARGEST_WHOLE_FOLDER {
            self.words.extend(inside.iter().filter_map(|path| stem(path)).map(String::from));
        }
        self.unmentioned.extend(inside);
    }
}

/// If `line` is a directive for C's preprocessor, returns the text after its `#`.
fn directive(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('#').map(str::trim_start)
}

fn is_include(line: &str) -> bool {
    let rest = directive(line).and_then(|rest| rest.strip_prefix("include"));
    rest.is_some_and(|rest| rest.trim_start().starts_with(['"', '<']))
}

/// The names of the headers that C or C++ code mentions. Besides `#include` lines, this covers
/// lines such as `#define HEADER "a.h"` and `#if __has_include(<a.h>)`.
fn header_names(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(directive).flat_map(|line| {
        let enclosed = line.split(['"', '<', '>']).skip(1).step_by(2);
        enclosed.filter(|name| line.contains("include") || name.contains('.'))
    })
}

/// Every piece of text between two neighbouring quote marks on one line. That includes the text
/// between one string and the next, so that a stray apostrophe cannot cause a real string to be
/// missed.
fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| {
        let pieces = line.split(['"', '\'']).skip(1);
        pieces.tuple_windows().map(|(enclosed, _)| enclosed)
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let all = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    all.filter(|word| word.starts_with(|c: char| !c.is_numeric()))
}

fn stem(path: &Path) -> Option<&str> {
    path.file_stem()?.to_str()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Writes `files`, given as paths and contents. Returns the paths of the files that the first
    /// file mentions, directly or not.
    fn reached(files: &[(&str, &str)]) -> String {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files {
            files::write_whole(&root.path().join(path), text.as_bytes()).unwrap();
        }
        let found =
            mentioned_by(&[root.path().join(files[0].0)], root.path(), &Languages::default());
        let is_found =
            |path: &&str| found.iter().any(|f| files::normalize(f) == root.path().join(path));
        files[1..].iter().map(|(path, _)| *path).filter(is_found).join(" ")
    }

    #[test]
    fn headers_are_followed_through_every_search_folder_and_round_a_cycle() {
        let files = [
            ("c/p/a.cpp", "\u{FEFF} # include <x.h>\n#define Y \"y.h\"\nchar *s = \"in.txt\";"),
            ("x.h", "#include \"lib/../lib/z.h\""),
            ("c/y.h.gch", ""),
            ("lib/z.h", "#include \"../x.h\""),
            ("c/p/in.txt", ""),
        ];
        assert_eq!(reached(&files), "x.h c/y.h.gch lib/z.h");
    }

    #[test]
    fn modules_are_found_by_name_and_only_an_imported_folder_counts_whole() {
        let files = [
            ("p/a.py", "sys.path.append('../lib')\nimport far, plugins, deep.er.one\ndata = 1"),
            ("lib/far.py", "import near"),
            ("lib/other.py", ""),
            ("p/near.py", ""),
            ("p/plugins/unnamed.py", ""),
            ("p/deep/er/one.py", ""),
            ("p/data/1.py", ""),
            ("p/data/script.py", ""),
        ];
        assert_eq!(reached(&files), "lib/far.py p/near.py p/plugins/unnamed.py p/deep/er/one.py");
    }
}
