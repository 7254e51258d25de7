//! Reading code in C++. It names `std::` in full, so that it compiles with or without `using namespace std`.

use super::{Code, Type};
use crate::format::{Node, Notation, Operand, ScopeId, TOP_LEVEL, Term, VariableId};
use crate::formula::Function;
use itertools::Itertools;

struct Cpp<'c, 'a>(&'c Code<'a>);

impl Notation for Cpp<'_, '_> {
    fn operand(&self, operand: &Operand) -> Option<String> {
        self.0.operand(operand)
    }

    fn integer(&self, number: i128) -> String {
        number.to_string()
    }

    fn power(&self, base: String, exponent: String) -> Option<String> {
        (base == "2").then(|| format!("(1LL << ({exponent}))"))
    }

    fn call(&self, function: Function, arguments: &[Term]) -> Option<String> {
        (function == Function::Bars)
            .then_some(format!("(long long){}.size()", self.term(&arguments[0])?))
    }
}

pub fn write(code: &mut Code) -> Option<()> {
    write_scope(code, TOP_LEVEL)
}

fn write_scope(code: &mut Code, scope: ScopeId) -> Option<()> {
    let (input, mut singles) = (code.input, Vec::new());
    for node in &input[scope].nodes {
        if let Node::Value(id) | Node::Query(id, _) = node {
            singles.push(*id);
        }
        if !matches!(node, Node::Value(_)) {
            read_singles(code, &std::mem::take(&mut singles))?;
        }
        match node {
            Node::Value(_) => {}
            Node::Repeat(list) if input.is_rectangular(*list) => read_table(code, *list)?,
            Node::Repeat(repeat) => {
                let index =
                    input.helper_name(if input.is_tests(*repeat) { "test" } else { "item" });
                code.add(format!("{} {{", loop_head(code, &index, input.count_of(*repeat)?)?));
                code.indented(|code| write_scope(code, *repeat))?;
                code.add("}");
            }
            Node::Query(tag, kinds) => {
                for (position, &kind) in kinds.iter().enumerate() {
                    let before = if position == 0 { "" } else { "} else " };
                    let value = code.tag(*tag, kind, |letter| format!("{letter:?}"))?;
                    code.add(format!("{before}if ({} == {value}) {{", input[*tag].identifier));
                    code.indented(|code| write_scope(code, kind))?;
                }
                code.add("}");
            }
        }
    }
    read_singles(code, &singles)
}

fn loop_head(code: &Code, index: &str, count: &Term) -> Option<String> {
    Some(format!("for (int {index} = 0; {index} < {}; {index}++)", Cpp(code).term(count)?))
}

fn read_singles(code: &mut Code, singles: &[VariableId]) -> Option<()> {
    let input = code.input;
    let names =
        |ids: &[VariableId], between| ids.iter().map(|&id| &input[id].identifier).join(between);
    for alike in singles
        .chunk_by(|&this, &that| type_name(code, this) == type_name(code, that))
        .collect_vec()
    {
        code.add(format!("{} {};", type_name(code, alike[0])?, names(alike, ", ")));
    }
    if !singles.is_empty() {
        code.add(format!("std::cin >> {};", names(singles, " >> ")));
    }
    Some(())
}

/// Reads a list or a table into one vector for each column.
fn read_table(code: &mut Code, list: ScopeId) -> Option<()> {
    let input = code.input;
    let (counts, columns) = code.table(list)?;
    let mut lines = Vec::new();
    for &id in &columns {
        let (mut vector, mut arguments) = (type_name(code, id)?.to_owned(), String::new());
        for count in counts.iter().rev() {
            let row =
                if arguments.is_empty() { arguments } else { format!(", {vector}({arguments})") };
            arguments = Cpp(code).term(count)? + &row;
            vector = format!("std::vector<{vector}>");
        }
        lines.push(format!("{vector} {}({arguments});", input[id].identifier));
    }
    let mut subscripts = String::new();
    for (depth, count) in counts.iter().enumerate() {
        let index = input.index_name(depth);
        lines.push("    ".repeat(depth) + &loop_head(code, &index, count)?);
        subscripts += &format!("[{index}]");
    }
    let cells =
        columns.iter().map(|&id| format!("{}{subscripts}", input[id].identifier)).join(" >> ");
    *lines.last_mut()? += &format!(" std::cin >> {cells};");
    lines.iter().for_each(|line| code.add(line));
    Some(())
}

/// Every integer is a `long long` if it can be, so that no product of two counts overflows.
fn type_name(code: &Code, id: VariableId) -> Option<&'static str> {
    Some(match code.type_of(id) {
        Type::Integer("i128") => return None,
        Type::Integer("u64") => "unsigned long long",
        Type::Integer(_) => "long long",
        Type::Real => "double",
        Type::Character => "char",
        Type::Word => "std::string",
    })
}
