//! Symbolic links: what a path means changes with each link on its way, and with the file at its end.

use std::path::{Component, Path, PathBuf};

/// Where Linux takes a chain of links for a cycle.
const MOST_LINKS: usize = 40;

/// Each link that an absolute `path` passes, and last the place where it ends, which need not exist.
/// None of these has a link among its folders.
pub fn places_along(path: &Path) -> Vec<PathBuf> {
    let mut places = Vec::new();
    let end = follow(PathBuf::new(), path, &mut places);
    places.push(end);
    places
}

fn follow(mut place: PathBuf, path: &Path, links: &mut Vec<PathBuf>) -> PathBuf {
    for component in path.components() {
        match component {
            Component::ParentDir => drop(place.pop()),
            Component::CurDir => {}
            other => place.push(other),
        }
        if let Some(target) = place.read_link().ok().filter(|_| links.len() < MOST_LINKS) {
            links.push(place.clone());
            place.pop();
            place = follow(place, &target, links);
        }
    }
    place
}

/// A file or a folder, and the links in it at any depth.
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
