//! The code that reads an input, for a solution to start from. It has no bounds, since the format holds those.

mod cpp;
mod python;
mod rust;

use crate::facts::ValueKind;
use crate::format::{Candidate, Input, Node, Operand, ScopeId, Term, VariableId};
use rust::Macro;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    /// Rust with shared-io, whose `input!` takes the `Io` first.
    Rust,
    /// Rust with proconio.
    Proconio,
    Cpp,
    Python,
}

/// The code that reads the candidate's input. Returns `None` if the language cannot write some length or type.
pub fn reading_code(candidate: &Candidate, language: Language) -> Option<String> {
    let mut code = Code { candidate, input: &candidate.input, lines: Vec::new(), depth: 0 };
    match language {
        Language::Rust => rust::write(&mut code, Macro::SharedIo)?,
        Language::Proconio => rust::write(&mut code, Macro::Proconio)?,
        Language::Cpp => cpp::write(&mut code)?,
        Language::Python => python::write(&mut code)?,
    }
    Some(code.lines.join("\n"))
}

/// The lines that have been written so far.
struct Code<'a> {
    candidate: &'a Candidate,
    input: &'a Input,
    lines: Vec<String>,
    depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    /// An integer, with the name of its type in Rust.
    Integer(&'static str),
    Real,
    Character,
    Word,
}

impl Code<'_> {
    fn add(&mut self, line: impl AsRef<str>) {
        self.lines.push("    ".repeat(self.depth) + line.as_ref());
    }

    fn indented(&mut self, write: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.depth += 1;
        write(self)?;
        self.depth -= 1;
        Some(())
    }

    fn type_of(&self, id: VariableId) -> Type {
        match self.input[id].kind {
            Some(ValueKind::Real) => Type::Real,
            Some(ValueKind::Character) => Type::Character,
            Some(ValueKind::Word) => Type::Word,
            _ => Type::Integer(self.input.integer_type(id, &self.candidate.plan.ranges[id.0])),
        }
    }

    /// The counts of a list or a table from the outermost, and the variables of one item.
    fn table(&self, mut list: ScopeId) -> Option<(Vec<&Term>, Vec<VariableId>)> {
        let mut counts = vec![self.input.count_of(list)?];
        while let [Node::Repeat(inner)] = self.input[list].nodes[..] {
            list = inner;
            counts.push(self.input.count_of(list)?);
        }
        Some((counts, self.input.columns(list)?))
    }

    /// Writes an operand of a list's length. That may be a value that was read before, but not the index of a loop.
    fn operand(&self, operand: &Operand) -> Option<String> {
        if let Operand::Value(id) = operand {
            Some(self.input[*id].identifier.clone())
        } else {
            None
        }
    }

    /// The tag of a kind of query as a literal. `character` writes one that is a character.
    fn tag(&self, tag: VariableId, kind: ScopeId, character: fn(char) -> String) -> Option<String> {
        let (_, text) = self.input.query_of(kind)?;
        Some(match self.type_of(tag) {
            Type::Character => character(text.parse().ok()?),
            Type::Word => format!("{text:?}"),
            _ => text.into(),
        })
    }
}
