//! Running a compiler on one source as an online judge would: without the user's own macros, and
//! away from the user's other files.

use super::compilation::Compilation;
use super::compile::Compiler;
use super::sources::Sources;
use super::{Profile, compile_error, scratch_for_programs};
use crate::judge::Failure;
use crate::settings::languages::{Language, Languages, Template};
use crate::support::build_tools::{self, MachineTrouble, Output};
use crate::support::files;
use crate::support::fingerprint::prerequisites;
use crate::support::text::{printable, short_path};
use crate::workspace::{FOLDER_OPTIONS, FOLDER_VARIABLES, Workspace};
use anyhow::{Context, Result, ensure};
use gridwalk_exec::{CancelToken, Limits, Program, Scratch};
use std::fs;
use std::path::{Path, PathBuf};

/// The options of C compilers that define macros, or that put a file before the source.
const MACRO_OPTIONS: [&str; 5] = ["-D", "-U", "-include-pch", "-include", "-imacros"];
/// The macro that online judges define, so that a source can tell where it is compiled.
const ONLINE_JUDGE_MACRO: &str = "-DONLINE_JUDGE";
/// The built-in command for C++ has this option. It is kept, so that a bundle can use the same
/// precompiled header as its solution.
const TESTLIB_MACRO: &str = "-DFOR_LINUX";
/// The size limit for the preprocessor's output. `bits/stdc++.h` expands to about 5 MiB.
const LARGEST_PREPROCESSED: u64 = 128 << 20;

/// Whether the file is C or C++. The built-in extensions decide, so the answer is the same if the
/// user has added a language for another compiler.
pub fn is_c_or_cpp(file: &Path) -> bool {
    Languages::default().of(file).is_some_and(|language| ["c", "cpp"].contains(&&*language.name))
}

/// Compiles `source`, which must be the only file in its folder, into the empty folder `out`.
pub fn compile(
    workspace: &Workspace,
    source: &Path,
    out: &Path,
    limits: &Limits,
    stack_mib: Option<u64>,
    cancel: &CancelToken,
) -> Result<Result<Program, Failure>> {
    let languages = workspace.languages()?;
    let mut language = language_of(source, &languages)?.clone();
    if is_c_or_cpp(source) {
        language = language
            .with_command(|words| without_options(&FOLDER_OPTIONS, with_judges_macros(words)));
    }
    let build = || {
        let job = compilation_of(source, &language, &languages, workspace, out)?.for_a_bundle();
        let compiler = Compiler::new(workspace, &languages, Profile::Release, cancel);
        if let Err(failure) = compiler.compile(&job)? {
            return anyhow::Ok(Err(failure));
        }
        let mut program = job.program(limits, stack_mib)?;
        for name in FOLDER_VARIABLES {
            program = program.with_variable(name, "");
        }
        Ok(Ok(program))
    };
    let built = build();
    cancel.check()?;
    match built {
        Err(why) if !why.is::<MachineTrouble>() => {
            Ok(Err(Failure::judge_error(format!("cannot run: {why:#}"))))
        }
        built => built,
    }
}

/// The preprocessor's output for a C or C++ source, with the macros that a judge defines and the
/// folders of headers that the user has. The output keeps each `#include` and `#define` that was
/// obeyed. The paths in it are relative to the workspace's root.
pub fn preprocess(
    workspace: &Workspace,
    source: &Path,
    cancel: &CancelToken,
) -> Result<Result<String, Failure>> {
    let languages = workspace.languages()?;
    let language = language_of(source, &languages)?
        .with_command(|words| with_options(with_judges_macros(words), &["-E", "-dI", "-dD"]));
    let scratch = scratch_for_programs(workspace)?;
    let job = compilation_of(source, &language, &languages, workspace, &scratch.folder("job")?)?;
    let output = run_compiler(&job, workspace, cancel)?;
    if !output.is_success {
        return Ok(Err(compile_error(&printable(output.stderr))));
    }
    let text = files::read_at_most(&job.executable(), LARGEST_PREPROCESSED)
        .context("the compiler did not preprocess the source; it must take `-E` and `-dI`, as GCC and Clang do")?;
    Ok(Ok(String::from_utf8(text)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())))
}

