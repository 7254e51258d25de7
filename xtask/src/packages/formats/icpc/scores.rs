//! Working out the full score of each case in an ICPC package.
//!
//! A package states only the full score of each group. If the group adds up the scores of its cases
//! and subgroups, they share its full score evenly. Otherwise each of them has the group's whole
//! full score.

use super::{Constants, GROUP_FILES};
use crate::packages::formats::yaml::{number, words};
use crate::packages::{entries, has_extension};
use anyhow::Result;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use yaml_rust2::Yaml;

const DEFAULT_MAX_SCORE: f64 = 100.0;

pub struct Scoring {
    data: PathBuf,
    is_legacy: bool,
    groups: HashMap<PathBuf, Group>,
}

#[derive(Clone, Copy, Default)]
struct Group {
    /// The full score of each single case or subgroup in this group.
    full_score: Option<f64>,
    aggregation: Aggregation,
    ignores_samples: bool,
}

/// How a group's score is computed from the scores of its cases and subgroups.
#[derive(Clone, Copy, Default)]
enum Aggregation {
    #[default]
    Sum,
    /// The group takes the minimum, the maximum or the mean. So each case or subgroup has the same
    /// full score as the whole group.
    SameScale,
    /// The package has a program of its own that computes the group's score.
    Custom,
}

impl Scoring {
    /// Returns `None` if the package's objective is to minimise the score, since a full score only
    /// makes sense where higher is better.
    pub fn of(root: &Path, description: &Yaml) -> Option<Self> {
        let minimises = |key: &str| description[key]["objective"].as_str() == Some("min");
        let is_legacy = super::is_legacy(description);
        (!minimises("grading") && !minimises("scoring")).then(|| Self {
            data: root.join("data"),
            is_legacy,
            groups: HashMap::new(),
        })
    }

    pub fn full_score(&mut self, input: &Path, constants: &Constants) -> Result<Option<f64>> {
        Ok(self.group(input.parent().unwrap_or(input), constants)?.full_score)
    }

    fn group(&mut self, folder: &Path, constants: &Constants) -> Result<Group> {
        let parent = match folder.parent() {
            Some(parent) if folder.starts_with(&self.data) => parent,
            _ => return Ok(Group::default()),
        };
        if let Some(known) = self.groups.get(folder) {
            return Ok(*known);
        }
        let mut group = self.group(parent, constants)?;
        if self.is_group(folder) {
            let yaml = match group_file(folder) {
                Some(file) => constants.read_yaml(&file)?,
                None => Yaml::Null,
            };
            group = self.read(folder, &yaml, group);
        }
        self.groups.insert(folder.into(), group);
        Ok(group)
    }

    fn read(&self, folder: &Path, file: &Yaml, parent: Group) -> Group {
        let is = |name: &str| folder == self.data.join(name);
        let (usual_score, usual_aggregation) = match self.is_legacy {
            _ if is("sample") && (parent.ignores_samples || !self.is_legacy) => {
                (Some(0.0), Aggregation::Sum)
            }
            true => (parent.full_score, parent.aggregation),
            false if is("secret") => (Some(DEFAULT_MAX_SCORE), Aggregation::Sum),
            false => (None, Aggregation::SameScale),
        };
        // The draft versions of the format, between `legacy` and `2025-09`, put the score and the
        // aggregation under the key `scoring`.
        let stated = number(&file["max_score"]).or(number(&file["scoring"]["score"]));
        let range_end = words(&file["range"]).get(1).map(|end| end.parse().unwrap_or(f64::NAN));
        let whole = stated.or(range_end).or(usual_score);

        let keys =
            [&file["score_aggregation"], &file["scoring"]["aggregation"], &file["grader_flags"]];
        let flags = keys.into_iter().find(|value| !value.is_badvalue()).map(words);
        let aggregation = match &flags {
            _ if file["grading"].as_str() == Some("custom") => Aggregation::Custom,
            Some(flags) => flags.iter().rev().find_map(|f| aggregation_of(f)).unwrap_or_default(),
            None => usual_aggregation,
        };
        let parts = match aggregation {
            // The group `data` holds the samples and the secret cases. The samples usually score
            // nothing, so its full score is not divided, and the secret cases get all of it.
            _ if folder == self.data => Some(1),
            Aggregation::Sum => Some(self.count_parts(folder).max(1)),
            Aggregation::SameScale => Some(1),
            Aggregation::Custom => None,
        };
        let share = whole.zip(parts).map(|(whole, parts)| whole / parts as f64);
        Group {
            full_score: share.filter(|share| (0.0..f64::INFINITY).contains(share)),
            aggregation,
            ignores_samples: flags.is_some_and(|flags| flags.iter().any(|f| f == "ignore_sample")),
        }
    }

    /// Whether `folder` is a test group. In a legacy package every folder is one. In later
    /// versions, a deeper folder without a group's YAML file only organises the cases of the group
    /// above it.
    fn is_group(&self, folder: &Path) -> bool {
        self.is_legacy || folder.parent() == Some(&self.data) || group_file(folder).is_some()
    }

    fn count_parts(&self, folder: &Path) -> usize {
        let count = |path: &PathBuf| match path.is_dir() {
            false => has_extension(path, "in").into(),
            true if has_extension(path, "files") => 0,
            true if self.is_group(path) => 1,
            true => self.count_parts(path),
        };
        entries(folder).iter().map(count).sum()
    }
}

fn group_file(folder: &Path) -> Option<PathBuf> {
    GROUP_FILES.iter().map(|name| folder.join(name)).find(|file| file.is_file())
}

fn aggregation_of(word: &str) -> Option<Aggregation> {
    match word {
        "sum" => Some(Aggregation::Sum),
        "min" | "max" | "avg" | "pass-fail" => Some(Aggregation::SameScale),
        _ => None,
    }
}
