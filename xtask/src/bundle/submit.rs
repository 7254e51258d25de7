//! Handing a bundle to the user's tool for submitting. The runner itself never contacts a judge.

use crate::settings::SUBMIT;
use crate::settings::languages::Template;
use crate::support::build_tools::find_installed;
use crate::support::console;
use crate::support::text::{is_hidden, one_line, shell_command};
use crate::workspace::Workspace;
use anyhow::{Context, Result, anyhow, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

const PLACEHOLDERS: [&str; 3] = ["url", "file", "language"];

/// The link to a problem's page. It may come from a stranger's package, so it is checked to be a
/// web address. It can then be taken neither for an option nor for a file to open.
pub struct Link(String);

impl Link {
    pub fn new(text: String) -> Result<Self> {
        let is_web = ["https://", "http://"].iter().any(|scheme| text.starts_with(scheme));
        let is_one_word = !text.contains(|c: char| c.is_whitespace() || is_hidden(c));
        ensure!(
            is_web && is_one_word,
            "the problem's link `{}` is no web address; give one that starts with https://, with --url",
            one_line(&text)
        );
        Ok(Self(text))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The site's host name, in lower case and without a user or a port.
    pub fn host(&self) -> String {
        let authority = self.0.split(['/', '\\', '?', '#']).nth(2).unwrap_or_default();
        let with_port = authority.rsplit('@').next().unwrap_or_default();
        with_port.split(':').next().unwrap_or_default().to_lowercase()
    }
}

/// The command that the setting `submit` gives.
pub struct SubmitCommand {
    words: Template,
    program: PathBuf,
    root: PathBuf,
}

impl SubmitCommand {
    /// Reads and checks the setting. Returns `None` if the workspace does not have it.
    pub fn of(workspace: &Workspace) -> Result<Option<Self>> {
        let value = &workspace.judge_table()[SUBMIT];
        if value.is_null() {
            return Ok(None);
        }
        let read = || {
            let words = Template::try_from(value.clone()).map_err(|why| anyhow!(why))?;
            words.allow_only(&PLACEHOLDERS)?;
            let first = words.words().first().context("the command is empty")?;
            let program = find_installed(first.as_ref())
                .or_else(|| find_installed(workspace.root.join(first).as_os_str()))
                .with_context(|| format!("`{}` is not installed", one_line(first)))?;
            anyhow::Ok(Self { words, program, root: workspace.root.clone() })
        };
        read().map(Some).with_context(|| format!("{}: `{SUBMIT}`", workspace.origin("judge")))
    }

    pub fn needs_a_link(&self) -> bool {
        self.words.uses("url")
    }

    /// Runs the command in the workspace's root. It keeps the terminal, so that it can ask the user
    /// for a login or a confirmation.
    pub fn run(&self, link: Option<&Link>, file: &Path, language: &str) -> Result<()> {
        let file = std::path::absolute(file)?;
        let words = self.words.fill(&|name| {
            vec![match name {
                "url" => link.map_or("", Link::as_str).into(),
                "file" => (&file).into(),
                _ => language.into(),
            }]
        });
        let shown = Vec::from_iter(words.iter().map(|word| word.display().to_string()));
        console::status(format!("Running {}", shell_command(&shown)));
        let status = Command::new(&self.program).args(&words[1..]).current_dir(&self.root).status();
        let status = status.with_context(|| format!("cannot run `{}`", one_line(&shown[0])))?;
        ensure!(
            status.success(),
            "`{}` failed ({status}), so the solution may not have been sent",
            one_line(&shown[0])
        );
        Ok(())
    }
}
