//! Moving a new problem's finished folder into the workspace, in a way that can be undone.

use crate::support::files;
use crate::support::text::short_path;
use crate::workspace::manifest::{member_pattern, subfolders};
use crate::workspace::{CRATES, WorkspaceManifest};
use anyhow::{Context, Result};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

/// A problem that has just been added to the workspace. Dropping this value undoes the addition,
/// unless `keep` has been called.
#[derive(Default)]
pub struct NewMember {
    /// The path of the root manifest, and its contents from before the problem was added to
    /// `members`.
    manifest: Option<(PathBuf, Vec<u8>)>,
    /// The problem's folder, and the staging folder that it was moved from.
    folder: Option<(PathBuf, PathBuf)>,
    /// The parent folders that had to be created for the problem, innermost first.
    parents: Vec<PathBuf>,
}

impl NewMember {
    /// Moves the folder `staged` to `inner`, which is relative to the workspace's root, and adds
    /// the problem to `members` if necessary.
    pub fn add(workspace: &WorkspaceManifest, staged: &Path, inner: &Path) -> Result<Self> {
        let (folder, entry) = (workspace.root.join(inner), missing_entry(workspace, inner));
        let mut member = Self::default();
        let parents = folder.ancestors().skip(1).take_while(|parent| !parent.exists());
        member.parents = parents.map(PathBuf::from).collect();
        let move_into_place = || {
            fs::create_dir_all(folder.parent().unwrap_or(&folder))?;
            // The rename fails, and overwrites nothing, if something else has taken the folder's
            // name in the meantime.
            fs::rename(staged, &folder)
        };
        move_into_place().with_context(|| format!("cannot make {}", short_path(&folder)))?;
        member.folder = Some((folder, staged.into()));
        keep_crates_matched(workspace)?;
        if let Some(entry) = entry {
            member.manifest = Some((workspace.path(), files::read_bytes(&workspace.path())?));
            workspace.write_with_member(&entry)?;
        }
        Ok(member)
    }

    pub fn keep(mut self) {
        self.manifest = None;
        self.folder = None;
        self.parents.clear();
    }
}

impl Drop for NewMember {
    fn drop(&mut self) {
        if let Some((path, earlier)) = &self.manifest {
            let _ = files::write_whole(path, &earlier[..]);
        }
        if let Some((folder, staged)) = &self.folder {
            // Move the folder away in one step if possible, since Cargo would not load a workspace
            // with a half-deleted member.
            let _ = fs::rename(folder, staged).or_else(|_| fs::remove_dir_all(folder));
        }
        for parent in &self.parents {
            let _ = fs::remove_dir(parent);
        }
    }
}

/// The entry that `members` needs for the new problem, if it needs one. The first problem under
/// `crates` or `contests` gets a pattern such as `crates/*`. A later one gets its own path, because
/// a pattern would also bring in crates that the user has chosen to leave out.
fn missing_entry(workspace: &WorkspaceManifest, inner: &Path) -> Option<String> {
    let pattern = member_pattern(inner);
    let top = inner.iter().next()?;
    let is_first = || workspace.problem_folders().iter().all(|other| !other.starts_with(top));
    let literal = inner.iter().map(|part| part.display()).join("/");
    let is_listed = workspace.has_member(pattern) || workspace.has_member(&literal);
    if is_listed {
        return None;
    }
    Some(if is_first() { pattern.into() } else { literal })
}

/// Creates `crates/.gitkeep` if the pattern `crates/*` in `members` would otherwise match nothing,
/// as when all problems are in contests. Cargo refuses a pattern that matches nothing.
fn keep_crates_matched(workspace: &WorkspaceManifest) -> Result<()> {
    let (crates, pattern) = (workspace.root.join(CRATES), member_pattern(Path::new(CRATES)));
    if workspace.has_member(pattern) && subfolders(&crates).is_empty() {
        fs::create_dir_all(&crates)?;
        fs::File::options().create(true).append(true).open(crates.join(".gitkeep"))?;
    }
    Ok(())
}
