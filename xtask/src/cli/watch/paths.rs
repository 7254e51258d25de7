//! Asking the system for changes to files, and picking out those that matter.

use super::{Event, locked};
use crate::support::files;
use crate::support::text::short_path;
use crate::workspace::links::places_along;
use anyhow::{Context, Result};
use notify::event::ModifyKind;
use notify::{
    Config, ErrorKind, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher,
};
use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

/// The extensions of editors' backups, of notes, and of reports, whose writing must start no round.
const NOT_INPUTS: &str = "bak html json kate-swp log md orig pdf png svg swp swx tmp xml";
/// These are inputs, though they are named like notes and reports.
const DESCRIPTIONS: [&str; 2] = ["format.txt", "problem.xml"];

pub struct WatchedPaths {
    watcher: RecommendedWatcher,
    sender: Sender<Event>,
    /// The watcher's thread reads it.
    wanted: Arc<Mutex<Wanted>>,
    /// The folders that have ever been watched with all that is in them.
    trees: BTreeSet<PathBuf>,
    /// The paths and folders that this round has dealt with. The next must do so again, since a
    /// link or a folder may have been replaced.
    reported: HashSet<PathBuf>,
    watched: HashSet<PathBuf>,
}

/// Files and folders, with their links resolved.
#[derive(Default)]
struct Wanted {
    named: BTreeSet<PathBuf>,
    /// What any round's builds have read or looked for. A build that fails may not get to all of it.
    read: BTreeSet<PathBuf>,
    is_working: bool,
}

impl WatchedPaths {
    pub fn new(sender: Sender<Event>) -> Result<Self> {
        let wanted = Arc::new(Mutex::new(Wanted::default()));
        let (shared, events) = (Arc::clone(&wanted), sender.clone());
        let on_change = move |change: notify::Result<notify::Event>| match change {
            Ok(change) if !change.need_rescan() => {
                let wanted = locked(&shared);
                let paths = change.paths.into_iter().filter(|path| wanted.has(path, change.kind));
                paths.for_each(|path| drop(events.send(Event::Saved(path))));
            }
            _ => drop(events.send(Event::Again)),
        };
        // Reading a file, as the compiler does, is no change.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        // What is behind a link is watched at its own place, and the system gives a folder one name.
        let config = config.with_follow_symlinks(false);
        let watcher = RecommendedWatcher::new(on_change, config).context("cannot watch files")?;
        let (trees, reported, watched) = Default::default();
        Ok(Self { watcher, sender, wanted, trees, reported, watched })
    }

    pub fn begin_round(&mut self) {
        (self.reported, self.watched) = Default::default();
        locked(&self.wanted).is_working = true;
    }

    pub fn end_round(&mut self) {
        locked(&self.wanted).is_working = false;
    }

    pub fn replace(&mut self, paths: &[PathBuf]) -> Result<()> {
        let places: BTreeSet<_> = paths.iter().flat_map(|path| places_along(path)).collect();
        locked(&self.wanted).named.clone_from(&places);
        self.watch(&places, |place| place.parent().filter(|parent| parent.is_dir()))
    }

    /// Adds what a build has read. If any of it was saved unwatched since the round `started`, the
    /// round is stale.
    pub fn add_read(&mut self, mut paths: Vec<PathBuf>, started: SystemTime) -> Result<()> {
        paths.retain(|path| self.reported.insert(path.clone()));
        let places: BTreeSet<_> = paths.iter().flat_map(|path| places_along(path)).collect();
        let new: Vec<_> = {
            let mut wanted = locked(&self.wanted);
            places.iter().filter(|&place| wanted.read.insert(place.clone())).collect()
        };
        // A header may yet be put in a folder that is not there either.
        let watched = self.watch(&places, |place| place.ancestors().skip(1).find(|a| a.is_dir()));
        if new.iter().any(|file| file.is_file() && files::last_change(file) >= Some(started)) {
            let _ = self.sender.send(Event::Again);
        }
        watched
    }

