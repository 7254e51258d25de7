//! Getting notifications of file changes from the operating system, and picking out the changes
//! that should start a new round of `--watch`.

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

/// The extensions of editors' backups, of notes and of reports. Writing such a file must not start
/// a new round.
const NOT_INPUTS: &str = "bak html json kate-swp log md orig pdf png svg swp swx tmp xml";
/// Files that do affect verdicts, although their extensions would otherwise mark them as notes or
/// reports.
const DESCRIPTIONS: [&str; 2] = ["format.txt", "problem.xml"];

pub struct WatchedPaths {
    watcher: RecommendedWatcher,
    sender: Sender<Event>,
    /// The paths whose changes matter. They are shared with the watcher's thread, which filters the
    /// events by them.
    wanted: Arc<Mutex<Wanted>>,
    /// The folders that have been watched recursively, in this round or an earlier one.
    trees: BTreeSet<PathBuf>,
    /// The paths that builds have reported in this round, and the single folders that it has
    /// started to watch. Both sets are cleared for each new round, because a link or a folder may
    /// have been replaced and then needs watching anew.
    reported: HashSet<PathBuf>,
    watched: HashSet<PathBuf>,
}

/// The files and folders whose changes start a new round. Symbolic links in their paths are
/// resolved.
#[derive(Default)]
struct Wanted {
    named: BTreeSet<PathBuf>,
    /// The files that builds have read or looked for, in all rounds so far. Earlier rounds' files
    /// are kept, because a build that fails may stop before it has read all its files.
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
        // Ask only for changes. Merely reading a file, as the compiler does, must not start a
        // round.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        // Do not follow symbolic links. A link's target is watched under its real path already, and
        // the operating system reports a folder's changes under only one path.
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

    /// Starts watching `paths`, which a build has read. If one of them was not watched before and
    /// has been saved since the round `started`, that save was missed, so a new round is triggered.
    pub fn add_read(&mut self, mut paths: Vec<PathBuf>, started: SystemTime) -> Result<()> {
        paths.retain(|path| self.reported.insert(path.clone()));
        let places: BTreeSet<_> = paths.iter().flat_map(|path| places_along(path)).collect();
        let new: Vec<_> = {
            let mut wanted = locked(&self.wanted);
            places.iter().filter(|&place| wanted.read.insert(place.clone())).collect()
        };
        // A build may have looked for a header in a folder that does not exist yet, so watch the
        // nearest folder above it that does exist.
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
        // Also watch the folder around each path. Many editors save by putting a new file in the
        // old file's place, and only a watch on the folder sees that.
        for folder in places.iter().filter_map(|place| around(place)) {
            if !is_covered(folder, &self.trees) && self.watched.insert(folder.into()) {
                self.add(folder, RecursiveMode::NonRecursive)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, folder: &Path, mode: RecursiveMode) -> Result<()> {
        match self.watcher.watch(folder, mode) {
            // The folder has just been removed. That is no error, since the removal itself starts
            // another round.
            Err(error) if matches!(error.kind, ErrorKind::PathNotFound) => Ok(()),
            // A compiler may look for headers in a folder that this user has no permission to read.
            // Such a folder is left unwatched.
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
        // Ignore `Cargo.lock` while a round is running. The round's own Cargo may write that file,
        // and this must not cancel the round.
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
    // Skip hidden files, build folders and editors' temporary files. Vim creates a file named
    // `4913` to test whether it can write to a folder.
    let is_aside = |part: &str| {
        part.starts_with(['.', '#'])
            || part.ends_with('~')
            || part.contains("___jb_")
            || ["target", "__pycache__", "4913"].contains(&part)
    };
    if inner.as_os_str().is_empty() {
        return true;
    }
    if inner.iter().any(|part| is_aside(&part.to_string_lossy())) {
        return false;
    }
    match path.extension().and_then(|extension| extension.to_str()) {
        _ if DESCRIPTIONS.iter().any(|name| path.ends_with(name)) => true,
        // Directly beside a `Cargo.toml`, a `.txt` file or a file with no extension is taken for a
        // note or for saved output. If a source names such a file, it is in `wanted` itself, and
        // was accepted above.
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
