//! Running the compiler for a program that is not built by Cargo, unless its build is in the cache.

use super::cache::Entry;
use super::compilation::Compilation;
use super::sources::Sources;
use super::{Profile, compile_error, precompiled};
use crate::judge::Failure;
use crate::settings::languages::{Language, Languages};
use crate::support::build_tools::{Cause, MachineTrouble, Output};
use crate::support::console::Progress;
use crate::support::fingerprint::{FileHashes, prerequisites};
use crate::support::text::{printable, short_path};
use crate::support::{build_tools, files};
use crate::workspace::{FOLDER_VARIABLES, Workspace, mentioned_by};
use anyhow::{Result, bail};
use gridwalk_exec::CancelToken;
use itertools::Itertools;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

/// The environment variable that adds folders in which the linker looks for libraries.
const LIBRARY_VARIABLE: &str = "LIBRARY_PATH";
/// The option that makes GCC ignore precompiled headers, and read the headers' source instead.
const WITHOUT_PRECOMPILED: &str = "-no-integrated-cpp";

/// The state that all the compilations of one run share.
pub struct Compiler<'a> {
    pub workspace: &'a Workspace,
    pub languages: &'a Languages,
    pub profile: Profile,
    pub cancel: &'a CancelToken,
    /// The progress line. It is started by the first build that is not found in the cache.
    pub progress: OnceLock<Progress>,
    /// Locked while the standard C++ header is being precompiled.
    pub precompiling: Mutex<()>,
    /// The output of each command that has asked a compiler for its version, so that each command
    /// runs only once.
    pub versions: Mutex<HashMap<Vec<OsString>, Output>>,
}

impl<'a> Compiler<'a> {
    pub fn new(
        workspace: &'a Workspace,
        languages: &'a Languages,
        profile: Profile,
        cancel: &'a CancelToken,
    ) -> Self {
        Self {
            workspace,
            languages,
            profile,
            cancel,
            progress: OnceLock::new(),
            precompiling: Mutex::new(()),
            versions: Mutex::default(),
        }
    }

