//! Making new problems from templates. A problem is either made completely, or not made at all.

mod add;
mod click;
mod drafting;
pub mod import;
mod link;
mod lock;
mod membership;
mod name;
mod pages;
mod part;
mod reading_code;
mod repository;
mod source;
mod template;

pub use add::add;
pub use drafting::{install_draft, make_draft, say_what_is_left};
pub use part::Part;
pub use repository::start_repository;
pub use template::is_built_in_template;

use crate::scaffold::import::Import;
use crate::settings::{LANGUAGE, Overrides};
use crate::support::console;
use crate::support::text::short_path;
use crate::workspace::{self, Workspace, WorkspaceManifest, contests, folder_of, manifest};
use anyhow::{Context, Result};
use cargo_metadata::Package;
use gridwalk_exec::CancelToken;
use itertools::Itertools;
use lock::WorkspaceLock;
use membership::NewMember;
use name::{Destination, TakenNames};
use source::Source;
use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};
use template::Template;

/// Makes problems in the workspace around the current directory.
pub struct Scaffolder {
    /// The folder of the template that `--template` names. It is preferred to a template that is
    /// named after the problem's online judge.
    chosen_template: Option<PathBuf>,
    /// The name of the language that `--language` or the setting `language` gives, if either does.
    language: Option<String>,
    /// The file extension of `language`, or `rs` if no language is given.
    extension: String,
    has_checked_shared_io: bool,
    /// The pages that the userscript has sent for problems that have not been made yet, the oldest first.
    waiting_pages: Vec<import::userscript::SentPage>,
    cancel: CancelToken,
}

impl Scaffolder {
    pub fn new(
        template: Option<&str>,
        language: Option<&str>,
        cancel: &CancelToken,
    ) -> Result<Self> {
        let workspace = WorkspaceManifest::find()?;
        let chosen_template =
            template.map(|name| template::find_named(&workspace, name)).transpose()?;
        let set = workspace
            .get(&["metadata", "judge", LANGUAGE.key])
            .map(|item| item.as_str().context("`language` must be a string"));
        let (mut name, mut extension) = (None, part::RUST.to_owned());
        if let Some(wanted) = language.or(set.transpose()?) {
            let languages = Workspace::without_members()?.languages()?;
            let found = languages.named(wanted)?;
            (name, extension) = (Some(found.name.clone()), found.extension().into());
        }
        Ok(Self {
            chosen_template,
            language: name,
            extension,
            has_checked_shared_io: false,
            waiting_pages: Vec::new(),
            cancel: cancel.clone(),
        })
    }

    /// Locks the workspace. New problems' names are chosen while the lock is held, so that no other
    /// command takes the same names meanwhile.
    fn lock(&self) -> Result<WorkspaceLock> {
        WorkspaceLock::acquire(&WorkspaceManifest::find()?.root, &self.cancel)
    }

    /// Makes a problem for each of `names`. If any name is invalid or taken, no problem is made.
    pub fn create_all(&mut self, names: &[String], import: &Import) -> Result<()> {
        let lock = self.lock()?;
        let workspace = WorkspaceManifest::find()?;
        let mut taken = TakenNames::of(&workspace);
        let places: Vec<_> = names.iter().map(|name| taken.reserve(name)).try_collect()?;
        let judge_template = match import.label("url") {
            "" => None,
            url => template::all_named(&workspace).remove(&Source::new("", "", url).judge()),
        };
        self.create(&lock, &places, import, judge_template.as_deref())
    }

