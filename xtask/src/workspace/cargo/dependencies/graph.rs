//! The crates that a solution is made of. Their features are those that building this solution
//! alone would turn on, whatever other crates of the workspace ask for.

use super::packages::{Packages, is_from_registry};
use crate::support::text::one_line;
use crate::workspace::folder_of;
use anyhow::{Context, Result, bail};
use cargo_metadata::{Dependency, DependencyKind, Edition, Package, Target};
use gridwalk_bundler::{Availability, Crate, Layout};
use std::collections::BTreeSet;
use std::path::Path;

/// A solution and all the crates that it depends on. The three lists share their indices, and index
/// 0 is the solution.
#[derive(Clone, Default)]
pub struct CrateGraph {
    pub crates: Vec<Crate>,
    /// Each crate's package.
    pub packages: Vec<Package>,
    /// Each crate's optional dependencies that features have turned on.
    enabled_dependencies: Vec<BTreeSet<String>>,
}

/// What is needed to look up dependencies while the graph is being built.
struct Lookup<'a> {
    packages: &'a Packages<'a>,
    /// Whether the online judge provides the registry package of this name.
    is_offered: &'a dyn Fn(&str) -> bool,
}

impl CrateGraph {
    /// Builds the graph for the binary of `package` whose root source file is `root`.
    pub fn new(
        package: &Package,
        root: &Path,
        is_offered: &dyn Fn(&str) -> bool,
        packages: &Packages,
    ) -> Result<Self> {
        let lookup = &Lookup { packages, is_offered };
        let binary = package.targets.iter().find(|target| target.src_path == root);
        let mut graph = Self::default();
        graph.add(package, binary.context("it has no solution")?, false);
        if let Availability::Refused(why) = &graph.crates[0].availability {
            bail!("`{}` {why}", package.name);
        }
        graph.crates[0].features.insert("default".into());
        // Each pass can only add crates, dependencies and features. So repeating until a pass adds
        // nothing gives the same result as Cargo's own resolution.
        loop {
            let before = graph.size();
            (0..graph.crates.len()).try_for_each(|index| graph.extend(index, lookup))?;
            if graph.size() == before {
                return Ok(graph);
            }
        }
    }

    pub fn index_of(&self, package: &str) -> Option<usize> {
        (1..self.packages.len()).find(|&index| self.packages[index].name == package)
    }

    /// Finds the direct dependency of the user's own code through which the crate at `index` is
    /// used. That may be the crate at `index` itself.
    pub fn dependency_leading_to(&self, index: usize) -> usize {
        // Only earlier crates need to be searched, because a crate is added to the list after the
        // first crate that depends on it.
        let uses_it = |krate: &Crate| krate.dependencies.values().any(|&to| to == index);
        match self.crates[..index].iter().position(uses_it) {
            Some(user) if self.packages[user].source.is_some() => self.dependency_leading_to(user),
            _ => index,
        }
    }

    fn size(&self) -> usize {
        let of_crates = self.crates.iter().map(|c| 1 + c.features.len() + c.dependencies.len());
        of_crates.chain(self.enabled_dependencies.iter().map(BTreeSet::len)).sum()
    }

    fn add(&mut self, package: &Package, target: &Target, is_offered: bool) -> usize {
        if let Some(index) = self.crates.iter().position(|known| known.root == target.src_path) {
            return index;
        }
        let environment = [
            ("CARGO_MANIFEST_DIR", folder_of(package).to_string_lossy().into_owned()),
            ("CARGO_PKG_NAME", package.name.to_string()),
            ("CARGO_PKG_VERSION", package.version.to_string()),
        ];
        self.crates.push(Crate {
            name: target.name.replace('-', "_"),
            root: target.src_path.clone().into(),
            edition: year_of(target.edition),
            features: BTreeSet::new(),
            dependencies: Default::default(),
            environment: environment
                .into_iter()
                .map(|(name, value)| (name.into(), value))
                .collect(),
            availability: match is_offered {
                true => Availability::External,
                false => availability_of(package, target),
            },
            comment: credit_for(package),
            layout: Layout::Compact,
        });
        self.packages.push(package.clone());
        self.enabled_dependencies.push(BTreeSet::new());
        self.crates.len() - 1
    }