/// The user's files that a C or C++ source reads when the options in `macros` define or remove some macros. The
/// system's headers are not opened, so the macros may describe another system. Returns `None` if the source cannot
/// be preprocessed that way.
pub fn own_headers(
    workspace: &Workspace,
    source: &Path,
    macros: &[&str],
    cancel: &CancelToken,
) -> Result<Option<Vec<PathBuf>>> {
    // With `-MG`, a header that is not found is only listed. GCC still wants some folder to look in.
    const ONLY_LISTING: [&str; 7] = ["-nostdinc", "-idirafter", ".", "-M", "-MG", "-MF", "-"];
    let (languages, scratch) = (workspace.languages()?, scratch_for_programs(workspace)?);
    let mut language = language_of(source, &languages)?.with_command(|words| {
        with_options(with_options(with_judges_macros(words), macros), &ONLY_LISTING)
    });
    // The usual `-MD` would make a missing header an error again.
    language.list_includes = Template::default();
    let job = compilation_of(source, &language, &languages, workspace, &scratch.folder("job")?)?;
    let output = run_compiler(&job, workspace, cancel)?;
    let listed = prerequisites(&String::from_utf8_lossy(&output.stdout));
    let found = listed.iter().filter_map(|path| job.working_folder.join(path).canonicalize().ok());
    Ok(output.is_success.then(|| found.collect()))
}

/// The folders in which the compiler of `source` looks for headers when the user names none.
pub fn system_folders(
    workspace: &Workspace,
    source: &Path,
    cancel: &CancelToken,
) -> Result<Vec<PathBuf>> {
    let (languages, scratch) = (workspace.languages()?, Scratch::new()?);
    let language = language_of(source, &languages)?.with_command(|words| {
        with_options(without_options(&FOLDER_OPTIONS, with_judges_macros(words)), &["-E", "-v"])
    });
    let empty = scratch.path().join("empty").with_extension(source.extension().unwrap_or_default());
    fs::write(&empty, "")?;
    let job = compilation_of(&empty, &language, &languages, workspace, &scratch.folder("job")?)?
        .for_a_bundle();
    let printed =
        String::from_utf8_lossy(&run_compiler(&job, workspace, cancel)?.stderr).into_owned();
    // The list has a line for each folder, which starts with a space. The lines around the list may
    // be translated, so they are not looked for.
    let listed = printed.lines().filter_map(|line| line.strip_prefix(' '));
    let folders = listed.filter_map(|line| workspace.root.join(line).canonicalize().ok());
    let folders = Vec::from_iter(folders.filter(|folder| folder.is_dir()));
    ensure!(
        !folders.is_empty(),
        "the compiler did not list its folders of headers:\n{}",
        printed.trim_end()
    );
    Ok(folders)
}

fn language_of<'a>(source: &Path, languages: &'a Languages) -> Result<&'a Language> {
    languages.of(source).with_context(|| format!("{} is in no known language", short_path(source)))
}

fn compilation_of<'a>(
    source: &Path,
    language: &'a Language,
    languages: &'a Languages,
    workspace: &'a Workspace,
    out: &Path,
) -> Result<Compilation<'a>> {
    let sources = Sources { language: Some(language), ..Sources::at(source, languages)? };
    Compilation::new(sources, &workspace.root, out)
}

fn run_compiler(job: &Compilation, workspace: &Workspace, cancel: &CancelToken) -> Result<Output> {
    let words = job.compile_command(false);
    let (tool, arguments) = words.split_first().context("the language has no `compile`")?;
    let command = job.command(&job.require_installed(tool)?, arguments);
    build_tools::compile(&command, workspace.build_limits()?, cancel)
}

fn with_options(mut words: Vec<String>, options: &[&str]) -> Vec<String> {
    words.extend(options.iter().map(|&option| option.into()));
    words
}

/// Replaces the user's macros in a command, such as `-DLOCAL`, by the macro that judges define.
fn with_judges_macros(words: Vec<String>) -> Vec<String> {
    let words = without_options(&MACRO_OPTIONS, words);
    if words.iter().any(|word| word == ONLINE_JUDGE_MACRO) {
        return words;
    }
    with_options(words, &[ONLINE_JUDGE_MACRO])
}

/// Removes each of `options` with its value, which is either joined to the option or the next word.
fn without_options(options: &[&str], words: Vec<String>) -> Vec<String> {
    let (mut kept, mut words) = (Vec::new(), words.into_iter());
    while let Some(word) = words.next() {
        let value = options.iter().find_map(|option| word.strip_prefix(option));
        if value.is_none() || [ONLINE_JUDGE_MACRO, TESTLIB_MACRO].contains(&&*word) {
            kept.push(word);
        } else if value == Some("") {
            words.next();
        }
    }
    kept
}
