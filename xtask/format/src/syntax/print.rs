//! Writing a format out, as a format file.

use super::*;
use std::fmt::{self, Display, Formatter, Write};

impl Display for Place {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl Display for SyntaxTree {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut printer =
            Printer { tree: self, text: String::new(), loops: Vec::new(), known: Vec::new() };
        printer.steps(&self.body, 0);
        f.write_str(&printer.text)
    }
}

/// How tightly an operator binds, and its spelling. An operator at the level [`CALL`] is written as a function
/// call.
fn spelling(operator: Binary) -> (u8, &'static str) {
    use Binary::*;
    match operator {
        Or => (1, "||"),
        And => (2, "&&"),
        Equal => (3, "=="),
        NotEqual => (3, "!="),
        Less => (3, "<"),
        AtMost => (3, "<="),
        Greater => (3, ">"),
        AtLeast => (3, ">="),
        BitOr => (4, "|"),
        BitXor => (CALL, "xor"),
        BitAnd => (6, "&"),
        ShiftLeft => (7, "<<"),
        ShiftRight => (7, ">>"),
        Add => (8, "+"),
        Subtract => (8, "-"),
        Multiply => (9, "*"),
        Divide => (9, "/"),
        Remainder => (9, "%"),
        Min => (CALL, "min"),
        Max => (CALL, "max"),
        Pow => (CALL, "pow"),
        Count => (CALL, "count"),
        Contains => (CALL, "contains"),
        Index => (CALL, ""),
    }
}

const PREFIX: u8 = 10;
const CALL: u8 = 11;

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts).join(", ")
}

fn promised<'a>(promises: impl IntoIterator<Item = &'a Promise>) -> String {
    let names = Vec::from_iter(promises.into_iter().map(|promise| promise.name()));
    if names.is_empty() { String::new() } else { format!(" as {}", names.join(" + ")) }
}

fn constant(value: &Value) -> String {
    match value {
        Value::Int(number) => number.to_string(),
        Value::Float(number) => format!("{number:?}"),
        Value::Bool(truth) => truth.to_string(),
        Value::Tuple(parts) => format!("({})", joined(parts.iter().map(constant))),
        Value::List(items) => {
            match value.letters().filter(|word| !word.iter().any(|c| c.is_control())) {
                Some(letters) => format!("{:?}", String::from_iter(letters)),
                None => format!("[{}]", joined(items.iter().map(constant))),
            }
        }
        Value::Unset | Value::Set(_) => "_".into(),
    }
}

impl SyntaxTree {
    pub(crate) fn show(&self, expr: &Expr) -> String {
        self.operand(expr, 0)
    }

    /// Prints an expression, in brackets unless it binds at least as tightly as `needed`.
    fn operand(&self, expr: &Expr, needed: u8) -> String {
        let (binding, text) = match expr {
            Expr::Constant(value) => {
                (if value.float() < Some(0.0) { PREFIX } else { CALL }, constant(value))
            }
            Expr::Char(letter) => (CALL, format!("{letter:?}")),
            Expr::Variable(variable) => (CALL, self[*variable].name.clone()),
            Expr::Tuple(parts) => {
                (CALL, format!("({})", joined(parts.iter().map(|part| self.show(part)))))
            }
            Expr::Unary(operator, inner) => {
                // The operand is printed only once, or each further sign would double the time.
                let needed = match operator {
                    Unary::Sum => 0,
                    Unary::AsInteger(_) | Unary::AsFloat => PREFIX,
                    _ => CALL,
                };
                let inner = self.operand(inner, needed);
                match operator {
                    Unary::Negate => (PREFIX, format!("-{inner}")),
                    Unary::Not => (PREFIX, format!("!{inner}")),
                    Unary::Abs => (CALL, format!("{inner}.abs()")),
                    Unary::Len => (CALL, format!("{inner}.len()")),
                    Unary::Sum => (CALL, format!("sum({inner})")),
                    Unary::Field(index) => (CALL, format!("{inner}.{index}")),
                    Unary::AsInteger(to) => (CALL, format!("({inner} as {})", to.name)),
                    Unary::AsFloat => (CALL, format!("({inner} as f64)")),
                }
            }
            Expr::Binary(operator, sides) => {
                let ((binding, word), [left, right]) = (spelling(*operator), &**sides);
                // `a < b < c` is not allowed, so a comparison on the left of another one needs brackets.
                let on_the_left = binding + u8::from(operator.opposite().is_some());
                let text = match (binding, word) {
                    (_, "") => format!("{}[{}]", self.operand(left, CALL), self.show(right)),
                    (_, "contains") => {
                        format!("{}.contains({})", self.operand(left, CALL), self.show(right))
                    }
                    (CALL, _) => format!("{word}({}, {})", self.show(left), self.show(right)),
                    _ => format!(
                        "{} {word} {}",
                        self.operand(left, on_the_left),
                        self.operand(right, binding + 1)
                    ),
                };
                (binding, text)
            }
        };
        if binding < needed { format!("({text})") } else { text }
    }

