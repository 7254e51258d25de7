//! Reading problems that were exported from the Hydro online judge, and folders of test data in
//! Hydro's layout.

mod limits;

use super::{CaseRules, Package, Table, comparison, yaml};
use crate::judge::{Answer, Case};
use crate::packages::parse_relative_path;
use crate::settings::{self, Role};
use crate::support::files;
use crate::support::text::{one_line, short_path};
use anyhow::{Context, Result, bail, ensure};
use limits::Limits;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use yaml_rust2::Yaml;

/// The names that Hydro's configuration file may have. If several exist, the first in this list is
/// used.
pub const CONFIGS: [&str; 3] = ["config.yaml", "config.yml", INI];
const INI: &str = "config.ini";
/// Other tools use the name `config.yaml` too. The file is taken for Hydro's only if it has one of
/// these keys.
const KEYS: [&str; 8] =
    ["time", "memory", "type", "subtasks", "cases", "checker_type", "filename", "interactor"];

/// The limits of each case. A case is looked up in these fields from top to bottom, and gets the
/// first limits that are found.
pub struct CaseLimits {
    by_input: HashMap<PathBuf, Limits>,
    by_file_name: HashMap<OsString, Limits>,
    by_subtask: HashMap<u64, Limits>,
    usual: Limits,
}

impl CaseLimits {
    pub fn apply_to(&self, package: &mut Package, cases: &[Case]) {
        for Case { input, .. } in cases {
            let limits = (self.by_input.get(input))
                .or_else(|| self.by_file_name.get(input.file_name()?))
                .or_else(|| self.by_subtask.get(&limits::subtask_of(input)));
            let own = limits.unwrap_or(&self.usual).settings(Some(self.usual), package);
            if !own.is_empty() {
                package.listed_settings.insert(input.clone(), own);
            }
        }
    }
}

fn config_in(folder: &Path) -> Option<PathBuf> {
    CONFIGS.iter().map(|name| folder.join(name)).find(|path| path.is_file())
}

/// If `folder` is a Hydro problem, returns the folder that holds its cases. Both Hydro problems and
/// ICPC packages may have a `problem.yaml`, so that file alone does not tell them apart.
pub fn data_folder(folder: &Path) -> Option<PathBuf> {
    let data = folder.join("testdata");
    let is_described = config_in(&data).is_some() || folder.join("problem.yaml").is_file();
    if data.is_dir() && is_described && !folder.join("data").is_dir() {
        return Some(data);
    }
    let config = config_in(folder)?;
    let is_hydros = match config.ends_with(INI) {
        true => !read_ini(&config).is_empty(),
        // A file that cannot be parsed is assumed to be Hydro's. Its error is then reported, where
        // otherwise its limits would be ignored in silence.
        false => yaml::read(&config).map_or(true, |c| KEYS.iter().any(|&k| !c[k].is_badvalue())),
    };
    is_hydros.then(|| folder.into())
}

pub fn read(root: &Path, data: &Path) -> Result<Package> {
    let mut package = Package { cases_folder: data.into(), ..Package::default() };
    package.title =
        yaml::text(&yaml::read(&root.join("problem.yaml"))?["title"]).unwrap_or_default();
    let path = config_in(data).unwrap_or_else(|| data.join(CONFIGS[0]));
    let (config, by_file_name) = match path.ends_with(INI) {
        true => (Yaml::Null, read_ini(&path)),
        false => (yaml::read(&path)?, HashMap::new()),
    };
    let usual = Limits::DEFAULT.within(&config);
    let limits = usual.settings(None, &mut package);
    package.settings.extend(limits);
    let mut limits =
        CaseLimits { by_input: HashMap::new(), by_file_name, by_subtask: HashMap::new(), usual };
    add_judging_settings(&mut package, data, &config)
        .and_then(|()| add_cases(&mut package, data, &config, &mut limits))
        .with_context(|| short_path(&path))?;
    Ok(Package { case_rules: Some(CaseRules::Hydro(limits)), ..package })
}

fn read_ini(path: &Path) -> HashMap<OsString, Limits> {
    let text = files::read_text(path).unwrap_or_default();
    text.lines().filter_map(Limits::of_line).map(|(input, limits)| (input.into(), limits)).collect()
}

