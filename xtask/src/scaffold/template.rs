//! Making the files of a new problem from templates. There are three layers, and a later layer's
//! file replaces an earlier one's: the built-in files, the workspace's `.templates` folder, and a
//! named template's folder.

use super::part::{Part, RUST};
use super::reading_code;
use super::source::Source;
use crate::scaffold::import::{Contents, Import};
use crate::settings::{self, Role};
use crate::support::placeholders::{Braces, Piece};
use crate::support::text::{markdown, one_line, short_path, suggestion};
use crate::support::{console, files};
use crate::workspace::manifest::subfolders;
use crate::workspace::{TEMPLATES, WorkspaceManifest};
use anyhow::{Context, Result};
use clap::ValueEnum;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use time::OffsetDateTime;

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../templates/", $name))
    };
}

/// The start of a named template's folder name, as in `.templates-cpp`. The folder lies beside
/// `.templates` and not inside it, because everything inside `.templates` is copied into every
/// problem.
const NAMED_PREFIX: &str = ".templates-";
const PLACEHOLDERS: [&str; 11] = [
    "name",
    "title",
    "url",
    "contest",
    "letter",
    "date",
    "package",
    "settings",
    "dependencies",
    "examples",
    "input",
];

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

/// What one problem's placeholders stand for.
struct Values<'a> {
    workspace: &'a WorkspaceManifest,
    import: &'a Import,
    name: &'a str,
    folder: &'a Path,
    examples: String,
}

impl Values<'_> {
    /// Fills in the placeholders of `template`, which will become the file at `path`. The title and
    /// the link come from an online judge, so they are escaped to suit that kind of file.
    fn fill(&self, path: &Path, template: &str) -> String {
        let extension = path.extension().unwrap_or_default();
        let as_text = |text: &str| match extension.to_str() {
            Some("md") => markdown(text),
            Some("toml") => text.replace('\\', "\\\\").replace('"', "\\\""),
            // Java reads `\u000a` as a line break, even in a comment.
            Some("java") => in_a_comment(text).replace('\\', "\\\\"),
            _ => in_a_comment(text),
        };
        let (title, url) = (self.import.label("title"), self.import.label("url"));
        let is_plain_link = url.starts_with("http")
            && url.bytes().all(|b| b.is_ascii_graphic() && !b"<>".contains(&b));
        let link =
            if extension == "md" && is_plain_link { format!("<{url}>") } else { as_text(url) };
        let (contest, letter) = Source::new(title, "", url).contest_and_letter(self.folder);
        let mut settings = self.import.settings.clone();
        settings.insert(settings::TRY_LIMITS.key.into(), true.into());
        let now = OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc());
        let values: [&str; PLACEHOLDERS.len()] = [
            self.name,
            &as_text(if title.is_empty() { self.name } else { title }),
            &link,
            &contest,
            &letter,
            &now.date().to_string(),
            &package_lines(self.workspace),
            &settings.to_string(),
            &dependency_sections(self.workspace, Libraries::of(self.workspace, self.folder)),
            &self.examples,
            reading_code::stub(path, template),
        ];
        fill(template, &PLACEHOLDERS.into_iter().zip(values).collect_vec())
    }
}

/// Keeps `text` from ending the comment that it stands in. A final backslash is dropped, since in C
/// it would make the next line a part of the comment.
fn in_a_comment(text: &str) -> String {
    text.replace("*/", "* /").replace("/*", "/ *").trim_end_matches(['\\', ' ']).into()
}

/// The manifest lines that make a problem depend on shared-io and on gridwalk-kit. Each is `None`
/// if the workspace does not have that library.
pub struct Libraries {
    shared_io: Option<String>,
    kit: Option<String>,
}

impl Libraries {
    pub fn of(workspace: &WorkspaceManifest, folder: &Path) -> Self {
        let shared_io = dependency(workspace, "shared-io", "shared-io", folder);
        let kit = dependency(workspace, "gridwalk-kit", "xtask/kit", folder);
        Self { kit: kit.filter(|_| shared_io.is_some()), shared_io }
    }