    fn bounds(&self, bounds: &Bounds) -> String {
        let [low, high] =
            [&bounds.low, &bounds.high].map(|end| end.iter().map(|end| self.show(end)));
        let dots = if bounds.is_exclusive || bounds.high.is_none() { ".." } else { "..=" };
        low.chain([dots.into()]).chain(high).collect()
    }

    fn declared(&self, declared: &Declared) -> String {
        match declared {
            Declared::Field(field) => self.field(&self[*field]),
            Declared::Tuple(parts, promises) => {
                format!(
                    "({}){}",
                    joined(parts.iter().map(|part| self.declared(part))),
                    promised(promises)
                )
            }
            Declared::List(list) => {
                let len =
                    String::from_iter(list.len.given().map(|len| format!("; {}", self.show(len))));
                let distinct = list.has_distinct_items.then_some(&Promise::Distinct);
                format!(
                    "[{}{len}]{}",
                    self.declared(&list.item),
                    promised(list.promises.iter().chain(distinct))
                )
            }
        }
    }

    fn field(&self, field: &Field) -> String {
        let has_bounds = field.bounds.ends().next().is_some();
        let promise = promised(&field.promise);
        let number = |name: &str| match has_bounds {
            true => format!("{name}{promise} in {}", self.bounds(&field.bounds)),
            false => format!("{name}{promise}"),
        };
        let of = |alphabet: &Option<String>| {
            String::from_iter(alphabet.iter().map(|a| format!(" of {a:?}"))) + &promise
        };
        match (&field.kind, &field.bounds.low) {
            _ if !field.words.is_empty() => format!("String of {:?}", field.words),
            (Kind::Integer(integer), _) => number(integer.name),
            (Kind::Float, _) => {
                number(&field.decimals.map_or("f64".into(), |most| format!("f64({most})")))
            }
            (Kind::Literal(text), _) => format!("{text:?}"),
            (Kind::Char(alphabet), _) => format!("char{}", of(alphabet)),
            (Kind::Word(alphabet) | Kind::Line(alphabet), low) => {
                let length = match low {
                    Some(len) if field.has_one_length() => format!("({})", self.show(len)),
                    _ if has_bounds => format!("({})", self.bounds(&field.bounds)),
                    _ => String::new(),
                };
                let name = if let Kind::Line(_) = field.kind { "Line" } else { "String" };
                format!("{name}{length}{}", of(alphabet))
            }
        }
    }

    fn pattern(&self, pattern: &Pattern) -> String {
        match pattern {
            Pattern::Variable(variable) => self[*variable].name.clone(),
            Pattern::Tuple(parts) => {
                format!("({})", joined(parts.iter().map(|part| self.pattern(part))))
            }
        }
    }

    /// Whether a declaration's first token is on the same line as the token before it.
    fn continues_line(&self, declared: &Declared) -> bool {
        let gap = match declared {
            Declared::Field(field) => self[*field].gap,
            Declared::Tuple(parts, _) => return self.continues_line(&parts[0]),
            Declared::List(list) => match list.len {
                Length::Given(_) => self[list.id].opening,
                Length::Read(field) => self[field].gap,
            },
        };
        !gap.breaks_line()
    }
}

struct Printer<'a> {
    tree: &'a SyntaxTree,
    text: String,
    /// The loops around the present step. A block that is no loop is `None`.
    loops: Vec<Option<RepeatId>>,
    /// The variables that have been introduced, so that a later `Let` is an assignment.
    known: Vec<VariableId>,
}