    /// Makes a problem at each of `places`. They succeed or fail together, so that Cargo has to
    /// load the workspace only once to check them all.
    fn create(
        &mut self,
        lock: &WorkspaceLock,
        places: &[Destination],
        import: &Import,
        judge_template: Option<&Path>,
    ) -> Result<()> {
        let manifest = WorkspaceManifest::find()?;
        let named = self.chosen_template.as_deref().or(judge_template);
        Template { workspace: &manifest, named, extension: &self.extension }
            .warn_of_unknown_placeholders()?;
        let folders =
            places.iter().map(|place| short_path(&manifest.root.join(&place.folder))).collect_vec();
        let (workspace, made) =
            try_to_make(self, lock, named, places, import).with_context(|| {
                let verb = if folders.len() == 1 { "was" } else { "were" };
                format!("{} {verb} not made", folders.join(", "))
            })?;
        let from = named.map_or(String::new(), |named| format!(" from {}", short_path(named)));
        for (folder, package) in folders.iter().zip(&made) {
            console::say(format!("Made {folder}{from}, with {}", import.summary()));
            if self.extension != part::RUST {
                console::say(format!(
                    "Write the solution in {folder}/{}",
                    Part::Solution.path(&self.extension)
                ));
            }
            for notice in &import.notices {
                console::say(format!("note: {}: {notice}", workspace.name_of(package)));
            }
        }
        if !self.has_checked_shared_io
            && let Some(package) = made.first()
        {
            self.has_checked_shared_io = true;
            if has_old_shared_io(&workspace, package, &self.cancel) {
                console::warn(
                    "this workspace's shared-io is too old for the templates; run `cargo update`",
                );
            }
        }
        Ok(())
    }
}

/// Makes the problems, and removes them all again if any step fails. `named` is the folder of a
/// named template, if one is used. Returns the workspace, and the packages of the new problems.
fn try_to_make(
    scaffolder: &Scaffolder,
    lock: &WorkspaceLock,
    named: Option<&Path>,
    places: &[Destination],
    import: &Import,
) -> Result<(Workspace, Vec<Package>)> {
    let Scaffolder { language, extension, cancel, .. } = scaffolder;
    // After a failure, the additions must be undone in reverse order. So each new member is pushed
    // to the front of a deque, which drops its items from the front.
    let mut members = VecDeque::new();
    for place in places {
        // Read the root manifest again, since making the previous problem may have added to its
        // `members`.
        let workspace = WorkspaceManifest::find()?;
        let template = &Template { workspace: &workspace, named, extension };
        let staged = lock.staging_folder(&place.package)?;
        fs::create_dir_all(staged.join("cases"))?;
        let rendered = template::render(template, import, &place.package, &place.folder)?;
        rendered.write_files(&staged, cancel)?;
        import.write_files(&staged, cancel)?;
        workspace::record_template(&staged)?;
        if let Some(language) = language {
            add::record_language(&staged, language)?;
        }
        cancel.check()?;
        members.push_front(NewMember::add(&workspace, &staged, &place.folder)?);
    }

    // Check that Cargo can still load the workspace. A mistake in a user's template can break the
    // workspace, and then `cargo xtask` itself would no longer run.
    let folders = places.iter().map(|place| &*place.folder).collect_vec();
    let workspace = Workspace::find_with(&folders, cancel)?;
    let mut made = Vec::new();
    for folder in &folders {
        let folder = workspace.root.join(folder).canonicalize()?;
        let is_new =
            |package: &&Package| folder_of(package).canonicalize().is_ok_and(|f| f == folder);
        let package = workspace.problem_packages().into_iter().find(is_new);
        let package =
            package.context("it would not be a binary crate among the workspace's members")?;
        made.push(package.clone());
    }
    workspace.problems(&made.iter().collect_vec(), &Overrides::default())?;
    workspace.update_lock_file(cancel)?;
    for contest in places.iter().filter_map(|place| place.contest.as_ref()).dedup() {
        contests::record_as_last(&workspace.root, contest)?;
    }
    members.into_iter().for_each(NewMember::keep);
    Ok((workspace, made))
}

/// Whether the problem uses a version of shared-io that is too old to have `input!`. The feature
/// `lean` is tested for, because it is in exactly the versions that have `input!`.
fn has_old_shared_io(workspace: &Workspace, problem: &Package, cancel: &CancelToken) -> bool {
    let shared_io = problem.dependencies.iter().find(|found| found.name == "shared-io");
    match shared_io.map(|found| &found.path) {
        None => false,
        Some(Some(path)) => manifest::read(path.join("Cargo.toml").as_std_path())
            .is_ok_and(|found| manifest::lookup(&found, &["features", "lean"]).is_none()),
        Some(None) => {
            let is_old = |p: &Package| p.name == "shared-io" && !p.features.contains_key("lean");
            let found = workspace.resolve(&[], cancel);
            found.is_ok_and(|found| found.packages.iter().any(is_old))
        }
    }
}
