//! Saving the input of a failure under `target/failures`, where the user can find it.

use crate::support::{console, files};
use crate::workspace::{Problem, Workspace};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Read;
use std::path::PathBuf;

/// The runner's own prefixes for the names of cases, as in `largest/rising`. Their slash becomes a hyphen.
const GROUPS: [&str; 3] = ["generated", "largest", "case"];

pub fn folder(workspace: &Workspace, problem: &Problem) -> PathBuf {
    workspace.target.join("failures").join(&problem.name)
}

/// Saves a failing input, and returns its path. If the file cannot be written, this only prints a warning and
/// returns `None`, so that the failure itself is still reported.
pub fn keep_input(
    workspace: &Workspace,
    problem: &Problem,
    case: &str,
    input: impl Read,
) -> Option<PathBuf> {
    let path = folder(workspace, problem).join(file_stem(case) + ".in");
    if let Err(error) = files::write_whole(&path, input) {
        console::warn(format!("{error:#}"));
        return None;
    }
    Some(path)
}

/// Turns a case's name into a safe file name with no extension. Different cases get different file names, even on
/// a file system that ignores letter case.
pub fn file_stem(case: &str) -> String {
    for group in GROUPS {
        match case.strip_prefix(group).and_then(|rest| rest.split_at_checked(1)) {
            Some(("/", name)) => return format!("{group}-{}", safe_name(name)),
            // This name would otherwise get the file of a case in the group.
            Some(("-", _)) => return with_hash(case),
            _ => {}
        }
    }
    safe_name(case)
}

/// Returns the name itself if every file system can hold it, and otherwise a replacement that is unique to it.
pub fn safe_name(name: &str) -> String {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    if name.chars().all(is_plain) && name.len() <= 100 { name.into() } else { with_hash(name) }
}

fn with_hash(name: &str) -> String {
    let readable = name.chars().take(50).map(|c| if c.is_alphanumeric() { c } else { '-' });
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(name) as u32;
    format!("{}-{hash:08x}", String::from_iter(readable))
}

#[cfg(test)]
mod tests {
    use super::file_stem;
    use itertools::Itertools;

    #[test]
    fn names_that_look_alike_get_different_files() {
        let names = ["a_b", "a-b", "a.b", "A-b", "a/b", "../b"].map(|n| format!("generated/{n}"));
        let stems = names.map(|name| file_stem(&name).to_lowercase());
        assert!(stems.iter().all_unique() && !stems.concat().contains(['/', '.']), "{stems:?}");
        assert_eq!(stems[0], "generated-a_b");
    }

    #[test]
    fn a_slash_and_a_hyphen_give_different_files() {
        let names =
            ["a/b", "a-b", "a-b/c", "a/b-c", "largest/b", "largest-b", "case/a/b", "case/a-b"];
        let stems = names.map(file_stem);
        assert!(stems.iter().all_unique(), "{stems:?}");
        assert_eq!([&stems[1], &stems[4]], ["a-b", "largest-b"]);
    }
}
