//! The files that bundles are made from.

use crate::error::{Error, ErrorKind, Result};
use crate::syntax::{Lexed, Position, leak, lex};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How files are read and named. An error is a whole message, which names the file.
pub trait Files: Send {
    /// Reads a file's text, without a byte-order mark, and with LF in place of CRLF.
    fn read_text(&self, path: &Path) -> std::result::Result<String, String>;
    fn read_bytes(&self, path: &Path) -> std::result::Result<Vec<u8>, String>;
    fn exists(&self, path: &Path) -> bool;
    /// The path as messages show it.
    fn describe(&self, path: &Path) -> String;
}

/// Reads and lexes each source once, however many bundles use it. The text is never freed.
pub struct Sources {
    pub(crate) files: Box<dyn Files>,
    /// Each file's path and text. [`Position::file`] is an index into this list.
    texts: Vec<(PathBuf, &'static str)>,
    lexed: HashMap<PathBuf, Arc<Lexed>>,
}

impl Sources {
    pub fn new(files: impl Files + 'static) -> Self {
        Self { files: Box::new(files), texts: Vec::new(), lexed: HashMap::new() }
    }

    pub(crate) fn tokens(&mut self, path: &Path) -> Result<Arc<Lexed>> {
        if let Some(known) = self.lexed.get(path) {
            return Ok(known.clone());
        }
        let text = without_shebang(leak(self.files.read_text(path).map_err(Error::unsupported)?));
        let file = self.texts.len() as u32;
        self.texts.push((path.to_owned(), text));
        let lexed = Arc::new(lex(text, file).map_err(|error| Error {
            kind: if error.is_syntax { ErrorKind::Syntax } else { ErrorKind::Unsupported },
            place: Some(self.place(Position { file, offset: error.offset })),
            message: error.message,
        })?);
        self.lexed.insert(path.to_owned(), lexed.clone());
        Ok(lexed)
    }

    /// Formats a position as `path:line:column`.
    pub(crate) fn place(&self, position: Position) -> String {
        let (path, text) = &self.texts[position.file as usize];
        let before = &text[..position.offset as usize];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
        format!("{}:{line}:{column}", self.files.describe(path))
    }

    /// Attaches `position` to the error, unless the error already says where it is.
    pub(crate) fn locate(&self, error: Error, position: Position) -> Error {
        Error { place: error.place.or_else(|| Some(self.place(position))), ..error }
    }
}

/// Removes a first line such as `#!/usr/bin/env ..`. Its line break stays, so that line numbers do
/// not change.
pub fn without_shebang(text: &str) -> &str {
    match text.strip_prefix("#!") {
        Some(rest) if !rest.trim_start().starts_with('[') => {
            &text[text.find('\n').unwrap_or(text.len())..]
        }
        _ => text,
    }
}
