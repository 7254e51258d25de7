//! Following symbolic links. What a path refers to changes if the final file changes, and also if
//! any link on the way to that file changes.

use std::path::{Component, Path, PathBuf};

/// After this many links, Linux assumes that a chain of links is a cycle.
const MOST_LINKS: usize = 40;

/// Resolves an absolute `path`. Returns each symbolic link that it passes through, and last the
/// path that it finally leads to, which need not exist. In every returned path, the parent folders
/// are fully resolved.
pub fn places_along(path: &Path) -> Vec<PathBuf> {
    let mut places = Vec::new();
    let end = follow(PathBuf::new(), path, &mut places);
    places.push(end);
    places
}

fn follow(mut place: PathBuf, path: &Path, links: &mut Vec<PathBuf>) -> PathBuf {
    for component in path.components() {
        match component {
            Component::ParentDir => {
                place.pop();
            }
            Component::CurDir => {}
            other => place.push(other),
        }
        if links.len() < MOST_LINKS
            && let Ok(target) = place.read_link()
        {
            links.push(place.clone());
            place.pop();
            place = follow(place, &target, links);
        }
    }
    place
}

/// Returns `path`, and if it is a folder, also every symbolic link under it at any depth.
pub fn with_links(path: &Path) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(path).follow_links(true).min_depth(1).into_iter();
    let walk =
        walk.filter_entry(|entry| entry.file_name() != "target" && entry.file_name() != ".git");
    let links = walk.filter_map(|entry| match entry {
        Ok(entry) => entry.path_is_symlink().then(|| entry.into_path()),
        Err(error) => error.path().filter(|link| link.is_symlink()).map(PathBuf::from),
    });
    links.chain([path.into()]).collect()
}
