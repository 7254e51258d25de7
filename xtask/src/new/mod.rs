//! `new` and `listen`: making a problem, whole or not at all.

mod companion;
mod http;
mod icpc;
mod import;
mod listen;
mod name;
mod site;
mod template;

pub use listen::listen;

use crate::cli::New;
use crate::judge::Status;
use crate::text::short_path;
use crate::workspace::{Workspace, cargo, folder_of, output_of};
use crate::{console, interrupt};
use anyhow::{Context, Result, ensure};
use import::Import;
use site::Site;
use std::fs;
use std::path::Path;

pub fn run(options: &New) -> Result<Status> {
    let site = Site::find()?;
    site.accept_name(&options.name)?;
    let import = options.from.as_deref().map_or(Ok(Import::default()), Import::from_path)?;
    create(&site, &options.name, import)?;
    Ok(Status::Passed)
}

fn create(site: &Site, name: &str, mut import: Import) -> Result<()> {
    // Outside `crates`, where Cargo would take a half-made folder for a member.
    let staging = tempfile::TempDir::with_prefix_in(".new-", &site.root)?;
    let (staged, folder) = (staging.path().join(name), site.crates().join(name));
    fs::create_dir_all(staged.join("cases"))?;
    template::add_to(&mut import, site, name)?;
    import.write_files(&staged)?;
    interrupt::check()?;
    fs::create_dir_all(site.crates())?;
    // This fails, and overwrites nothing, if the name has been taken in the meantime.
    fs::rename(&staged, &folder).with_context(|| format!("cannot make {}", short_path(&folder)))?;
    if let Err(error) = verify(site, &folder) {
        fs::rename(&folder, &staged)?;
        return Err(error.context(format!("{name} was not made")));
    }
    console::say(format!("Made {}, with {}", short_path(&folder), import.summary()));
    import.notices.iter().for_each(|notice| console::say(format!("note: {name}: {notice}")));
    Ok(())
}

/// A user's template can break the workspace, and with it `cargo xtask` itself.
fn verify(site: &Site, folder: &Path) -> Result<()> {
    let workspace = Workspace::at(&site.root)?;
    let is_new =
        |package: &&_| folder_of(package).canonicalize().ok() == folder.canonicalize().ok();
    let package = workspace.problem_packages().into_iter().find(is_new);
    ensure!(
        package.is_some(),
        "it would not be in the workspace; add \"crates/*\" to the workspace's members"
    );
    workspace.problems(package.as_slice(), &serde_json::Value::Null)?;
    let lock = |more: &[&str]| {
        output_of(cargo().args(["update", "--workspace"]).args(more).current_dir(&site.root))
    };
    lock(&["--offline"]).or_else(|_| lock(&[])).map(drop)
}
