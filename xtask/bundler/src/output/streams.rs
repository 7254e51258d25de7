//! Walking expressions: the calls that make, fill, flush or overtake a buffer.

use super::flow::take_expression;
use super::{Found, LONGEST_WALK, OutputFault, Stream, Variable, Walk, join};
use crate::macros::as_plain_code;
use crate::prune::graph::Namespace;
use crate::prune::resolve::{Resolution, Target};
use crate::syntax::{Kind, Name, Path, Position, Token, TokenCursor};

/// The member of shared-io's `Readable`, which runs whenever something is read.
pub const READS_A_VALUE: &str = "read_from";
/// std has no method of these names, so they show that a value of unknown type is an `Io`.
const WRITES_OF_IO: [&str; 5] =
    ["writeln", "writeln_joined", "write_lines", "write_grid", "write_yes_no"];

impl Walk<'_> {
    /// Takes a path, a call, a field, a pair of brackets, or else one token.
    pub(super) fn operand(
        &mut self,
        cursor: &mut TokenCursor,
        value: Option<Stream>,
    ) -> Option<Stream> {
        let first = cursor.first()?;
        if let Some(inside) = cursor.eat_any_group() {
            return if first.text == "{" { self.block(inside) } else { self.code(inside) };
        }
        let Some(path) = Path::parse(cursor) else {
            cursor.next_token();
            let name = (first.text == ".").then(|| cursor.eat_kind(Kind::Word)).flatten()?;
            return match take_arguments(cursor) {
                Some(arguments) => self.method(value, name, arguments),
                None => self.fields.get(name.name()).copied(),
            };
        };
        let mut rest = *cursor;
        if let Some(arguments) = rest.eat("!").then(|| rest.eat_any_group()).flatten() {
            *cursor = rest;
            return self.macro_call(&path, first.position, arguments);
        }
        // It names a field in a struct's literal.
        if cursor.peek() == ":" {
            return None;
        }
        match take_arguments(cursor) {
            Some(arguments) => {
                let value = self.function(&path, first.position, arguments);
                // Kept or passed on, stdout may be written to where it cannot be followed.
                let next = cursor.peek_at(if cursor.peek_at(1) == "lock" { 4 } else { 0 });
                if value == Some(Stream::Stdout) && next != "." {
                    // Members are called by name alone, so a writer's `new` is walked for any `new`.
                    let held = self.held?;
                    let writer = held.writer.filter(|_| !self.frame.is_member);
                    self.report(OutputFault::Overtaken, first.position, held.io.or(writer));
                }
                value
            }
            None => match self.variable(&path) {
                Some(&Variable::Value(stream)) => stream,
                Some(Variable::Flag(_)) => None,
                // Whoever is given a function may call it.
                _ => {
                    self.repeatedly(|walk| _ = walk.call_named(&path, &[]));
                    None
                }
            },
        }
    }

    pub(super) fn variable(&self, path: &Path) -> Option<&Variable> {
        let found = self.frame.variables.iter().rfind(|(name, _)| path.segments == [*name]);
        found.map(|(_, variable)| variable)
    }

    /// An `input!` that mentions a flag may declare a new variable of that name.
    fn forget_flags_in(&mut self, list: TokenCursor) {
        let variables = &mut self.frame.variables;
        for name in list.tokens().iter().filter(|token| token.is_segment()).map(|word| word.name())
        {
            if let Some((_, Variable::Flag(_))) = variables.iter().rfind(|known| known.0 == name) {
                variables.push((name, Variable::Value(None)));
            }
        }
    }

    fn arguments(&mut self, mut list: TokenCursor) -> Vec<Option<Stream>> {
        let mut values = Vec::new();
        while !list.is_empty() {
            values.push(self.code(take_expression(&mut list)));
            list.next_token();
        }
        values
    }

    /// Calls a closure or a function of the solution or its libraries, if the path means one.
    fn call_named(&mut self, path: &Path, arguments: &[Option<Stream>]) -> Option<Stream> {
        let variables = &mut self.frame.variables;
        if let Some(index) = variables.iter().rposition(|(name, _)| path.segments == [*name]) {
            let Variable::Closure(tokens) = variables[index].1.clone() else { return None };
            // It sees only the variables that came before it.
            let later = variables.split_off(index);
            let value = self.closure(TokenCursor::new(&tokens), arguments);
            self.frame.variables.extend(later);
            return value;
        }
        let found = self.graph.resolve(path, self.frame.scope, Namespace::Value);
        let is_ours = found.nodes().next().is_some() || path.segments[0] == "Self";
        match found.members.last() {
            Some(name) if is_ours => self.call_member(name, arguments),
            _ => self.call_any(found.nodes(), arguments),
        }
    }

    fn call_member(&mut self, name: Name, arguments: &[Option<Stream>]) -> Option<Stream> {
        let (before, members) = (self.held, self.members.get(name)?.clone());
        let value = self.call_any(members, arguments);
        // If it is a method of std's by the same name, it returns.
        self.held = self.held.or(before.map(|_| Default::default()));
        value
    }

    fn function(&mut self, path: &Path, at: Position, list: TokenCursor) -> Option<Stream> {
        let found = self.graph.resolve(path, self.frame.scope, Namespace::Value);
        let is_ours = self.variable(path).is_some() || path.segments[0] == "Self";
        let foreign = foreign_name(&found).filter(|_| !is_ours);
        match foreign {
            Some("run" | "run_with_stack") => return self.run(list),
            // It writes to a string.
            Some("run_str") => return None,
            _ => {}
        }
        let arguments = self.arguments(list);
        let stream = arguments.iter().find_map(|argument| *argument);
        match foreign {
            None => return self.call_named(path, &arguments),
            Some("stdout") => return Some(Stream::Stdout),
            Some("exit") if stream == Some(Stream::Io) => self.held = None,
            Some("exit") => {
                // Any other status is a runtime error, whatever the output.
                let is_failure = matches!(list.tokens(), [status] | [_, status]
                    if status.text.parse::<u8>().is_ok_and(|status| status != 0));
                let held = self.held.take().filter(|_| !is_failure)?;
                self.report(OutputFault::Lost, at, held.io.or(held.writer));
            }
            Some("abort") if list.is_empty() => self.held = None,
            // A value of unknown type may be a struct that holds the writer.
            Some("drop") => self.flush(stream.unwrap_or(Stream::BufWriter)),
            Some("new" | "with_capacity") if stream.is_some() => return self.wrap(path, stream?),
            Some("flush") => self.flush(stream?),
            Some("Ok" | "Some") => return stream,
            Some(name) if name.starts_with("write") || name == "copy" => self.write(stream?, at),
            // As in `T::solve(io)`.
            Some(name) => return stream.and_then(|_| self.call_member(name, &arguments)),
        }
        None
    }

    /// `shared_io::run(solve)` gives `solve` an `Io`, and flushes it afterwards.
    fn run(&mut self, mut list: TokenCursor) -> Option<Stream> {
        self.has_io = true;
        let mut solve = take_expression(&mut list);
        if list.eat(",") && !list.is_empty() {
            solve = take_expression(&mut list);
        }
        solve.eat("move");
        match Path::parse(&mut solve.clone()) {
            Some(path) => self.call_named(&path, &[Some(Stream::Io)]),
            None => self.closure(solve, &[Some(Stream::Io)]),
        };
        self.flush(Stream::Io);
        None
    }

    /// What `Type::new(inner)` gives.
    fn wrap(&mut self, constructor: &Path, inner: Stream) -> Option<Stream> {
        let mut path = constructor.clone();
        path.segments.pop();
        let stream =
            match foreign_name(&self.graph.resolve(&path, self.frame.scope, Namespace::Type)) {
                Some("Io") => Stream::Io,
                Some("BufWriter") => Stream::BufWriter,
                _ => return Some(inner),
            };
        self.note_made(stream);
        Some(stream)
    }

    fn method(
        &mut self,
        receiver: Option<Stream>,
        name: &Token,
        list: TokenCursor,
    ) -> Option<Stream> {
        let (arguments, at, name) = (self.arguments(list), name.position, name.name());
        let is_ours = self.members.contains_key(name);
        let is_io = self.has_io && !is_ours && WRITES_OF_IO.contains(&name);
        match (receiver.or(is_io.then_some(Stream::Io)), name) {
            (Some(stream), "lock" | "by_ref" | "unwrap" | "borrow_mut") => return Some(stream),
            (Some(stream), "flush" | "into_inner") => self.flush(stream),
            (Some(Stream::Io), "exit") => self.held = None,
            (Some(stream), _) if !is_ours && name.starts_with("write") => self.write(stream, at),
            (Some(stream), "write" | "writeln" | "write_all") => self.write(stream, at),
            (Some(Stream::Io), _) if name.starts_with("read") || name == "has_more" => self.read(),
            (None, "flush") => {
                [Stream::Io, Stream::BufWriter].into_iter().for_each(|s| self.flush(s))
            }
            (None, "write_to") if arguments == [Some(Stream::Io)] => self.write(Stream::Io, at),
            _ => return self.call_member(name, &[&[receiver], &arguments[..]].concat()),
        }
        None
    }

    fn macro_call(&mut self, path: &Path, at: Position, list: TokenCursor) -> Option<Stream> {
        let found = self.graph.resolve(path, self.frame.scope, Namespace::Macro);
        let limit = LONGEST_WALK.saturating_sub(self.steps);
        // Of several macros by one name, a later one hides an earlier one.
        if let Some(node) = found.nodes().max() {
            let expansion = self.graph.definition_of(node)?.expand(list.tokens(), limit).ok()??;
            self.steps += expansion.tokens.len();
            return self.code(TokenCursor::new(&as_plain_code(&expansion.tokens)));
        }
        let name = foreign_name(&found).unwrap_or(path.last());
        let arguments = if name == "input" { Vec::new() } else { self.arguments(list) };
        match name {
            "print" | "println" if self.frame.is_fastout => self.write(Stream::BufWriter, at),
            "print" | "println" => self.write(Stream::Stdout, at),
            "write" | "writeln" => self.write((*arguments.first()?)?, at),
            "panic" | "todo" | "unimplemented" | "unreachable" => self.held = None,
            "input" => {
                self.forget_flags_in(list);
                self.read()
            }
            _ => {}
        }
        None
    }

    fn write(&mut self, stream: Stream, at: Position) {
        let Some(held) = &mut self.held else { return };
        let overtaken = match stream {
            Stream::Io => {
                held.io.get_or_insert(at);
                None
            }
            Stream::BufWriter => {
                held.writer.get_or_insert(at);
                held.io
            }
            Stream::Stdout => held.io.or(held.writer),
        };
        self.ever_held = join(Some(self.ever_held), self.held).unwrap_or_default();
        self.report(OutputFault::Overtaken, at, overtaken);
    }

    fn read(&mut self) {
        if self.is_interactive {
            self.flush(Stream::Io);
        }
        self.repeatedly(|walk| _ = walk.call_member(READS_A_VALUE, &[Some(Stream::Io)]));
    }

    pub(super) fn flush(&mut self, stream: Stream) {
        match (&mut self.held, stream) {
            (Some(held), Stream::Io) => held.io = None,
            (Some(held), Stream::BufWriter) => held.writer = None,
            _ => {}
        }
    }

    fn report(&mut self, fault: OutputFault, at: Position, write: Option<Position>) {
        if let Some(write) = write {
            self.found.get_or_insert(Found { fault, at, write });
        }
    }
}

/// Takes `(..)` or `::<..>(..)`, and returns what is between the parentheses.
fn take_arguments<'a>(cursor: &mut TokenCursor<'a>) -> Option<TokenCursor<'a>> {
    if cursor.peek_at(1) == "<" && cursor.eat("::") {
        cursor.eat_angles();
    }
    cursor.eat_group("(")
}

/// The name that another crate gives to what was found, if it is nothing of ours.
fn foreign_name(found: &Resolution) -> Option<Name> {
    let name = found.targets.iter().find_map(|target| match *target {
        Target::Foreign { name, .. } => Some(name),
        _ => None,
    });
    name.filter(|_| found.nodes().next().is_none())
}