    /// Compiles the program, or takes it from the cache. Returns the compiler's warnings, or a
    /// failure with the verdict CE (compile error).
    pub fn compile(&self, job: &Compilation) -> Result<Result<String, Failure>> {
        let is_checked = matches!(self.profile, Profile::Checked | Profile::Unoptimised);
        let Sources { folder, language, files, .. } = &job.sources;
        let mentioned = || {
            let sources = files.keys().map(|file| folder.join(file)).collect_vec();
            mentioned_by(&sources, job.root, self.languages).into_iter()
        };
        let words = job.compile_command(is_checked);
        let Some((tool, arguments)) = words.split_first() else {
            self.workspace.report_read(std::iter::once_with(mentioned).flatten());
            job.copy_sources()?;
            return Ok(Ok(String::new()));
        };
        let installed = job.require_installed(tool)?;
        let is_checked = is_checked && language.is_some_and(|found| !found.checked.is_empty());
        let is_interpreted = language.is_some_and(Language::is_interpreted);
        let ask_version = || self.ask_version(job.version_command()?, &job.working_folder);
        // For an interpreted language, leave the version out of the cache's key. Compiling only
        // checks the syntax, and the program runs from its source whichever version did the check.
        let version = if is_interpreted {
            None
        } else {
            ask_version()?.map(|printed| (printed.stdout, printed.stderr))
        };
        let variables = FOLDER_VARIABLES.iter().chain([&LIBRARY_VARIABLE]).map(std::env::var_os);
        let environment = (job.root, variables.collect_vec(), &version);
        let key = (folder, language, files, &job.sources.compiled, is_checked, environment);
        let mut entry = Entry::new(&self.workspace.target.join("gridwalk/builds"), key, &installed);
        if let Ok(record) = entry.restore(&job.out) {
            self.report_files_read(record.fingerprint.paths(), &entry.hashes);
            return Ok(Ok(record.warnings));
        }

        // `bundle` shows a progress line of its own, and an interpreted program only has its syntax
        // checked.
        if !job.is_bundle && !is_interpreted {
            let main = folder.join(job.sources.main().unwrap_or(Path::new("")));
            self.progress().announce(&short_path(&main));
        }
        let mut read = mentioned().collect_vec();
        self.report_files_read(read.iter(), &entry.hashes);
        job.copy_sources()?;
        let mut command = job.command(&installed, arguments);
        let precompiled = job.out.with_file_name("precompiled");
        let lists_includes = language.is_some_and(|found| !found.list_includes.is_empty());
        if lists_includes && self.has_outdated_precompiled_header(&read, job.root) {
            command.arg(WITHOUT_PRECOMPILED);
        } else if let Some(language) = language
            && let Some(options) =
                precompiled::options(language, is_checked, job.root, files.values())
            && let Ok(headers) = self.precompile(&installed, &version, &options, &precompiled)
        {
            command.arg("-isystem").arg(&precompiled);
            // GCC does not list the headers that it took in precompiled form, so add them to the
            // files that this build depends on.
            read.extend(headers);
        }
        let output = build_tools::compile(&command, self.workspace.build_limits()?, self.cancel)?;
        let (rules, printed) = match lists_includes {
            true => (String::from_utf8_lossy(&output.stdout), printable(&output.stderr)),
            false => (Default::default(), printable(&output.stdout) + &printable(&output.stderr)),
        };
        read.extend(prerequisites(&rules).iter().map(|path| job.working_folder.join(path)));
        read.retain(|path| !path.starts_with(&precompiled));
        self.report_files_read(read.iter(), &entry.hashes);
        if !output.is_success {
            build_tools::require_room_in(&job.out)?;
            // If asking for the version fails with exactly the same output, the source is not at
            // fault. The compiler is then a wrapper, such as a version manager's shim, whose
            // toolchain is missing.
            if ask_version()?.is_some_and(|version| version == output) {
                bail!(MachineTrouble::new(Cause::NoCompiler, &printed));
            }
            return Ok(Err(compile_error(&printed)));
        }
        // The cache's key holds the sources as they were first read. If one has been saved since,
        // the compiler may have seen other contents, so the build is not stored. Nor is a bundle's,
        // since a bundle lies in a temporary folder, and no later build would have the same key.
        let is_unchanged = |(file, contents): (&PathBuf, &Vec<u8>)| {
            fs::read(folder.join(file)).is_ok_and(|now| now == *contents)
        };
        if !job.is_bundle && files.iter().all(is_unchanged) {
            let _ = entry.store(&job.out, &read, &printed);
        }
        Ok(Ok(printed))
    }

    pub fn progress(&self) -> &Progress {
        self.progress.get_or_init(|| Progress::quiet("Compiling").without_repeats())
    }

    /// Tells `--watch` which files a build has read. The compiler's own headers are left out, since
    /// nobody edits them and they are too many to watch.
    fn report_files_read<'read>(
        &self,
        read: impl Iterator<Item = &'read PathBuf>,
        hashes: &FileHashes,
    ) {
        self.workspace.report_read(read.filter(|path| !hashes.is_installed(path)).cloned());
    }

    /// Whether one of the files in `read` is a precompiled header that is older than a header it
    /// was made from. GCC uses `a.h.gch` in place of `a.h` without checking that it is up to date.
    fn has_outdated_precompiled_header(&self, read: &[PathBuf], root: &Path) -> bool {
        read.iter().filter(|path| path.extension().is_some_and(|e| e == "gch")).any(|precompiled| {
            files::last_change(precompiled).is_some_and(|made| {
                let headers = mentioned_by(&[precompiled.with_extension("")], root, self.languages);
                headers.iter().any(|header| files::last_change(header) > Some(made))
            })
        })
    }
}
