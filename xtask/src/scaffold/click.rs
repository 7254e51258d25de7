//! Handling a click on the button of the Competitive Companion browser extension, which sends one
//! problem. The problem is made if it is new, and otherwise gets the samples that it lacks.

use super::name::{TakenNames, folder_slug};
use super::source::{self, Source};
use super::{Scaffolder, template};
use crate::packages;
use crate::scaffold::import::companion::Click;
use crate::scaffold::import::{Contents, Import};
use crate::settings::{IMPORT_AS, MEMORY_LIMIT, TIME_LIMIT};
use crate::support::text::{count, one_line, short_path};
use crate::support::{console, files};
use crate::workspace::manifest::{self, lookup};
use crate::workspace::{CatalogEntry, WorkspaceManifest, metadata_table};
use anyhow::{Context, Result};
use itertools::Itertools;
use std::path::Path;
use toml_edit::DocumentMut;

impl Scaffolder {
    /// Checks the setting `import-as`. `listen` calls this when it starts, so that a mistake shows
    /// at once and not only when the contest's first problem arrives.
    pub fn check_import_as(&self) -> Result<()> {
        import_as(&WorkspaceManifest::find()?).map(drop)
    }

    pub fn receive(&mut self, Click { import, group }: &Click) -> Result<()> {
        let lock = self.lock()?;
        let workspace = WorkspaceManifest::find()?;
        let source = Source::new(import.label("title"), group, import.label("url"));
        let name =
            import_as(&workspace)?.map_or_else(|| source.name_from_title(), |p| source.fill(p));
        let in_contest = name.split_once('/').map(|(c, p)| (folder_slug(c), folder_slug(p)));
        let mut taken = TakenNames::of(&workspace);

        let occupied =
            in_contest.as_ref().and_then(|(contest, name)| taken.folder_at(contest, name));
        let is_known = |listed: &&CatalogEntry| was_imported_earlier(listed, &source, occupied);
        if let Some(listed) = taken.catalog.iter().find(is_known) {
            return add_samples(&workspace.root.join(&listed.folder), import);
        }
        let occupant =
            occupied.and_then(|folder| taken.catalog.iter().find(|l| l.folder == folder));
        if let Some(listed) = occupant.filter(|listed| was_made_by_hand(listed, &source)) {
            let folder = workspace.root.join(&listed.folder);
            add_settings(&folder, import)?;
            return add_samples(&folder, import);
        }
        let place = match in_contest {
            Some((contest, problem)) => taken.reserve_in_contest(&contest, &problem),
            None => taken.reserve_similar(&name),
        };
        let judge_template = template::all_named(&workspace).remove(&source.judge());
        self.create(&lock, &[place], import, judge_template.as_deref())
    }
}

fn import_as(workspace: &WorkspaceManifest) -> Result<Option<&str>> {
    let Some(item) = workspace.get(&["metadata", "judge", IMPORT_AS.key]) else { return Ok(None) };
    let manifest = || short_path(&workspace.path());
    let pattern = item.as_str().context("`import-as` must be a string").with_context(manifest)?;
    source::check_pattern(pattern).with_context(manifest)?;
    Ok(Some(pattern))
}

/// Whether the existing problem `listed` is the one that the extension has just sent. `destination`
/// is the existing folder, if any, that the sent problem would be given.
///
/// A different title is accepted as a translation only if `listed` is in that folder. The link
/// alone is not enough, since some sites show every contest under the same link.
fn was_imported_earlier(
    listed: &CatalogEntry,
    source: &Source,
    destination: Option<&Path>,
) -> bool {
    (destination == Some(&listed.folder) || listed.title == source.title)
        && source.is_same_problem(&Source::new(&listed.title, "", &listed.url))
}

/// Whether the existing problem `listed` was made by hand with `new`: it has no link, and no title
/// that differs. A sent problem that would go in the same folder is then taken to be this problem.
fn was_made_by_hand(listed: &CatalogEntry, source: &Source) -> bool {
    listed.url.is_empty() && (listed.title.is_empty() || listed.title == source.title)
}

/// Adds the settings from the judge's page to an existing problem's manifest, except those that the
/// manifest already has. They include the link, so no other sent problem will be taken for this
/// one.
fn add_settings(folder: &Path, import: &Import) -> Result<()> {
    let path = folder.join("Cargo.toml");
    let mut document = manifest::read(&path)?;
    let table = metadata_table(&mut document, "judge").with_context(|| short_path(&path))?;
    for (key, value) in import.settings.to_string().parse::<DocumentMut>()?.iter() {
        table.entry(key).or_insert(value.clone());
    }
    manifest::write(&path, &document)?;
    for notice in &import.notices {
        console::say(format!("note: {notice}"));
    }
    Ok(())
}

/// Adds the imported samples that the problem does not have yet. No existing file is changed.
fn add_samples(folder: &Path, import: &Import) -> Result<()> {
    let cases_folder = packages::cases_folder_in(folder);
    let stored =
        if cases_folder.is_dir() { packages::find(&cases_folder)?.cases } else { Vec::new() };
    let trimmed = |text: &str| text.trim_end().lines().map(str::trim_end).join("\n");
    let read = |path: &Path| files::read_text(path).ok().map(|text| trimmed(&text));
    let by_input = (stored.iter())
        .filter_map(|stored| Some((read(&stored.case.input)?, stored)))
        .into_group_map();

    let mut added = 0;
    for (input, answer) in samples(import).unique() {
        let alike = by_input.get(&trimmed(input)).into_iter().flatten();
        let answers =
            alike.filter_map(|s| Some((&s.name, read(s.case.answer.file()?)?))).collect_vec();
        if answers.iter().any(|(_, known)| *known == trimmed(answer)) {
            continue;
        }
        let path =
            packages::add(&cases_folder, "sample", input.as_bytes(), Some(answer.as_bytes()))?;
        added += 1;
        if let Some((name, _)) = answers.first() {
            console::warn(format!(
                "{} has the input of {}, but the judge's answer, which differs; unless both are \
                 right, delete the wrong case",
                short_path(&path),
                one_line(name)
            ));
        }
    }
    let result = match added {
        0 => "which has all its samples".into(),
        _ => format!("which got {}", count(added, "new sample")),
    };
    console::say(format!(
        "{} is already in {}, {result}",
        import.label("title"),
        short_path(folder)
    ));
    note_differing_limits(folder, import)
}

/// The input and the answer of each imported sample, in the order that they have on the problem's
/// page.
fn samples(import: &Import) -> impl Iterator<Item = (&str, &str)> {
    let text = |path: String| match import.files.get(Path::new(&path))? {
        Contents::Text(text) => Some(text.as_str()),
        _ => None,
    };
    (1..).map_while(move |number| {
        text(format!("cases/sample-{number}.in")).zip(text(format!("cases/sample-{number}.ans")))
    })
}

fn note_differing_limits(folder: &Path, import: &Import) -> Result<()> {
    let path = folder.join("Cargo.toml");
    let manifest = manifest::read(&path)?;
    for key in [TIME_LIMIT.key, MEMORY_LIMIT.key] {
        let stored = lookup(&manifest, &["package", "metadata", "judge", key]);
        if let Some(sent) = import.settings.get(key).and_then(|value| value.as_integer())
            && stored.and_then(|item| item.as_integer()) != Some(sent)
        {
            let path = short_path(&path);
            console::say(format!("note: the page has `{key} = {sent}`, and {path} does not"));
        }
    }
    Ok(())
}
