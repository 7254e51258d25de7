//! Moving a finished folder into the workspace, in a way that can be taken back.

use crate::support::files;
use crate::support::text::short_path;
use crate::workspace::manifest::{member_pattern, subfolders};
use crate::workspace::{CRATES, WorkspaceManifest};
use anyhow::{Context, Result};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

/// Dropping this takes the problem out again, unless it has been kept.
#[derive(Default)]
pub struct NewMember {
    /// The root manifest, and what it held before it was edited.
    manifest: Option<(PathBuf, Vec<u8>)>,
    /// The problem's folder, and where that was staged.
    folder: Option<(PathBuf, PathBuf)>,
    /// The folders above it that were made for it, innermost first.
    parents: Vec<PathBuf>,
}

impl NewMember {
    /// `inner` is the problem's folder, from the workspace's root.
    pub fn add(workspace: &WorkspaceManifest, staged: &Path, inner: &Path) -> Result<Self> {
        let (folder, entry) = (workspace.root.join(inner), missing_entry(workspace, inner));
        let mut member = Self::default();
        let parents = folder.ancestors().skip(1).take_while(|parent| !parent.exists());
        member.parents = parents.map(PathBuf::from).collect();
        let mut put = || {
            fs::create_dir_all(folder.parent().unwrap_or(&folder))?;
            // This fails, and overwrites nothing, if the name has been taken in the meantime.
            fs::rename(staged, &folder)
                .map(|()| member.folder = Some((folder.clone(), staged.into())))
        };
        put().with_context(|| format!("cannot make {}", short_path(&folder)))?;
        keep_crates_matched(workspace)?;
        if let Some(entry) = entry {
            member.manifest = Some((workspace.path(), files::read_bytes(&workspace.path())?));
            workspace.write_with_member(&entry)?;
        }
        Ok(member)
    }

    pub fn keep(mut self) {
        (self.manifest, self.folder, self.parents) = (None, None, Vec::new());
    }
}

impl Drop for NewMember {
    fn drop(&mut self) {
        if let Some((path, earlier)) = &self.manifest {
            let _ = files::write_whole(path, &earlier[..]);
        }
        if let Some((folder, staged)) = &self.folder {
            // In one step, since Cargo would not load a workspace with a half-deleted member.
            let _ = fs::rename(folder, staged).or_else(|_| fs::remove_dir_all(folder));
        }
        self.parents.iter().for_each(|parent| drop(fs::remove_dir(parent)));
    }
}

/// What `members` needs to gain. A pattern would also bring in crates that the user has left out.
fn missing_entry(workspace: &WorkspaceManifest, inner: &Path) -> Option<String> {
    let pattern = member_pattern(inner);
    let top = inner.iter().next()?;
    let is_first = || workspace.problem_folders().iter().all(|other| !other.starts_with(top));
    let literal = inner.iter().map(|part| part.display()).join("/");
    let is_listed = workspace.has_member(pattern) || workspace.has_member(&literal);
    (!is_listed).then(|| if is_first() { pattern.into() } else { literal })
}

/// Cargo refuses `crates/*` if it matches nothing, as when all problems are in contests.
fn keep_crates_matched(workspace: &WorkspaceManifest) -> Result<()> {
    let (crates, pattern) = (workspace.root.join(CRATES), member_pattern(Path::new(CRATES)));
    if workspace.has_member(pattern) && subfolders(&crates).is_empty() {
        fs::create_dir_all(&crates)?;
        fs::File::options().create(true).append(true).open(crates.join(".gitkeep"))?;
    }
    Ok(())
}