    fn watch(
        &mut self,
        places: &BTreeSet<PathBuf>,
        around: fn(&Path) -> Option<&Path>,
    ) -> Result<()> {
        let is_folder = |path: &&PathBuf| path.symlink_metadata().is_ok_and(|found| found.is_dir());
        let folders: BTreeSet<_> = places.iter().filter(is_folder).cloned().collect();
        self.trees.extend(folders.iter().cloned());
        let is_covered =
            |path: &Path, by: &BTreeSet<PathBuf>| path.ancestors().any(|a| by.contains(a));
        for folder in &folders {
            if folder.parent().is_none_or(|parent| !is_covered(parent, &folders)) {
                self.add(folder, RecursiveMode::Recursive)?;
            }
        }
        // Many editors save by putting a new file in the old one's place, which only its folder sees.
        for folder in places.iter().filter_map(|place| around(place)) {
            if !is_covered(folder, &self.trees) && self.watched.insert(folder.into()) {
                self.add(folder, RecursiveMode::NonRecursive)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, folder: &Path, mode: RecursiveMode) -> Result<()> {
        match self.watcher.watch(folder, mode) {
            // It has just been removed, which starts another round.
            Err(error) if matches!(error.kind, ErrorKind::PathNotFound) => Ok(()),
            // A header may be looked for in a folder that is somebody else's.
            Err(notify::Error { kind: ErrorKind::Io(error), .. })
                if error.kind() == io::ErrorKind::PermissionDenied
                    && mode == RecursiveMode::NonRecursive =>
            {
                Ok(())
            }
            result => result.with_context(|| format!("cannot watch {}", short_path(folder))),
        }
    }
}

impl Wanted {
    fn has(&self, path: &Path, change: EventKind) -> bool {
        // The round's own Cargo may write it, and must not be ended for that.
        if self.is_working && path.ends_with("Cargo.lock") {
            return false;
        }
        let comes_or_goes = change.is_create()
            || change.is_remove()
            || matches!(change, EventKind::Modify(ModifyKind::Name(_)));
        let holds_a_read_file =
            || self.read.range(path.to_owned()..).next().is_some_and(|next| next.starts_with(path));
        matters(path, &self.named)
            || matters(path, &self.read)
            || comes_or_goes && holds_a_read_file()
    }
}

fn matters(path: &Path, wanted: &BTreeSet<PathBuf>) -> bool {
    let inner = path.ancestors().find(|a| wanted.contains(*a)).map(|top| path.strip_prefix(top));
    let Some(Ok(inner)) = inner else { return false };
    let is_aside = |part: &str| {
        part.starts_with(['.', '#'])
            || part.ends_with('~')
            || part.contains("___jb_")
            || ["target", "__pycache__", "4913"].contains(&part) // Vim tries a folder with `4913`.
    };
    if inner.as_os_str().is_empty() {
        return true;
    }
    if inner.iter().any(|part| is_aside(&part.to_string_lossy())) {
        return false;
    }
    match path.extension().and_then(|extension| extension.to_str()) {
        _ if DESCRIPTIONS.iter().any(|name| path.ends_with(name)) => true,
        // Beside a manifest, these are notes or someone's output, unless a source names them.
        None | Some("txt") => path.is_dir() || !path.with_file_name("Cargo.toml").exists(),
        Some(extension) => !NOT_INPUTS.split(' ').any(|known| known == extension),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sources_and_cases_matter_and_backups_and_reports_do_not() {
        let root = tempfile::tempdir().unwrap();
        let at = |path: &str| root.path().join(path);
        std::fs::create_dir(at("p")).unwrap();
        std::fs::write(at("p/Cargo.toml"), "").unwrap();
        let wanted = ["p", "p/table.txt", ".cargo/config.toml"].map(at).into();
        let inputs = "p p/Cargo.toml p/src/main.rs p/cases/01 p/cases/in/1.txt p/gen.cpp \
                      p/table.txt p/pack/problem.xml .cargo/config.toml";
        for path in inputs.split(' ') {
            assert!(matters(&at(path), &wanted), "{path}");
        }
        let others = "q/src/main.rs p/src/.main.rs.swp p/src/main.rs~ p/src/#main.rs# p/src/4913 \
                      p/src/main.rs___jb_tmp___ p/README.md p/report.json p/log p/out.txt \
                      p/target/a.rs";
        for path in others.split(' ') {
            assert!(!matters(&at(path), &wanted), "{path}");
        }
    }
}