fn add_judging_settings(package: &mut Package, data: &Path, config: &Yaml) -> Result<()> {
    let is_interactive = match config["type"].as_str() {
        None | Some("default") => false,
        Some("interactive") => true,
        Some(other) => bail!("a problem of the type `{}` cannot be judged here", one_line(other)),
    };
    let runs_once = yaml::number(&config["multi_pass"]).is_none_or(|passes| passes <= 1.0);
    ensure!(runs_once, "this is a multi-pass problem, which cannot be judged here");
    if let Some(name) = yaml::text(&config["filename"]).filter(|name| !name.is_empty()) {
        package.set(&settings::INPUT_FILE, format!("{name}.in"));
        package.set(&settings::OUTPUT_FILE, format!("{name}.out"));
    }

    match config["checker_type"].as_str().unwrap_or("default") {
        _ if is_interactive => add_program(package, Role::Interactor, "hydro", data, config)?,
        "default" => package.settings.extend(comparison("lines", false)),
        "strict" => package.settings.extend(comparison("strict", false)),
        "testlib" => match program_name(config, Role::Checker).and_then(stock_checker) {
            Some(comparison) => package.settings.extend(comparison),
            None => add_program(package, Role::Checker, "hydro", data, config)?,
        },
        "kattis" => {
            add_program(package, Role::Checker, "icpc", data, config)?;
            // Hydro gives full marks to any output that a Kattis-style checker accepts. A full
            // score of 0 means that the checker's points do not count.
            package.set(&settings::FULL_SCORE, 0);
        }
        other => {
            let why = format!("speaks the `{}` protocol, which is unknown here", one_line(other));
            package.cannot_use(Role::Checker, &why);
        }
    }
    for key in ["user_extra_files", "judge_extra_files"] {
        if !yaml::items(&config[key]).is_empty() {
            package.note(format!("the package's `{key}` are not given to the programs"));
        }
    }
    Ok(())
}

fn program_name(config: &Yaml, role: Role) -> Option<&str> {
    let named = &config[role.example()];
    named.as_str().or(named["file"].as_str()).filter(|name| !name.is_empty())
}

/// The comparison settings that do the same as one of testlib's standard checkers, such as `wcmp`.
/// Hydro has those checkers built in, so a package gives only the name and no source. Most of them
/// are plain comparisons, and any other name gives `None`.
fn stock_checker(name: &str) -> Option<Table> {
    let within = |absolute: f64, is_also_relative: bool| {
        let mut table = comparison("tokens", false);
        table[settings::ABSOLUTE_TOLERANCE.key] = absolute.into();
        if is_also_relative {
            table[settings::RELATIVE_TOLERANCE.key] = absolute.into();
        }
        table
    };
    Some(match name {
        "ncmp" | "icmp" | "hcmp" | "wcmp" | "caseicmp" | "casencmp" | "casewcmp" => {
            comparison("tokens", false)
        }
        "yesno" | "nyesno" => comparison("tokens", true),
        "lcmp" => comparison("line-tokens", false),
        "fcmp" => comparison("strict", false),
        "acmp" | "rcmp" => within(1.5e-6, false),
        "rncmp" => within(1.5e-5, false),
        "rcmp4" => within(1e-4, true),
        "rcmp6" | "dcmp" => within(1e-6, true),
        "rcmp9" => within(1e-9, true),
        _ => return None,
    })
}

fn add_program(
    package: &mut Package,
    role: Role,
    protocol: &str,
    data: &Path,
    config: &Yaml,
) -> Result<()> {
    let name = program_name(config, role).map(parse_relative_path).transpose()?;
    match name.map(|name| data.join(name)).filter(|path| path.is_file()) {
        Some(source) => {
            package.add_source(role, &source)?;
            package.set(&settings::PROTOCOL, protocol);
        }
        None => package.cannot_use(role, "is not among its files"),
    }
    Ok(())
}

fn add_cases(
    package: &mut Package,
    data: &Path,
    config: &Yaml,
    limits: &mut CaseLimits,
) -> Result<()> {
    let file = |name: &Yaml| {
        let Some(name) = yaml::text(name).filter(|name| !["", "/dev/null"].contains(&&**name))
        else {
            return Ok(None);
        };
        let path = data.join(parse_relative_path(&name)?);
        ensure!(path.is_file(), "{} is missing", short_path(&path));
        Ok(Some(path))
    };
    let subtasks = yaml::items(&config["subtasks"]);
    if subtasks.len() > 1 {
        package.note_scoring();
    }
    // The top level of the configuration may list cases too, so it is treated as one more subtask.
    for subtask in [config].into_iter().chain(subtasks) {
        let of_subtask = limits.usual.within(subtask);
        limits.by_subtask.extend(yaml::number(&subtask["id"]).map(|id| (id as u64, of_subtask)));
        for case in yaml::items(&subtask["cases"]) {
            let input = file(&case["input"])?.context("a case has no `input`")?;
            let answer = file(&case["output"])?.map_or(Answer::Missing, Answer::File);
            let own = of_subtask.within(case);
            // A case that several subtasks list has to pass in each of them, so it gets the
            // strictest of their limits.
            if let Some(known) = limits.by_input.get_mut(&input) {
                *known = known.stricter(own);
            } else {
                limits.by_input.insert(input.clone(), own);
                package.listed_cases.push(Case { input, answer });
            }
        }
    }
    Ok(())
}
