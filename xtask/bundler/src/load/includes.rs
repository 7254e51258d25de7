//! Evaluating the macros that read files or environment variables, since the judge's compiler has
//! neither.

use super::{Context, Folders, Loader};
use crate::error::{Error, Result};
use crate::syntax::{Token, TokenCursor};

/// A call of `include!`, `include_str!`, `include_bytes!` or `env!`.
pub struct Inclusion<'a> {
    first: &'a Token,
    name: &'static str,
    arguments: TokenCursor<'a>,
}

impl<'a> Inclusion<'a> {
    /// Takes such a call. If none starts at the cursor, the cursor does not move.
    pub fn parse(cursor: &mut TokenCursor<'a>) -> Option<Self> {
        let (first, mut rest) = (cursor.first()?, *cursor);
        rest.eat("::");
        if (rest.eat("std") || rest.eat("core")) && !rest.eat("::") {
            return None;
        }
        let name = rest.next_token()?.text;
        if !matches!(name, "include" | "include_str" | "include_bytes" | "env") {
            return None;
        }
        let arguments = rest.eat_macro_arguments()?;
        *cursor = rest;
        Some(Self { first, name, arguments })
    }
}

impl Loader<'_> {
    /// Writes the code that the call expands to.
    pub(super) fn include(
        &mut self,
        call: &Inclusion,
        folders: &Folders,
        context: Context,
    ) -> Result<()> {
        let argument = self.constant_string(call.arguments)?;
        let (path, files) = (folders.of_file.join(&argument), &self.sources.files);
        let literal = match call.name {
            "env" if argument == "CARGO_MANIFEST_DIR" => {
                return Err(Error::unsupported(
                    "this would put a path of your machine in the bundle",
                ));
            }
            "env" => format!("{:?}", self.environment_variable(&argument)?),
            "include_str" => {
                let text = String::from_utf8(files.read_bytes(&path).map_err(Error::unsupported)?);
                let complaint = || format!("{} is not UTF-8", files.describe(&path));
                format!("{:?}", text.map_err(|_| Error::unsupported(complaint()))?)
            }
            "include_bytes" => {
                let bytes = files.read_bytes(&path).map_err(Error::unsupported)?;
                format!("b\"{}\"", bytes.escape_ascii())
            }
            _ if context == Context::Module => {
                self.skip(call.first);
                return self.copy_file(&path, None, folders.depth + 1, context);
            }
            _ => {
                self.push_text(call.first, "(");
                self.copy_file(&path, None, folders.depth + 1, Context::Other)?;
                self.push_text(call.first, "\n)");
                return Ok(());
            }
        };
        self.push_text(call.first, literal);
        Ok(())
    }

    /// The value of a string literal, or of a `concat!` or `env!` whose arguments are constant too.
    fn constant_string(&self, mut cursor: TokenCursor) -> Result<String> {
        let unknown = || Error::unsupported("only a string literal can be bundled here");
        let first = cursor.next_token().ok_or_else(unknown)?;
        let arguments = cursor.eat_macro_arguments();
        match (first.text, arguments) {
            (_, None) => first.string_value().ok_or_else(unknown),
            ("concat", Some(parts)) => {
                parts.split_commas().into_iter().map(|part| self.constant_string(part)).collect()
            }
            ("env", Some(name)) => self.environment_variable(&self.constant_string(name)?),
            (name, _) => Err(Error::unsupported(format!("`{name}!` cannot be worked out here"))),
        }
    }

    fn environment_variable(&self, name: &str) -> Result<String> {
        self.krate.environment.get(name).cloned().ok_or_else(|| {
            let name = name.escape_debug();
            Error::unsupported(format!("a judge's compiler has no environment variable `{name}`"))
        })
    }
}
