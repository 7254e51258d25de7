//! What `listen` does with the page of a problem that the userscript sends.
//!
//! The page may come before or after the click that makes the problem. They are paired by their link.

use super::Scaffolder;
use super::drafting::{declares_bounds, install_draft, make_draft};
use super::import::userscript::SentPage;
use super::link::Link;
use super::name::TakenNames;
use crate::settings::Overrides;
use crate::support::console;
use crate::support::text::one_line;
use crate::workspace::{Problem, Workspace, WorkspaceManifest, folder_of};
use anyhow::{Context, Result};
use gridwalk_draft::{MOST_BYTES, Page, Refusal};
use std::path::Path;

/// Of the pages that have no problem yet, only the latest are kept.
const MOST_WAITING: usize = 64;

impl Scaffolder {
    pub fn receive_page(&mut self, page: SentPage) -> Result<()> {
        if page.html.len() > MOST_BYTES {
            let link = one_line(&page.url);
            console::status(format!("note: {link} has no draft: {}", Refusal::TooLarge));
            return Ok(());
        }
        self.waiting_pages.retain(|earlier| earlier.url != page.url);
        if self.waiting_pages.len() == MOST_WAITING {
            self.waiting_pages.remove(0);
        }
        self.waiting_pages.push(page);
        self.draft_waiting_pages()
    }

    /// Drafts from each page whose problem has been made.
    pub fn draft_waiting_pages(&mut self) -> Result<()> {
        if self.waiting_pages.is_empty() {
            return Ok(());
        }
        let catalog = TakenNames::of(&WorkspaceManifest::find()?).catalog;
        let problems =
            Vec::from_iter(catalog.iter().map(|listed| (Link::parse(&listed.url), listed)));
        for page in std::mem::take(&mut self.waiting_pages) {
            let link = Link::parse(&page.url);
            match problems.iter().find(|(known, _)| known.is_same_page(&link)) {
                Some((_, listed)) => {
                    if let Err(error) = self.draft(&listed.folder, &page) {
                        let title = one_line(&listed.title);
                        console::status(format!("note: {title} has no draft: {error:#}"));
                    }
                }
                None => self.waiting_pages.push(page),
            }
        }
        Ok(())
    }

    /// `folder` is the problem's, within the workspace.
    fn draft(&self, folder: &Path, page: &SentPage) -> Result<()> {
        let problem = self.problem_at(folder)?;
        if declares_bounds(&problem) {
            return Ok(());
        }
        let page = Page { text: &page.html, ..Page::default() };
        install_draft(&problem, &make_draft(&page, &problem.cases(None)?)?, &self.cancel)
    }

    fn problem_at(&self, folder: &Path) -> Result<Problem> {
        let workspace = Workspace::find_with(&[folder], &self.cancel)?;
        let mut packages = workspace.problem_packages().into_iter();
        let package = packages.find(|package| folder_of(package) == workspace.root.join(folder));
        let package = package.context("it is not among the workspace's members")?;
        Ok(workspace.problems(&[package], &Overrides::default())?.remove(0))
    }
}
