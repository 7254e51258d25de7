//! Telling the forms of a page apart, and bringing each into HTML.

use super::{copied, library_checker, markdown};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Html,
    /// Markdown with Library Checker's placeholders.
    LibraryChecker,
    /// Markdown, or text with TeX.
    Markdown,
    /// Text that was copied out of a browser.
    Copied,
}

impl Form {
    pub fn of(text: &str) -> Self {
        if text.starts_with('<') && text.contains("</") {
            Self::Html
        } else if text.contains("@{keyword.") {
            Self::LibraryChecker
        } else if text.contains('$') || text.contains("\\(") || text.contains("\n#") {
            Self::Markdown
        } else {
            Self::Copied
        }
    }

    pub fn to_html(self, text: &str, constants: &[(String, String)]) -> String {
        match self {
            Self::Html => text.into(),
            Self::LibraryChecker => markdown::to_html(&library_checker::expand(text, constants)),
            Self::Markdown => markdown::to_html(text),
            Self::Copied => copied::to_html(text),
        }
    }
}
