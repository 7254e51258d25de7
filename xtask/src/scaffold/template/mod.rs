//! Making the files of a new problem from templates. There are three layers, and a later layer's
//! file replaces an earlier one's: the built-in files, the workspace's `.templates` folder, and a
//! named template's folder.

mod manifest;
mod values;

pub use manifest::Libraries;
pub use values::fill;

use super::part::{Part, RUST};
use super::reading_code;
use crate::scaffold::import::{Contents, Import};
use crate::support::placeholders::{Braces, Piece};
use crate::support::text::{one_line, short_path, suggestion};
use crate::support::{console, files};
use crate::workspace::manifest::subfolders;
use crate::workspace::{TEMPLATES, WorkspaceManifest, have_same_code};
use anyhow::{Context, Result};
use clap::ValueEnum;
use itertools::Itertools;
use manifest::example_section;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use values::{PLACEHOLDERS, Values};

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../../templates/", $name))
    };
}

/// The start of a named template's folder name, as in `.templates-cpp`. The folder lies beside
/// `.templates` and not inside it, because everything inside `.templates` is copied into every
/// problem.
const NAMED_PREFIX: &str = ".templates-";

pub struct Template<'a> {
    pub workspace: &'a WorkspaceManifest,
    /// The folder of a named template.
    pub named: Option<&'a Path>,
    /// The extension of the language to write in.
    pub extension: &'a str,
}

/// The folders of the workspace's named templates, by their names.
pub fn all_named(workspace: &WorkspaceManifest) -> BTreeMap<String, PathBuf> {
    let name = |folder: &Path| {
        Some(folder.file_name()?.to_str()?.strip_prefix(NAMED_PREFIX)?.to_lowercase())
    };
    let folders = subfolders(&workspace.root).into_iter();
    folders.filter_map(|folder| Some((name(&folder)?, folder))).collect()
}

pub fn find_named(workspace: &WorkspaceManifest, name: &str) -> Result<PathBuf> {
    let mut all = all_named(workspace);
    all.remove(&name.to_lowercase()).ok_or_else(|| {
        let hint = suggestion(name, all.keys().map(String::as_str));
        anyhow::anyhow!(
            "there is no template {NAMED_PREFIX}{} in the workspace{hint}",
            one_line(name)
        )
    })
}

impl Template<'_> {
    /// The user's template files, each as a pair: the path that the file gets within a problem's
    /// folder, and the path of the template file itself. A later file replaces an earlier or
    /// built-in file with the same path.
    fn own_files(&self) -> Result<Vec<(PathBuf, PathBuf)>> {
        let (usual, mut found) = (self.workspace.root.join(TEMPLATES), Vec::new());
        for layer in [usual.as_path()].into_iter().chain(self.named).filter(|layer| layer.is_dir())
        {
            for file in files::list(layer, |name| name == ".DS_Store")? {
                found.push((file.strip_prefix(layer)?.into(), file));
            }
        }
        Ok(found)
    }

    /// The text of the template for `part`, which is the user's own if there is one.
    fn text_of(&self, part: Part) -> Result<String> {
        let wanted = PathBuf::from(part.path(self.extension));
        match self.own_files()?.into_iter().rfind(|(path, _)| *path == wanted) {
            Some((_, file)) => files::read_text(&file),
            None => built_in(part, self.extension).map(String::from),
        }
    }

    /// Warns of each `{{word}}` in the user's templates that is not a known placeholder, since it
    /// may be misspelt. Text that does not start with a letter, such as `{{0}}` or `{{1, 2}}`, is
    /// taken for code.
    pub fn warn_of_unknown_placeholders(&self) -> Result<()> {
        for (_, file) in self.own_files()? {
            let text = files::read_text(&file)?;
            let unknown = Braces::Double.split(&text).into_iter().filter_map(|piece| match piece {
                Piece::Placeholder(word) if !PLACEHOLDERS.contains(&word) => Some(word),
                _ => None,
            });
            for word in unknown.filter(|word| word.starts_with(char::is_alphabetic)).unique() {
                let (file, hint) = (short_path(&file), suggestion(word, PLACEHOLDERS));
                console::warn(format!(
                    "{file}: {{{{{word}}}}} is no placeholder, so it stays{hint}"
                ));
            }
        }
        Ok(())
    }
}

fn built_in(part: Part, extension: &str) -> Result<&'static str> {
    part.template(extension).with_context(|| {
        format!(
            "there is no template for {}; write one in {TEMPLATES}, or choose c, cpp, java or python with --language",
            part.path(extension)
        )
    })
}

/// The built-in file for `part`, for a folder that has no title and no link to fill in.
pub fn for_plain_folder(part: Part, extension: &str) -> Result<String> {
    let template = built_in(part, extension)?;
    let stub = reading_code::stub(Path::new(&part.path(extension)), template);
    Ok(fill(template, &[("title", ""), ("url", ""), ("input", stub)]))
}

/// Whether a source in a plain folder is as `add solution` made it, apart from comments and blanks.
pub fn is_built_in_template(path: &Path, source: &str) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    for_plain_folder(Part::Solution, &extension).is_ok_and(|made| have_same_code(&made, source))
}

/// The files of a new problem, with their placeholders filled in. `name` is the package's name, and
/// `folder` is the problem's folder, relative to the workspace's root.
pub fn render(template: &Template, import: &Import, name: &str, folder: &Path) -> Result<Import> {
    let libraries = Libraries::of(template.workspace, folder);
    let main = match libraries.shared_io {
        Some(_) => template!("main.rs"),
        None => template!("main-without-shared-io.rs"),
    };
    let mut texts = BTreeMap::<PathBuf, String>::from([
        ("Cargo.toml".into(), template!("manifest.toml").into()),
        ("src/main.rs".into(), main.into()),
    ]);
    for (path, file) in template.own_files()? {
        texts.insert(path, files::read_text(&file)?);
    }
    let extension = template.extension;
    if extension != RUST {
        texts.insert(Part::Solution.path(extension).into(), template.text_of(Part::Solution)?);
    }
    for &part in Part::value_variants() {
        let Some(role) = part.role() else { continue };
        // The user's template for the manifest may name a helper's file, such as
        // `examples/brute.rs`. The crate would not build without that file, so add the built-in
        // version.
        if texts[Path::new("Cargo.toml")].contains(&part.path(RUST)) {
            texts.entry(part.path(RUST).into()).or_insert(built_in(part, RUST)?.into());
        }
        if import.needs == Some(role) {
            // A language that the user has added may have no template for the helper.
            let extension = if part.template(extension).is_some() { extension } else { RUST };
            if extension == RUST {
                libraries.for_a_helper(role)?;
            }
            texts.entry(part.path(extension).into()).or_insert(built_in(part, extension)?.into());
        }
    }

    let examples = texts.keys().filter_map(|path| example_section(name, path)).join("\n");
    let values = Values { workspace: template.workspace, import, name, folder, examples };
    let mut rendered = Import::default();
    for (path, text) in texts {
        let filled = values.fill(&path, &text);
        rendered.files.insert(path, Contents::Text(filled));
    }
    Ok(rendered)
}

/// Like [`render`], but makes the text of a single file, to be added to an existing problem.
pub fn render_part(
    template: &Template,
    part: Part,
    import: &Import,
    name: &str,
    folder: &Path,
) -> Result<String> {
    let (wanted, text) = (PathBuf::from(part.path(template.extension)), template.text_of(part)?);
    let examples = String::new();
    Ok(Values { workspace: template.workspace, import, name, folder, examples }
        .fill(&wanted, &text))
}
