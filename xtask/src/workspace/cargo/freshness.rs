//! Making sure that Cargo rebuilds whenever the contents of a source file have changed.
//!
//! Cargo compares modification times, so it misses the change when an older file is moved over a
//! newer one. Therefore each artifact that Cargo builds from local files gets a [`Fingerprint`] of
//! those files. When Cargo later reports the artifact as fresh, that is believed only if the files
//! still match the fingerprint. Only files that belong to the programs being built are read.

use crate::settings::languages::Languages;
use crate::support::files;
use crate::support::fingerprint::{FileHashes, Fingerprint, digest, prerequisites};
use crate::workspace::{Workspace, mentioned_by, without_mirrors};
use cargo_metadata::{Artifact, BuildScript, PackageId};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// How many fingerprints are kept for one output path. Cargo keeps a separate build for each set of
/// features, and puts whichever build is asked for at the same path.
const MOST_BUILDS_AT_A_PATH: usize = 4;

/// The fingerprints of the latest builds at one output path. Each comes with the built file's size
/// and modification time, which tell that build from the others.
type Builds = Vec<((u64, SystemTime), Fingerprint)>;

/// Tracks which of the artifacts that Cargo reports are up to date. One value serves a whole build,
/// which may take several calls to Cargo.
pub struct Freshness<'a> {
    workspace: &'a Workspace,
    languages: Languages,
    hashes: FileHashes,
    started: SystemTime,
    /// The artifacts that were made during this build, and so need no check against a fingerprint.
    trusted: HashSet<PathBuf>,
    /// The packages with an artifact that Cargo reused, but whose fingerprint is missing or no
    /// longer matches the files.
    stale: BTreeSet<PackageId>,
    /// The programs that have been built and have no fingerprint yet, with their main sources.
    programs: HashMap<PathBuf, PathBuf>,
    /// The main source and the folder of each package's build script.
    scripts: HashMap<PackageId, [PathBuf; 2]>,
    /// The folders that build scripts write to. Files there are left out of fingerprints, because
    /// the build scripts' own fingerprints cover them.
    generated: Vec<PathBuf>,
}