    /// Adds the direct dependencies of the crate at `index`, and turns on the features that this
    /// crate asks for.
    fn extend(&mut self, index: usize, lookup: &Lookup) -> Result<()> {
        if matches!(
            self.crates[index].availability,
            Availability::External | Availability::ProceduralMacro
        ) {
            return Ok(());
        }
        let package = self.packages[index].clone();
        let dependency_features = self.follow_features(index, &package);
        for dependency in package.dependencies.iter().filter(|d| d.kind == DependencyKind::Normal) {
            let key = dependency.rename.as_ref().unwrap_or(&dependency.name);
            if (!dependency.optional || self.enabled_dependencies[index].contains(key))
                && let Some(to) = self.link(index, dependency, lookup)?
            {
                let asked =
                    dependency_features.iter().filter(|(name, _)| name == key).map(|(_, f)| *f);
                let features = asked
                    .chain(dependency.features.iter().map(String::as_str))
                    .chain(dependency.uses_default_features.then_some("default"));
                self.crates[to].features.extend(features.map(String::from));
            }
        }
        if index == 0
            && let Some(library) = library_of(&package)
        {
            let own = self.add(&package, library, false);
            let (name, features) = (self.crates[own].name.clone(), self.crates[0].features.clone());
            self.crates[own].features.extend(features);
            self.crates[0].dependencies.insert(name, own);
        }
        Ok(())
    }

    /// Turns on the features and optional dependencies that the crate's enabled features imply.
    /// Returns the features that they ask of dependencies, as pairs of a dependency and a feature.
    fn follow_features<'a>(
        &mut self,
        index: usize,
        package: &'a Package,
    ) -> Vec<(&'a str, &'a str)> {
        let (features, enabled_dependencies) =
            (&mut self.crates[index].features, &mut self.enabled_dependencies[index]);
        let entries: Vec<_> = features.iter().filter_map(|f| package.features.get(f)).collect();
        let mut dependency_features = Vec::new();
        for entry in entries.into_iter().flatten() {
            if let Some(dependency) = entry.strip_prefix("dep:") {
                enabled_dependencies.insert(dependency.into());
            } else if let Some((dependency, feature)) = entry.split_once('/') {
                dependency_features.push((dependency.trim_end_matches('?'), feature));
                if !dependency.ends_with('?') {
                    enabled_dependencies.insert(dependency.into());
                    if package.features.contains_key(dependency) {
                        features.insert(dependency.into());
                    }
                }
            } else {
                features.insert(entry.clone());
            }
        }
        dependency_features
    }

    /// Adds `dependency` to the graph as a dependency of the crate at `from`, and returns its
    /// index. Returns `None` if it is only for another platform, or has no library.
    fn link(
        &mut self,
        from: usize,
        dependency: &Dependency,
        lookup: &Lookup,
    ) -> Result<Option<usize>> {
        let package = lookup.packages.find(&self.packages[from], dependency)?;
        let Some((package, library)) = package.as_ref().and_then(|p| Some((p, library_of(p)?)))
        else {
            return Ok(None);
        };
        let is_offered = is_from_registry(dependency) && (lookup.is_offered)(&package.name);
        let to = self.add(package, library, is_offered);
        let name = dependency.rename.as_ref().unwrap_or(&library.name).replace('-', "_");
        self.crates[from].dependencies.insert(name, to);
        Ok(Some(to))
    }
}

pub fn year_of(edition: Edition) -> u16 {
    edition.as_str().parse().unwrap_or(u16::MAX)
}

fn library_of(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|t| t.is_lib() || t.is_rlib() || t.is_dylib() || t.is_proc_macro())
}

fn availability_of(package: &Package, target: &Target) -> Availability {
    if target.is_proc_macro() {
        Availability::ProceduralMacro
    } else if package.targets.iter().any(Target::is_custom_build) {
        Availability::Refused("has a build script, which no judge would run".into())
    } else if target.edition < Edition::E2018 && package.source.is_none() {
        // Only the user's own crates are refused for their edition. A crate from a registry or from
        // git cannot be changed so easily, so it is tried as it is.
        Availability::Refused("is edition 2015; give it `edition = \"2021\"`".into())
    } else {
        Availability::Inlined
    }
}

/// A line with the package's name, version and licence, to credit a crate that may be someone
/// else's. A local crate that states no licence gets no such line.
fn credit_for(package: &Package) -> Option<String> {
    let licence = match (&package.license, &package.license_file) {
        (Some(licence), _) => format!("licence: {licence}"),
        (None, Some(file)) => format!("licence: see its file {}", file.file_name()?),
        (None, None) if package.source.is_some() => "no licence stated".into(),
        (None, None) => return None,
    };
    Some(one_line(format!("{} {}, {licence}", package.name, package.version)))
}
