//! Parsing a text by a format, which validates the text and can record what it holds.

mod measures;
mod parser;
mod raw;
mod seen;

pub use measures::{Comparison, Measures, Tally};
pub use raw::{count_tokens, fingerprint};
pub use seen::{MOST_PLACES, Seen};

use crate::syntax::*;
use crate::walk::Walk;
use parser::{Parser, quoted};
use std::fmt::{self, Display};

/// Where a text breaks a format.
#[derive(Debug)]
pub struct Violation {
    pub line: usize,
    pub column: usize,
    pub message: String,
    /// The place of the declaration or the rule that is broken. It is `None` if the text just goes on after the
    /// format has ended.
    pub rule: Option<Place>,
    /// If a token is of the wrong kind altogether, such as a word where an integer is expected, this is its field.
    pub(crate) malformed: Option<FieldId>,
}

impl Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let separator = if self.message.starts_with("in `") { "," } else { ":" };
        write!(f, "line {}, column {}{separator} {}", self.line, self.column, self.message)?;
        if let Some(place) = &self.rule {
            write!(f, " ({place})")?;
        }
        Ok(())
    }
}

/// What the parser should record as it goes. Each part is recorded only if it is given.
#[derive(Default)]
pub struct Notes<'a> {
    pub seen: Option<&'a mut Seen>,
    /// The *script* of the input: every value in order, and each decision whether a loop over the rest of the input
    /// goes on. The writer can write the same input again from a script.
    pub script: Option<&'a mut Vec<Value>>,
    pub measures: Option<(&'a mut Measures, &'a [Comparison])>,
    /// A loop, and a list that receives the offset in the text at which each of its rounds starts.
    pub rounds: Option<(RepeatId, &'a mut Vec<usize>)>,
}

impl SyntaxTree {
    /// Runs steps that read no input, and then evaluates `expr`. This is how a call of a `const fn` gets its value.
    pub fn constant_after(&self, steps: &[Step], expr: &Expr) -> Option<Value> {
        let tree = Self { body: steps.into(), ..self.clone() };
        let mut walk = Walk::new(&tree, Parser::new(&tree, "", Notes::default()), &|| false);
        walk.run().ok()?;
        expr.evaluate(&walk.state, &mut 0).ok()
    }

    pub(crate) fn measure(
        &self,
        text: &str,
        comparisons: &[Comparison],
    ) -> Result<Measures, Violation> {
        let mut measures = Measures::nothing(self, comparisons);
        self.parse(
            text,
            Notes { measures: Some((&mut measures, comparisons)), ..Notes::default() },
        )?;
        Ok(measures)
    }

    pub(crate) fn parse<'a>(&self, text: &'a str, notes: Notes<'a>) -> Result<(), Violation> {
        let mut walk = Walk::new(self, Parser::new(self, text, notes), &|| false);
        let walked = walk.run();
        let mut parser = walk.side;
        if let Some((measures, _)) = &mut parser.notes.measures {
            measures.add_totals(self, &walk.state);
        }
        let (message, rule) = match walked {
            Err(fault) => (fault.message, Some(fault.place)),
            Ok(()) if parser.is_at_end() => return Ok(()),
            Ok(()) => {
                (format!("expected the end of the input, found {}", quoted(parser.token())), None)
            }
        };
        let before = text[..parser.token_start].replace("\r\n", "\n");
        let line_start = before.rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let line = 1 + before.matches(['\n', '\r']).count();
        let column = 1 + before[line_start..].trim_start_matches('\u{FEFF}').chars().count();
        Err(Violation { line, column, message, rule, malformed: parser.malformed })
    }
}
