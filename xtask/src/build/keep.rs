//! Keeping executables as they were when the run began, though the user rebuilds them during it.

use crate::workspace::Workspace;
use anyhow::Result;
use gridwalk_exec::Scratch;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// In the build folder if it can be, since links can be made there and programs may run from there.
pub fn scratch_for_programs(workspace: &Workspace) -> Result<Scratch> {
    let parent = workspace.target.join("gridwalk");
    let scratch = fs::create_dir_all(&parent).ok().and_then(|()| Scratch::inside(&parent).ok());
    scratch.map_or_else(Scratch::new, Ok)
}

pub struct Keeper {
    scratch: Scratch,
    count: AtomicUsize,
}

impl Keeper {
    pub fn new(workspace: &Workspace) -> Result<Self> {
        Ok(Self { scratch: scratch_for_programs(workspace)?, count: 0.into() })
    }

    /// For Cargo's executables, which a rebuild replaces and never writes over.
    pub fn link(&self, executable: &Path) -> PathBuf {
        self.keep(executable, |kept| {
            fs::hard_link(executable, kept).or_else(|_| fs::copy(executable, kept).map(drop))
        })
    }

    pub fn copy(&self, executable: &Path) -> PathBuf {
        self.keep(executable, |kept| fs::copy(executable, kept).map(drop))
    }

    /// An empty one, for one program.
    pub fn new_folder(&self) -> std::io::Result<PathBuf> {
        let folder = self.scratch.path().join(self.count.fetch_add(1, Relaxed).to_string());
        fs::create_dir(&folder).map(|()| folder)
    }

    /// The file keeps its name, which a program can see. If it cannot be kept, it runs where it is.
    fn keep(&self, executable: &Path, put: impl Fn(&Path) -> std::io::Result<()>) -> PathBuf {
        let name = executable.file_name().unwrap_or_default();
        let kept = self.new_folder().map(|folder| folder.join(name));
        kept.and_then(|kept| put(&kept).map(|()| kept)).unwrap_or(executable.into())
    }
}