    /// The manifest lines for both shared-io and gridwalk-kit, since the built-in templates of
    /// helper programs use both. It is an error if the workspace lacks either.
    pub fn for_a_helper(&self, role: Role) -> Result<String> {
        let both = self.shared_io.as_ref().zip(self.kit.as_ref());
        both.map(|(shared_io, kit)| format!("{shared_io}\n{kit}")).with_context(|| {
            let name = role.name();
            format!("for the {name}, add shared-io and gridwalk-kit to [workspace.dependencies]")
        })
    }
}

/// The manifest line with which the problem in the folder `from` depends on the library `name`. The
/// library must be under `[workspace.dependencies]`, or in the workspace's folder `path`.
fn dependency(
    workspace: &WorkspaceManifest,
    name: &str,
    path: &str,
    from: &Path,
) -> Option<String> {
    if workspace.get(&["dependencies", name]).is_some() {
        return Some(format!("{name}.workspace = true"));
    }
    let up = "../".repeat(from.iter().count());
    let is_there = workspace.root.join(path).join("Cargo.toml").is_file();
    is_there.then(|| format!("{name} = {{ path = \"{up}{path}\" }}"))
}

/// The `version` and `edition` lines of a new manifest. `rust-version` is left out on purpose,
/// because it would make `cargo add` pick old versions of libraries.
fn package_lines(workspace: &WorkspaceManifest) -> String {
    let line = |(key, default)| match workspace.get(&["package", key]) {
        Some(_) => format!("{key}.workspace = true"),
        None => format!("{key} = \"{default}\""),
    };
    [("version", "0.1.0"), ("edition", "2021")].map(line).join("\n")
}

fn dependency_sections(workspace: &WorkspaceManifest, libraries: Libraries) -> String {
    let Libraries { shared_io, kit } = libraries;
    let lints = match workspace.get(&["lints"]).is_some() {
        true => Some("[lints]\nworkspace = true"),
        false => shared_io.as_ref().map(|_| "[lints.clippy]\nprint_stdout = \"deny\""),
    };
    let itertools =
        workspace.get(&["dependencies", "itertools"]).map(|_| "itertools.workspace = true".into());
    let section = |title: &str, lines: Vec<Option<String>>| {
        [title.to_owned()].into_iter().chain(lines.into_iter().flatten()).join("\n")
    };
    let sections = [
        section("[dependencies]", vec![shared_io]),
        section("[dev-dependencies]", vec![kit, itertools]),
    ];
    sections.iter().map(String::as_str).chain(lints).join("\n\n")
}

/// The manifest's `[[example]]` section for `path`, if that is a Rust file directly in `examples`.
/// The example's name starts with the package's name, because Cargo builds the examples of all
/// crates into one folder.
fn example_section(name: &str, path: &Path) -> Option<String> {
    let stem = path
        .strip_prefix("examples")
        .ok()?
        .to_str()?
        .strip_suffix(".rs")
        .filter(|stem| !stem.contains(['/', '\\']))?;
    Some(format!("[[example]]\nname = \"{name}-{stem}\"\npath = \"examples/{stem}.rs\"\n"))
}

/// Replaces each `{{name}}` in `template` by its value. A line is dropped if one of its
/// placeholders has an empty value, and no letter or digit remains on the line.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let fill_line = |line: &str| {
        let mut has_blank = false;
        let parts = Braces::Double.fill(line, |name| {
            let (_, value) = values.iter().find(|(key, _)| *key == name)?;
            has_blank |= value.is_empty();
            Some(value.trim_end())
        });
        let filled = parts.concat();
        (!has_blank || filled.contains(char::is_alphanumeric)).then_some(filled)
    };
    let mut lines =
        template.lines().filter_map(fill_line).dedup_by(|a, b| a.is_empty() && b.is_empty());
    lines.join("\n").trim_end().to_owned() + "\n"
}
