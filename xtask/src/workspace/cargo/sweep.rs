//! Removing the builds of problems that have not been used for two weeks, so that the build folder
//! stops growing.
//!
//! Only programs that the runner built and rustc's incremental caches are removed, and libraries
//! stay. Errors are ignored here: at worst a file is left behind, or has to be built again.

use crate::support::files;
use crate::support::fingerprint::digest;
use crate::workspace::{MIRRORS, Workspace};
use itertools::Itertools;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

const KEPT_FOR: Duration = Duration::from_secs(14 * 86_400);
/// How many of rustc's incremental caches are kept. There is one for each program that is built
/// incrementally, and each takes some megabytes.
const MOST_INCREMENTAL: usize = 32;
/// A subfolder of the build folder. It holds a generated package for each problem whose bundle was
/// given to Cargo.
pub const BUNDLES: &str = "bundles";
/// The start of the name of each generated package in the folder `BUNDLES`.
pub const BUNDLE_PREFIX: &str = "gridwalk-bundle-";

/// Records that a program that Cargo built has just been used. The record is a small file with the
/// program's path, and the file's modification time is the time of the last use.
pub fn note_use(workspace: &Workspace, profile: &str, executable: &Path) {
    let notes = notes_folder(workspace, profile);
    if let (Ok(()), Some(path)) = (fs::create_dir_all(&notes), executable.to_str()) {
        let _ = fs::write(notes.join(digest(executable)), path);
    }
}

/// Removes the programs, mirrors and bundle packages that have not been used for `KEPT_FOR`. The
/// caller must make sure that no other run is building with this profile.
pub fn remove_unused(workspace: &Workspace, profile: &str) {
    let mut programs = Vec::new();
    for note in unused_in(&notes_folder(workspace, profile)) {
        // Remove a program only if it is in this build folder. The folder may have been copied from
        // another workspace, and its notes then name that workspace's programs.
        let program = fs::read_to_string(&note).map(PathBuf::from);
        programs.extend(program.ok().filter(|path| path.starts_with(&workspace.target)));
        let _ = fs::remove_file(note);
    }
    for (folder, programs) in programs.iter().into_group_map_by(|path| profile_folder(path)) {
        remove_programs(folder, &programs);
    }
    for program in &programs {
        let _ = fs::remove_file(crate::workspace::cargo::freshness::fingerprints_file(
            workspace, program,
        ));
    }
    // Remove only the packages that the runner generated. A user may well keep their own
    // submissions in a folder named `bundles`.
    let is_package = |folder: &PathBuf| {
        folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(BUNDLE_PREFIX))
    };
    let bundles = unused_in(&workspace.target.join(BUNDLES)).filter(is_package);
    for folder in unused_in(&workspace.root.join(MIRRORS)).chain(bundles) {
        let _ = fs::remove_dir_all(folder);
    }
}

/// Removes all but the newest `MOST_INCREMENTAL` of rustc's incremental caches, in the profile's
/// folder that holds `program`.
pub fn limit_incremental_caches(program: &Path) {
    let kept = entries(&profile_folder(program).join("incremental"));
    let dated = kept.filter_map(|folder| Some((files::last_change(&folder)?, folder)));
    for (_, old) in dated.sorted().rev().skip(MOST_INCREMENTAL) {
        let _ = fs::remove_dir_all(old);
    }
}

fn notes_folder(workspace: &Workspace, profile: &str) -> PathBuf {
    workspace.target.join("gridwalk/used").join(profile)
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn unused_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let age = |path: &Path| path.symlink_metadata().ok()?.modified().ok()?.elapsed().ok();
    entries(folder).filter(move |path| age(path) > Some(KEPT_FOR))
}

fn profile_folder(program: &Path) -> &Path {
    program.ancestors().skip(1).find(|folder| !folder.ends_with("examples")).unwrap_or(program)
}

/// Removes `programs` from a profile's `folder`, with their intermediate files. Cargo builds a
/// program `a-b` as `a_b-HASH`, and keeps its records of that build in `.fingerprint/PACKAGE-HASH`.
/// So the hashes are found by the programs' names, and then everything with one of those hashes is
/// removed.
fn remove_programs(folder: &Path, programs: &[&PathBuf]) {
    fn name_and_hash(path: &Path) -> Option<(&str, &str)> {
        let (name, hash) = path.file_name()?.to_str()?.split('.').next()?.rsplit_once('-')?;
        let is_hash = hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok();
        is_hash.then_some((name, hash))
    }
    let name = |program: &&PathBuf| Some(program.file_stem()?.to_str()?.replace('-', "_"));
    let names: HashSet<_> = programs.iter().filter_map(name).collect();
    let parts = ["deps", "examples", ".fingerprint"].map(|inner| folder.join(inner));
    let files = parts.iter().flat_map(|part| entries(part)).collect_vec();
    let builds = files.iter().filter_map(|path| name_and_hash(path));
    let hashes: HashSet<_> =
        builds.filter(|(name, _)| names.contains(*name)).map(|(_, hash)| hash).collect();
    for path in &files {
        if name_and_hash(path).is_some_and(|(_, hash)| hashes.contains(hash)) {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
        }
    }
    for kept in entries(&folder.join("incremental")) {
        let name = kept.file_name().and_then(|name| name.to_str()?.rsplit_once('-'));
        if name.is_some_and(|(name, _)| names.contains(name)) {
            let _ = fs::remove_dir_all(kept);
        }
    }
    for program in programs {
        let _ = fs::remove_file(program);
        let _ = fs::remove_file(program.with_extension("d"));
    }
}