impl Printer<'_> {
    fn line(&mut self, depth: usize, text: impl Display) {
        let _ = writeln!(self.text, "{:1$}{text}", "", 4 * depth);
    }

    fn steps(&mut self, steps: &[Step], depth: usize) {
        let (tree, mut follows_read) = (self.tree, false);
        for step in steps {
            let (line, continues) = match &step.action {
                Action::Read(_, declared @ Declared::Field(field))
                    if matches!(tree[*field].kind, Kind::Literal(_)) =>
                {
                    (tree.declared(declared), tree.continues_line(declared))
                }
                Action::Read(pattern, declared) => {
                    self.known.extend(pattern.variables());
                    let line = format!("{}: {}", tree.pattern(pattern), tree.declared(declared));
                    (line, tree.continues_line(declared))
                }
                Action::Rule(condition) => (format!("where {}", tree.show(condition)), true),
                Action::Unique(value) => (format!("where once({})", tree.show(value)), true),
                Action::Sum { term, bound, .. } => {
                    (format!("where sum({}) <= {}", tree.show(term), tree.operand(bound, 4)), true)
                }
                other => {
                    self.statement(other, depth);
                    follows_read = false;
                    continue;
                }
            };
            if follows_read && continues {
                self.text.pop();
                self.line(0, format_args!(", {line}"));
            } else {
                self.line(depth, line);
            }
            follows_read = true;
        }
    }

    fn statement(&mut self, action: &Action, depth: usize) {
        let tree = self.tree;
        match action {
            Action::Let(pattern, expr) => {
                let is_new =
                    pattern.variables().iter().any(|variable| !self.known.contains(variable));
                self.known.extend(pattern.variables());
                let opening = if is_new { "let " } else { "" };
                self.line(
                    depth,
                    format!("{opening}{} = {}", tree.pattern(pattern), tree.show(expr)),
                );
            }
            Action::Change(set, change) => {
                let name = &tree[*set].name;
                let line = match change {
                    SetChange::Create => format!("let {name} = set()"),
                    SetChange::Insert(value) => format!("{name}.insert({})", tree.show(value)),
                    SetChange::Remove(value) => format!("{name}.remove({})", tree.show(value)),
                };
                self.line(depth, line);
            }
            Action::If { condition, then, otherwise } => {
                self.line(depth, format!("if {} {{", tree.show(condition)));
                self.steps(then, depth + 1);
                if !otherwise.is_empty() {
                    self.line(depth, "} else {");
                    self.steps(otherwise, depth + 1);
                }
                self.line(depth, "}");
            }
            Action::Loop { id, head, body } => self.repeat(*id, head, body, depth),
            Action::Exit(Exit { jump, .. }) => {
                let (word, id) = match *jump {
                    Jump::Break(id) => ("break", id),
                    Jump::Continue(id) => ("continue", id),
                    Jump::End => return self.line(depth, "return"),
                };
                match self.loops.last() == Some(&Some(id)) {
                    true => self.line(depth, word),
                    false => self.line(depth, format!("{word} 'loop{}", id.0)),
                }
            }
            Action::Read(..) | Action::Rule(_) | Action::Unique(_) | Action::Sum { .. } => {}
        }
    }

    fn repeat(&mut self, id: RepeatId, head: &Head, body: &[Step], depth: usize) {
        let tree = self.tree;
        let opening = match head {
            Head::For(variable, range) => {
                format!("for {} in {} ", tree[*variable].name, tree.bounds(range))
            }
            Head::While(condition) if *condition == Expr::bool(true) => "loop ".into(),
            Head::While(condition) => format!("while {} ", tree.show(condition)),
            Head::MoreInput => "while has_more() ".into(),
            Head::Once => String::new(),
        };
        let before = std::mem::take(&mut self.text);
        self.loops.push((!matches!(head, Head::Once)).then_some(id));
        self.steps(body, depth + 1);
        self.loops.pop();
        let body = std::mem::replace(&mut self.text, before);
        let label = format!("'loop{}", id.0);
        let label = if body.contains(&format!("{label}\n")) { label + ": " } else { String::new() };
        self.line(depth, format!("{label}{opening}{{"));
        self.text += &body;
        self.line(depth, "}");
    }
}