impl<'a> Freshness<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self {
            workspace,
            languages: Languages::default(),
            hashes: FileHashes::default(),
            started: SystemTime::now(),
            trusted: HashSet::new(),
            stale: BTreeSet::new(),
            programs: HashMap::new(),
            scripts: HashMap::new(),
            generated: Vec::new(),
        }
    }

    pub fn add_artifact(&mut self, artifact: &Artifact) {
        let Some(output) = artifact.executable.as_ref().or(artifact.filenames.first()) else {
            return;
        };
        let (output, package) = (output.as_std_path(), &artifact.package_id);
        if !is_local(package) {
            return;
        }
        let source = PathBuf::from(&artifact.target.src_path);
        self.workspace.report_read([artifact.manifest_path.clone().into()]);
        if artifact.target.is_custom_build() {
            let folder = artifact.manifest_path.parent().unwrap_or(&artifact.manifest_path);
            self.scripts.insert(package.clone(), [source.clone(), folder.into()]);
        }
        if artifact.fresh {
            return self.verify(output, package);
        }
        self.trusted.insert(output.into());
        if artifact.executable.is_some() {
            self.programs.insert(output.into(), source);
        } else {
            // Record a library's fingerprint at once. If the build were cancelled first, the
            // library would have no fingerprint and would have to be built again.
            self.record(output, self.sources_in_dep_info(dep_info_file(artifact), &source));
        }
    }

    /// Handles Cargo's message about a build script. Cargo sends this message whether or not it ran
    /// the script again. But it saves the script's output in a file, and that file's modification
    /// time tells whether the script ran.
    pub fn add_script_run(&mut self, run: &BuildScript) {
        self.generated.push(run.out_dir.clone().into());
        let Some([source, folder]) = self.scripts.get(&run.package_id) else { return };
        let printed = run.out_dir.as_std_path().with_file_name("output");
        if size_and_time(&printed).is_none_or(|(_, written)| written < self.started) {
            return self.verify(&printed, &run.package_id);
        }
        let text = without_mirrors(&fs::read_to_string(&printed).unwrap_or_default());
        let lines = text.lines().filter_map(|line| line.strip_prefix("cargo:"));
        let named =
            lines.filter_map(|l| l.trim_start_matches(':').strip_prefix("rerun-if-changed="));
        let mut read: Vec<_> = named.map(|path| folder.join(path)).collect();
        // A build script that prints no `rerun-if-changed` line depends on every file in its
        // package.
        if read.is_empty() {
            read.push(folder.clone());
        }
        read.extend(self.mentioned_by(source));
        self.trusted.insert(printed.clone());
        self.record(&printed, read);
    }

    /// The packages that Cargo must be made to build again.
    pub fn take_stale(&mut self) -> BTreeSet<PackageId> {
        std::mem::take(&mut self.stale)
    }

    /// Whether this program has been built just now, and [`Freshness::record_programs`] has yet to
    /// record its fingerprint.
    pub fn is_unrecorded(&self, executable: &Path) -> bool {
        self.programs.contains_key(executable)
    }

    /// Records the fingerprints of the newly built programs among `listed`. Call this only after
    /// Cargo has finished with no failure, since only then does Cargo write each program's list of
    /// source files.
    pub fn record_programs<'p>(&mut self, listed: impl Iterator<Item = &'p PathBuf>) {
        for executable in listed {
            if let Some(source) = self.programs.remove(executable) {
                self.record(
                    executable,
                    self.sources_in_dep_info(Some(executable.with_extension("d")), &source),
                );
            }
        }
    }

    /// The files that `source` mentions, found by reading its text. This replaces the compiler's
    /// list of files where there is no such list, as after a compile error.
    pub fn mentioned_by(&self, source: &Path) -> Vec<PathBuf> {
        Vec::from_iter(mentioned_by(&[source.into()], &self.workspace.root, &self.languages))
    }

    fn sources_in_dep_info(&self, rules: Option<PathBuf>, source: &Path) -> Vec<PathBuf> {
        let rules = rules.and_then(|path| fs::read_to_string(path).ok()).unwrap_or_default();
        let listed = prerequisites(&without_mirrors(&rules))
            .into_iter()
            .map(|path| self.workspace.root.join(path));
        let is_generated = |path: &PathBuf| self.generated.iter().any(|out| path.starts_with(out));
        let listed: Vec<_> = listed.filter(|path| !is_generated(path)).collect();
        // Trust the list only if it has the main source. If the user has set
        // `build.dep-info-basedir`, its paths are relative to some other folder, and have been
        // resolved wrongly.
        if listed.iter().any(|path| files::normalize(path) == files::normalize(source)) {
            listed
        } else {
            self.mentioned_by(source)
        }
    }

    fn verify(&mut self, output: &Path, package: &PackageId) {
        if self.trusted.contains(output) {
            return;
        }
        let now = size_and_time(output);
        match self.builds_at(output).into_iter().find(|(then, _)| Some(*then) == now) {
            Some((_, fingerprint)) if self.hashes.matches(&fingerprint) => {
                self.workspace.report_read(fingerprint.paths().cloned());
            }
            _ => {
                self.stale.insert(package.clone());
            }
        }
    }

    /// Saves the fingerprint of the artifact `output`, which was built from the files `read`. Errors
    /// are ignored, since a missing fingerprint only causes another build.
    fn record(&mut self, output: &Path, read: Vec<PathBuf>) {
        let build = size_and_time(output).zip(self.hashes.fingerprint(&read, self.started));
        self.workspace.report_read(read);
        let earlier = self.builds_at(output).into_iter();
        let builds: Builds = build.into_iter().chain(earlier).take(MOST_BUILDS_AT_A_PATH).collect();
        if let Ok(json) = serde_json::to_vec(&builds) {
            let _ = files::write_whole(&fingerprints_file(self.workspace, output), &json[..]);
        }
    }

    fn builds_at(&self, output: &Path) -> Builds {
        serde_json::from_slice(
            &fs::read(fingerprints_file(self.workspace, output)).unwrap_or_default(),
        )
        .unwrap_or_default()
    }
}

/// The file that stores the fingerprints of the artifact `output`. Its name also depends on the
/// workspace's root, because two checkouts may share one build folder, and neither may trust the
/// other's fingerprints.
pub fn fingerprints_file(workspace: &Workspace, output: &Path) -> PathBuf {
    workspace.target.join("gridwalk/accounts").join(digest((&workspace.root, output)))
}

/// Whether a package comes from a local path. Only those need fingerprints, since a crate from a
/// registry or from git never changes under the same id.
fn is_local(package: &PackageId) -> bool {
    package.repr.starts_with("path+")
}

fn size_and_time(output: &Path) -> Option<(u64, SystemTime)> {
    let found = output.metadata().ok()?;
    Some((found.len(), found.modified().ok()?))
}

/// Finds the `.d` file in which rustc lists the sources of a library or a build script. For
/// `libNAME-HASH.rlib` that file is `NAME-HASH.d`. For a build script, the hash is taken from the
/// name of its folder.
fn dep_info_file(artifact: &Artifact) -> Option<PathBuf> {
    let name = artifact.target.name.replace('-', "_");
    artifact.filenames.iter().find_map(|output| {
        let hashed = if artifact.target.is_custom_build() { output.parent()? } else { output };
        let hash = hashed.file_stem()?.rsplit('-').next()?;
        Some(output.with_file_name(format!("{name}-{hash}.d")).into_std_path_buf())
            .filter(|p| p.is_file())
    })
}
