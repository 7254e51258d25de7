//! An ICPC package's input validators, and the flags that each group and case gives them.

use super::Constants;
use super::groups::Inherited;
use super::python2::is_python2;
use crate::judge::Case;
use crate::packages::formats::{Contents, INPUT_VALIDATORS, Package, yaml};
use crate::packages::{entries, has_extension, is_hidden_file};
use crate::settings::languages::Languages;
use crate::support::build_tools::find_installed;
use crate::support::files;
use crate::support::text::one_line;
use anyhow::Result;
use itertools::Itertools;
use std::path::{Path, PathBuf};
use yaml_rust2::Yaml;

/// The names that the folder of input validators has in different versions of the format.
const FOLDERS: [&str; 2] = [INPUT_VALIDATORS, "input_format_validators"];
/// The programs that can run a validator written as a `.ctd` file: the original checktestdata, and
/// its port to Python.
const CHECKTESTDATA: [&str; 2] = ["checktestdata", "pyctd"];

/// Adds the input validators under `root` to `package`. Returns the source paths of the validators
/// that can be run here.
pub fn add_to_package(
    package: &mut Package,
    root: &Path,
    constants: &Constants,
) -> Result<Vec<PathBuf>> {
    let (languages, mut taken) = (Languages::default(), Vec::new());
    let tool = CHECKTESTDATA.into_iter().find(|tool| find_installed(tool.as_ref()).is_some());
    for folder in FOLDERS.map(|name| root.join(name)).iter().filter(|folder| folder.is_dir()) {
        let copy_of = |path: &Path| {
            Path::new(INPUT_VALIDATORS).join(path.strip_prefix(folder).unwrap_or(path))
        };
        for source in files::list(folder, is_hidden_file)? {
            let contents = match (constants.fill_file(&source)?, files::read_text(&source)) {
                // Write a Python script as a new file, and do not copy it. A copy would stay
                // executable, and so be started through a `#!` line that was written for another
                // machine. The new file is run with this machine's Python.
                (Contents::CopyOf(_), Ok(text))
                    if has_extension(&source, "py") && source.parent() == Some(folder) =>
                {
                    Contents::Text(text)
                }
                (contents, _) => contents,
            };
            package.programs.insert(copy_of(&source), contents);
        }
        for source in entries(folder) {
            let name = one_line(source.file_name().unwrap_or_default().as_encoded_bytes());
            let mut skip =
                |why| package.note(format!("the input validator {name} is not used: {why}"));
            let tool = if has_extension(&source, "ctd") {
                let Some(tool) = tool else {
                    skip("checktestdata is not installed");
                    continue;
                };
                Some(tool)
            } else if is_in_python2(&source) {
                skip("it is in Python 2");
                continue;
            } else if source.is_dir() || languages.of(&source).is_some() {
                None
            } else {
                if !["h", "hpp", "md", "txt", "bak"].iter().any(|end| has_extension(&source, end)) {
                    skip("its language is unknown");
                }
                continue;
            };
            package.add_validator(tool, &copy_of(&source));
            taken.push(source);
        }
    }
    Ok(taken)
}

/// Whether a validator, which is a file or a folder, is written in Python 2. A folder with its own
/// `build` or `run` script never counts, because that script chooses the interpreter.
fn is_in_python2(validator: &Path) -> bool {
    let is_old = |file: &Path| {
        let text =
            || files::read_bytes(file).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        has_extension(file, "py2")
            || has_extension(file, "py") && text().is_ok_and(|text| is_python2(&text))
    };
    let has_script = ["build", "run"].iter().any(|name| validator.join(name).is_file());
    is_old(validator) || !has_script && entries(validator).iter().any(|file| is_old(file))
}

pub fn apply_flags(
    package: &mut Package,
    validators: &[PathBuf],
    cases: &[Case],
    root: &Path,
    constants: &Constants,
) -> Result<()> {
    if validators.is_empty() {
        return Ok(());
    }
    let read = |file: &Path| {
        let document = constants.read_yaml(file)?;
        let keys = ["input_validator_args", "input_validator_flags"];
        let stated = keys.map(|key| &document[key]).into_iter().find(|value| !value.is_badvalue());
        anyhow::Ok(
            stated.map(|stated| validators.iter().map(|v| flags_of(v, stated)).collect_vec()),
        )
    };
    let (mut inherited, mut all) = (Inherited::under(root), Vec::new());
    for case in cases {
        let flags = inherited.of(case, read)?.unwrap_or_default();
        package.count_flags(flags.iter().flatten(), &case.input)?;
        all.push((case.input.clone(), flags));
    }
    package.set_validator_arguments(all);
    Ok(())
}

/// The flags for one validator. `stated` is the YAML value, which either gives the same flags to
/// all validators, or gives flags to validators by their names.
fn flags_of(validator: &Path, stated: &Yaml) -> Vec<String> {
    let is_named =
        |name: &str| [validator.file_name(), validator.file_stem()].contains(&Some(name.as_ref()));
    match stated {
        // A `.ctd` validator gets no flags, because checktestdata would take a flag for the name of
        // the file to check.
        _ if has_extension(validator, "ctd") => Vec::new(),
        Yaml::Hash(_) if stated["name"].as_str().is_some_and(is_named) => {
            yaml::flags(&stated["flags"])
        }
        Yaml::Hash(_) => {
            let own = yaml::pairs(stated).find(|(name, _)| is_named(name));
            own.map_or(Vec::new(), |(_, flags)| yaml::flags(flags))
        }
        _ => yaml::flags(stated),
    }
}
