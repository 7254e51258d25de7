//! Finding the libraries whose source code is analysed together with a solution's.

use super::{Packages, SHARED_IO, is_from_registry};
use cargo_metadata::{DependencyKind, Package};
use std::collections::HashMap;
use std::path::PathBuf;

/// The root source file of the package's own library, and of each library that it uses, keyed by
/// the crate's name in Rust code. shared-io and crates from a registry are left out.
pub fn libraries_of(package: &Package, packages: &Packages) -> HashMap<String, PathBuf> {
    let mut libraries = HashMap::new();
    add_libraries(package, packages, &mut libraries);
    libraries
}

fn add_libraries(package: &Package, packages: &Packages, libraries: &mut HashMap<String, PathBuf>) {
    let library_of =
        |package: &Package| package.targets.iter().find(|target| target.is_lib()).cloned();
    libraries
        .extend(library_of(package).map(|own| (own.name.replace('-', "_"), own.src_path.into())));
    for dependency in &package.dependencies {
        if dependency.kind == DependencyKind::Normal
            && dependency.name != SHARED_IO
            && !is_from_registry(dependency)
            && let Ok(Some(other)) = packages.find(package, dependency)
            && let Some(library) = library_of(&other)
        {
            let name = dependency.rename.as_ref().unwrap_or(&library.name).replace('-', "_");
            if libraries.insert(name, library.src_path.into()).is_none() {
                add_libraries(&other, packages, libraries);
            }
        }
    }
}
