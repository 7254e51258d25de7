//! Reading code in Python. It reads by the token, which is quick and does not depend on where the lines break.

use super::{Code, Type};
use crate::format::{Node, Notation, Operand, ScopeId, TOP_LEVEL, Term, VariableId};
use crate::formula::Function;
use itertools::Itertools;

struct Python<'c, 'a>(&'c Code<'a>);

impl Notation for Python<'_, '_> {
    fn operand(&self, operand: &Operand) -> Option<String> {
        self.0.operand(operand)
    }

    fn integer(&self, number: i128) -> String {
        number.to_string()
    }

    fn power(&self, base: String, exponent: String) -> Option<String> {
        Some(format!("pow({base}, {exponent})"))
    }

    fn call(&self, function: Function, arguments: &[Term]) -> Option<String> {
        (function == Function::Bars).then_some(format!("len({})", self.term(&arguments[0])?))
    }

    fn quotient_sign(&self) -> &str {
        "//"
    }
}

pub fn write(code: &mut Code) -> Option<()> {
    code.add("tokens = iter(open(0).read().split())");
    write_scope(code, TOP_LEVEL)
}

fn write_scope(code: &mut Code, scope: ScopeId) -> Option<()> {
    let input = code.input;
    if input[scope].nodes.is_empty() {
        code.add("pass");
    }
    for node in &input[scope].nodes {
        match node {
            Node::Value(id) => {
                code.add(format!("{} = {}", input[*id].identifier, read(code, *id)?))
            }
            Node::Repeat(list) if input.is_rectangular(*list) => {
                let (counts, columns) = code.table(*list)?;
                let reads: Vec<_> =
                    columns.iter().map(|&id| read(code, id)).collect::<Option<_>>()?;
                let mut table = reads.iter().join(", ");
                if columns.len() > 1 {
                    table = format!("({table})");
                }
                for count in counts.into_iter().rev() {
                    table = format!("[{table} for _ in range({})]", Python(code).term(count)?);
                }
                code.add(format!("{} = {table}", input.list_name(*list)));
            }
            Node::Repeat(repeat) => {
                code.add(format!(
                    "for _ in range({}):",
                    Python(code).term(input.count_of(*repeat)?)?
                ));
                code.indented(|code| write_scope(code, *repeat))?;
            }
            Node::Query(tag, kinds) => {
                let name = &input[*tag].identifier;
                code.add(format!("{name} = {}", read(code, *tag)?));
                for (position, &kind) in kinds.iter().enumerate() {
                    let keyword = if position == 0 { "if" } else { "elif" };
                    let value =
                        code.tag(*tag, kind, |letter| format!("{:?}", letter.to_string()))?;
                    code.add(format!("{keyword} {name} == {value}:"));
                    code.indented(|code| write_scope(code, kind))?;
                }
            }
        }
    }
    Some(())
}

/// The expression that reads a value. Returns `None` for a character that shares its token with others.
fn read(code: &Code, id: VariableId) -> Option<&'static str> {
    match code.type_of(id) {
        _ if code.input[id].is_joined => None,
        Type::Integer(_) => Some("int(next(tokens))"),
        Type::Real => Some("float(next(tokens))"),
        Type::Character | Type::Word => Some("next(tokens)"),
    }
}
