//! Setting executables aside, so that a run keeps using the same programs even if the user rebuilds
//! them during the run.

use crate::workspace::Workspace;
use anyhow::Result;
use gridwalk_exec::Scratch;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Makes a temporary folder for executables, inside the build folder if possible. Hard links to
/// Cargo's executables can be made there, and programs are allowed to run from there, which the
/// system's temporary folder may forbid.
pub fn scratch_for_programs(workspace: &Workspace) -> Result<Scratch> {
    let parent = workspace.target.join("gridwalk");
    if fs::create_dir_all(&parent).is_ok()
        && let Ok(scratch) = Scratch::inside(&parent)
    {
        return Ok(scratch);
    }
    Scratch::new()
}

/// A temporary folder that holds one run's own copies of its executables.
pub struct ProgramStore {
    scratch: Scratch,
    count: AtomicUsize,
}

impl ProgramStore {
    pub fn new(workspace: &Workspace) -> Result<Self> {
        Ok(Self { scratch: scratch_for_programs(workspace)?, count: 0.into() })
    }

    /// Sets an executable aside as a hard link, or else as a copy. A link is enough for Cargo's
    /// executables, because a rebuild replaces the file and never writes into it.
    pub fn link(&self, executable: &Path) -> PathBuf {
        self.keep(executable, |kept| {
            fs::hard_link(executable, kept).or_else(|_| fs::copy(executable, kept).map(drop))
        })
    }

    pub fn copy(&self, executable: &Path) -> PathBuf {
        self.keep(executable, |kept| fs::copy(executable, kept).map(drop))
    }

    /// Makes a new empty folder, for the files of one program.
    pub fn new_folder(&self) -> std::io::Result<PathBuf> {
        let folder = self.scratch.path().join(self.count.fetch_add(1, Relaxed).to_string());
        fs::create_dir(&folder)?;
        Ok(folder)
    }

    /// Has `put` place the executable in a new folder, and returns the new path. The file keeps its
    /// name, since a program can see its own name. If anything fails, the original path is
    /// returned, and the program runs from there.
    fn keep(&self, executable: &Path, put: impl Fn(&Path) -> std::io::Result<()>) -> PathBuf {
        let name = executable.file_name().unwrap_or_default();
        let Ok(folder) = self.new_folder() else { return executable.into() };
        let kept = folder.join(name);
        if put(&kept).is_ok() { kept } else { executable.into() }
    }
}
