//! Keeping `Cargo.lock` up to date.

use crate::support::build_tools::output_of;
use anyhow::Result;
use gridwalk_exec::CancelToken;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::process::Command;

/// The text that starts each package's entry. Cargo writes the lock file in one fixed layout, so
/// the file can be split at such markers without a TOML parser.
const ENTRY_START: &str = "\n[[package]]\n";
const DEPENDENCIES_START: &str = "dependencies = [\n";

/// Has Cargo add to the lock file whatever the members need, offline if possible. `cargo` makes the
/// `cargo update` command for the right workspace.
pub(super) fn update(cargo: impl Fn() -> Command, cancel: &CancelToken) -> Result<()> {
    let update = |more: &[&str]| output_of(cargo().arg("--workspace").args(more), cancel);
    update(&["--offline"]).or_else(|_| update(&[])).map(drop)
}

/// One `[[package]]` entry of a lock file.
struct Entry<'a> {
    name: &'a str,
    /// The lines with the package's name, version and source.
    head: &'a str,
    /// The package's list of dependencies, with one dependency on each line.
    dependencies: &'a str,
    text: &'a str,
}

impl Entry<'_> {
    /// The names of the package's dependencies, without versions. Cargo writes a version after a
    /// name only if several packages in the lock file have that name.
    fn dependency_names(&self) -> impl Iterator<Item = &str> {
        self.dependencies
            .lines()
            .filter_map(|line| line.strip_prefix(" \"")?.split(['"', ' ']).next())
    }
}

fn entries(lock: &str) -> impl Iterator<Item = Entry<'_>> {
    lock.split(ENTRY_START).skip(1).map(|text| {
        let (head, dependencies) = text.split_once(DEPENDENCIES_START).unwrap_or((text, ""));
        Entry { name: head.split('"').nth(1).unwrap_or(""), head, dependencies, text }
    })
}

/// The names of the packages that come from a registry or from git.
pub fn fetched_names(lock: &str) -> impl Iterator<Item = &str> {
    let before_sources = lock.match_indices("\nsource = ").map(|(at, _)| &lock[..at]);
    before_sources.filter_map(|text| text.rsplit_once("\nname = \"")?.1.split('"').next())
}

/// Merges a mirror's lock file, `part`, into the whole workspace's lock file, `whole`. The merge
/// only adds the entries of those `members` that `whole` lacks. Returns `None` if any other change
/// is needed, since only Cargo can work that out.
pub(super) fn with_new_crates(whole: &str, part: &str, members: &[&str]) -> Option<String> {
    let header = whole.split_once(ENTRY_START)?.0;
    let mut known: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for entry in entries(whole) {
        known.entry(entry.name).or_default().push(entry);
    }
    let is_unambiguous = |name: &str| known.get(name).is_some_and(|namesakes| namesakes.len() == 1);
    let mut new = Vec::new();
    for entry in entries(part) {
        let is_member = members.contains(&entry.name);
        // Whether the entry `old` in `whole` can stay as it is. A member must have the same
        // dependencies in both files. A library may have more in `whole`, because other crates may
        // turn on more of its features.
        let covers = |old: &Entry| match is_member {
            true => {
                let has_version = |used: Entry| {
                    let version = used.head.split('"').nth(3).unwrap_or("");
                    old.dependencies.contains(&format!("\"{} {version}", used.name))
                };
                let ambiguous = |used: &Entry| {
                    !is_unambiguous(used.name) && entry.dependency_names().contains(used.name)
                };
                old.dependency_names().eq(entry.dependency_names())
                    && entries(part).filter(ambiguous).all(has_version)
            }
            false => entry.dependency_names().all(|name| old.dependency_names().contains(name)),
        };
        match known.get(entry.name) {
            Some(olds) if olds.iter().any(|old| old.head == entry.head && covers(old)) => {}
            None if is_member && entry.dependency_names().all(is_unambiguous) => new.push(entry),
            _ => return None,
        }
    }
    if new.is_empty() {
        return Some(whole.into());
    }
    // Tables such as `[[patch.unused]]` follow the last entry and must stay last. Sorting the
    // entries could move them, so leave such a file to Cargo.
    if [whole, part].iter().any(|lock| lock.contains("\n[[patch") || lock.contains("\n[metadata")) {
        return None;
    }
    known.extend(new.into_iter().map(|entry| (entry.name, vec![entry])));
    let texts = known.values().flatten().map(|entry| entry.text);
    Some([header].into_iter().chain(texts).collect_vec().join(ENTRY_START))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Makes a lock file from a comma-separated list of entries. The entry `b 1: x` means the
    /// package `b`, in version 1, which depends on `x`.
    fn lock(entries: &str) -> String {
        let entry = |entry: &str| {
            let (head, uses) = entry.split_once(':').unwrap_or((entry, ""));
            let (name, version) = head.split_once(' ').unwrap();
            let uses = uses.split_whitespace().map(|name| format!(" \"{name}\",\n")).join("");
            let uses =
                if uses.is_empty() { uses } else { format!("{DEPENDENCIES_START}{uses}]\n") };
            format!("{ENTRY_START}name = \"{name}\"\nversion = \"{version}\"\n{uses}")
        };
        format!("version = 4\n{}", entries.split(", ").map(entry).join(""))
    }

    #[test]
    fn a_new_member_is_put_in_its_place_and_all_else_is_left_to_cargo() {
        let whole = "a 1: x, c 1: y, x 1: y, y 1, z 1, z 2";
        for (part, expected) in [
            ("a 1: x, x 1", Some(whole)),
            ("b 1: x, x 1: y, y 1", Some("a 1: x, b 1: x, c 1: y, x 1: y, y 1, z 1, z 2")),
            ("a 1", None),
            ("a 1: x y, x 1, y 1", None),
            ("a 1: x, x 2", None),
            ("a 1: x, x 1: z, z 1", None),
            ("b 1: w, w 1", None),
            ("b 1: z, z 2", None),
        ] {
            let merged = with_new_crates(&lock(whole), &lock(part), &["a", "b"]);
            assert_eq!(merged, expected.map(lock), "{part}");
        }
        let unused = lock("b 1") + "\n[[patch.unused]]\nname = \"q\"\n";
        assert_eq!(with_new_crates(&lock(whole), &unused, &["b"]), None);
        let on_z_1 = lock("a 1: z, z 1, z 2").replace(" \"z\",", " \"z 1\",");
        let merged = |part| with_new_crates(&on_z_1, &lock(part), &["a"]);
        assert_eq!([merged("a 1: z, z 1"), merged("a 1: z, z 2")], [Some(on_z_1.clone()), None]);
    }
}
