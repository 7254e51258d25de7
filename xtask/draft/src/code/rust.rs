//! Reading code in Rust, as `input!` of shared-io or of proconio takes it.

use super::{Code, Type};
use crate::format::{Node, Notation, Operand, ScopeId, TOP_LEVEL, Term, VariableId};
use crate::formula::Function;
use itertools::Itertools;

/// A longer `input!` gets a line for each declaration.
const LONGEST_LINE: usize = 80;

struct Rust<'c, 'a>(&'c Code<'a>);

impl Notation for Rust<'_, '_> {
    fn operand(&self, operand: &Operand) -> Option<String> {
        self.0.operand(operand)
    }

    fn integer(&self, number: i128) -> String {
        number.to_string()
    }

    fn power(&self, base: String, exponent: String) -> Option<String> {
        (base == "2").then(|| format!("(1 << ({exponent}))"))
    }

    fn call(&self, function: Function, arguments: &[Term]) -> Option<String> {
        (function == Function::Bars).then_some(format!("{}.len()", self.term(&arguments[0])?))
    }
}

/// Whose `input!` the code calls.
#[derive(Clone, Copy)]
pub enum Macro {
    SharedIo,
    Proconio,
}

impl Macro {
    /// What stands before the first declaration.
    fn opening(self) -> &'static str {
        match self {
            Self::SharedIo => "input! { io,",
            Self::Proconio => "input! {",
        }
    }
}

pub fn write(code: &mut Code, reader: Macro) -> Option<()> {
    write_scope(code, TOP_LEVEL, reader)
}

fn write_scope(code: &mut Code, scope: ScopeId, reader: Macro) -> Option<()> {
    let (input, mut declarations) = (code.input, Vec::new());
    for node in &input[scope].nodes {
        match node {
            Node::Value(id) => {
                declarations.push(format!("{}: {}", input[*id].identifier, type_name(code, *id)))
            }
            Node::Repeat(list) if input.is_rectangular(*list) => {
                let (counts, columns) = code.table(*list)?;
                let mut declared = columns.iter().map(|&id| type_name(code, id)).join(", ");
                if columns.len() > 1 {
                    declared = format!("({declared})");
                }
                for count in counts.into_iter().rev() {
                    declared = format!("[{declared}; {}]", Rust(code).term(count)?);
                }
                declarations.push(format!("{}: {declared}", input.list_name(*list)));
            }
            Node::Repeat(repeat) => {
                flush(code, &mut declarations, reader);
                code.add(format!("for _ in 0..{} {{", Rust(code).term(input.count_of(*repeat)?)?));
                code.indented(|code| write_scope(code, *repeat, reader))?;
                code.add("}");
            }
            Node::Query(tag, kinds) => {
                let name = &input[*tag].identifier;
                declarations.push(format!("{name}: {}", type_name(code, *tag)));
                flush(code, &mut declarations, reader);
                for (position, &kind) in kinds.iter().enumerate() {
                    let before = if position == 0 { "" } else { "} else " };
                    code.add(format!(
                        "{before}if {name} == {} {{",
                        code.tag(*tag, kind, |letter| format!("{letter:?}"))?
                    ));
                    code.indented(|code| write_scope(code, kind, reader))?;
                }
                code.add("}");
            }
        }
    }
    flush(code, &mut declarations, reader);
    Some(())
}

/// Writes one `input!` for the declarations that have come together.
fn flush(code: &mut Code, declarations: &mut Vec<String>, reader: Macro) {
    let line = format!("{} {} }}", reader.opening(), declarations.join(", "));
    if line.len() > LONGEST_LINE {
        code.add(reader.opening());
        declarations.iter().for_each(|declaration| code.add(format!("    {declaration},")));
        code.add("}");
    } else if !declarations.is_empty() {
        code.add(line);
    }
    declarations.clear();
}

fn type_name(code: &Code, id: VariableId) -> &'static str {
    match code.type_of(id) {
        Type::Integer(name) => name,
        Type::Real => "f64",
        Type::Character => "char",
        Type::Word => "String",
    }
}
