//! Finding output that may be lost or out of order, on any branch of a solution.
//!
//! shared-io's `Io`, and a `BufWriter` around stdout, hold output back. While one does, `println!`
//! overtakes that output, and `process::exit` loses it. So the code is walked from `main` as it
//! would run, with one question: may a buffer hold output here?
//!
//! Both sides of a branch are taken, a loop goes round until nothing changes, and calls and macros
//! are followed into the libraries. Types are not inferred. A stream is known by the call that made
//! it, and is followed through variables, arguments and results. A field is known by its type.
//!
//! This module has the state and the calls; `flow` reads statements, and `streams` expressions.

mod flow;
mod streams;

use crate::prune::graph::{ItemGraph, Namespace, NodeId, NodeKind, ROOT, ScopeId};
use crate::prune::reach::reach;
use crate::syntax::{Item, Kind, Name, Path, Position, Token, TokenCursor};
use std::collections::{HashMap, HashSet};

/// Calls, macros and brackets nested deeper than this are not followed.
const DEEPEST_WALK: usize = 1000;
/// Nor is anything after this many tokens, which only a macro that multiplies its input reaches.
const LONGEST_WALK: usize = 5_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFault {
    /// Something is written to stdout before what a buffer holds.
    Overtaken,
    /// The process exits without what a buffer holds.
    Lost,
}

pub struct Found {
    pub fault: OutputFault,
    pub at: Position,
    /// A write whose output may still be held there.
    pub write: Position,
}

/// Where `main` may first lose or overtake output.
pub fn find(graph: &ItemGraph, is_interactive: bool) -> Option<Found> {
    let mut walk = Walk::new(graph, is_interactive);
    let main = graph.resolve(&Path::of("main"), ROOT, Namespace::Value);
    // A recursive call takes what was known of its function, so go round until that is settled.
    loop {
        let before = walk.results.clone();
        walk.walked.clear();
        walk.held = Some(Held::default());
        walk.call_any(main.nodes(), &[]);
        for function in walk.implicit.clone() {
            walk.held = Some(walk.ever_held);
            walk.call(function, &[]);
        }
        if walk.found.is_some() || walk.results == before || walk.steps > LONGEST_WALK {
            return walk.found;
        }
    }
}

/// Whether the code has a word without which [`find`] finds nothing.
pub fn may_matter(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| matches!(token.text, "print" | "println" | "stdout" | "exit"))
}

/// A value that writes to standard output.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stream {
    Io,
    BufWriter,
    Stdout,
}

/// For each buffer, a write whose output it may hold.
#[derive(Clone, Copy, Default, PartialEq)]
struct Held {
    io: Option<Position>,
    writer: Option<Position>,
}

/// What may be held at some point of the code. `None` if the program never gets there.
type State = Option<Held>;

/// The state at a point that is reached from two others.
fn join(one: State, other: State) -> State {
    let (Some(a), Some(b)) = (one, other) else { return one.or(other) };
    Some(Held { io: a.io.or(b.io), writer: a.writer.or(b.writer) })
}

/// A function, whether each buffer may hold output when it is called, and its arguments.
type Call = (NodeId, [bool; 2], Vec<Option<Stream>>);

#[derive(Clone)]
enum Variable {
    Value(Option<Stream>),
    /// A switch that cannot change, as in `let debug = false`.
    Flag(bool),
    /// From its first `|`. It is walked where it is called.
    Closure(Vec<Token>),
}

/// What is known inside one call of a function or a closure.
#[derive(Default)]
struct Frame {
    scope: ScopeId,
    variables: Vec<(Name, Variable)>,
    /// The buffers that its open blocks own, which flush when they are dropped.
    owned: Vec<Stream>,
    /// A buffer that the statement at hand has made.
    made: Option<Stream>,
    /// Whether proconio's `#[fastout]` makes its `println!` write to a `BufWriter`.
    is_fastout: bool,
    /// Whether it belongs to a trait or an `impl`.
    is_member: bool,
    loops: Vec<flow::Loop>,
    returned: State,
}

struct Walk<'a> {
    graph: &'a ItemGraph<'a>,
    /// A read that waits for the other side flushes first.
    is_interactive: bool,
    /// Each block's scope, by the scope around it and its opening brace.
    blocks: HashMap<(ScopeId, Position), ScopeId>,
    members: HashMap<Name, Vec<NodeId>>,
    /// Members that may run at any time, though no call names them, such as `drop`.
    implicit: Vec<NodeId>,
    fields: HashMap<Name, Stream>,

    held: State,
    ever_held: Held,
    has_io: bool,
    /// How often the walk has passed the making of a `BufWriter`, and the functions that make one.
    writers_made: usize,
    writer_makers: HashSet<NodeId>,
    frame: Frame,
    /// The state after each call, and the stream that it returns.
    results: HashMap<Call, (State, Option<Stream>)>,
    walked: HashSet<Call>,
    depth: usize,
    steps: usize,
    found: Option<Found>,
}

impl<'a> Walk<'a> {
    fn new(graph: &'a ItemGraph<'a>, is_interactive: bool) -> Self {
        let (mut members, mut implicit, mut fields) = (HashMap::new(), Vec::new(), HashMap::new());
        let body_of = |node| item_of(graph, node)?.body;
        let is_kept = reach(graph).nodes;
        for (id, node) in graph.nodes.iter().enumerate().filter(|(id, _)| is_kept[*id]) {
            match node.kind {
                NodeKind::Member { of, name, .. } if body_of(id).is_some() => {
                    members.entry(name).or_insert_with(Vec::new).push(id);
                    if let NodeKind::TraitImpl(header) = &graph.nodes[of].kind
                        && graph.requirements_of(header, node.scope).may_be_foreign
                        && name != streams::READS_A_VALUE
                    {
                        implicit.push(id);
                    }
                }
                NodeKind::Struct => {
                    let declared = body_of(id).into_iter().flat_map(declarations);
                    fields.extend(declared.filter_map(|(name, stream)| Some((name, stream?))));
                }
                _ => {}
            }
        }
        let scopes = graph.scopes.iter().enumerate();
        Self {
            graph,
            is_interactive,
            blocks: scopes.filter_map(|(id, s)| Some(((s.parent?, s.opening?), id))).collect(),
            members,
            implicit,
            fields,
            held: None,
            ever_held: Held::default(),
            has_io: false,
            writers_made: 0,
            writer_makers: HashSet::new(),
            frame: Frame::default(),
            results: HashMap::new(),
            walked: HashSet::new(),
            depth: 0,
            steps: 0,
            found: None,
        }
    }

    /// Calls one of these functions, and it is not known which. With none, nothing happens.
    fn call_any(
        &mut self,
        functions: impl IntoIterator<Item = NodeId>,
        arguments: &[Option<Stream>],
    ) -> Option<Stream> {
        let (before, mut after, mut value) = (self.held, None, None);
        for function in functions {
            self.held = before;
            value = self.call(function, arguments).or(value);
            after = Some(join(after.flatten(), self.held));
        }
        self.held = after.unwrap_or(before);
        value
    }

    fn call(&mut self, function: NodeId, arguments: &[Option<Stream>]) -> Option<Stream> {
        let (item, held) = (item_of(self.graph, function)?, self.held?);
        let (body, mut header) = (item.body?, item.header);
        header.take_types_until(&["("]);
        let mut parameters = declarations(header.eat_group("(")?);
        let call = (function, [held.io.is_some(), held.writer.is_some()], arguments.to_vec());
        if self.walked.insert(call.clone()) {
            for (parameter, argument) in parameters.iter_mut().zip(arguments) {
                parameter.1 = argument.or(parameter.1);
            }
            let variables = parameters.into_iter().map(|(name, is)| (name, Variable::Value(is)));
            let (node, made_before) = (&self.graph.nodes[function], self.writers_made);
            let is_fastout = item.attributes.iter().any(|attribute| {
                attribute.tokens().last().is_some_and(|last| last.text == "fastout")
            });
            let value = self.in_frame(node.scope, variables.collect(), |walk| {
                walk.frame.is_member = matches!(node.kind, NodeKind::Member { .. });
                walk.frame.is_fastout = is_fastout;
                walk.block(body)
            });
            if is_fastout || self.writers_made > made_before {
                self.writer_makers.insert(function);
            }
            let known = self.results.entry(call.clone()).or_default();
            *known = (join(known.0, self.held), known.1.or(value));
        }
        let (after, value) = self.results.get(&call).copied().unwrap_or_default();
        // The result may be that of another call, before which other writes came.
        let own = |after: Option<Position>, before: Option<Position>| after.and(before.or(after));
        self.held =
            after.map(|a| Held { io: own(a.io, held.io), writer: own(a.writer, held.writer) });
        // The function has dropped its writer, or else returns it, perhaps inside a struct.
        if self.writer_makers.contains(&function) {
            self.flush(Stream::BufWriter);
            self.note_made(Stream::BufWriter);
        }
        value
    }

    fn note_made(&mut self, buffer: Stream) {
        self.has_io |= buffer == Stream::Io;
        self.writers_made += usize::from(buffer == Stream::BufWriter);
        self.frame.made = Some(buffer);
    }

    fn in_frame(
        &mut self,
        scope: ScopeId,
        variables: Vec<(Name, Variable)>,
        body: impl FnOnce(&mut Self) -> Option<Stream>,
    ) -> Option<Stream> {
        let outer =
            std::mem::replace(&mut self.frame, Frame { scope, variables, ..Frame::default() });
        let value = body(self);
        self.held = join(self.held, std::mem::replace(&mut self.frame, outer).returned);
        value
    }
}

fn item_of<'a>(graph: &'a ItemGraph, node: NodeId) -> Option<Item<'a>> {
    Item::parse(&mut TokenCursor::new(graph.nodes[node].code.as_deref()?))
}

/// The names of fields or parameters, each with the stream that its type says it is.
fn declarations(mut list: TokenCursor) -> Vec<(Name, Option<Stream>)> {
    let mut declared = Vec::new();
    while !list.is_empty() {
        let mut part = list.take_types_until(&[","]);
        list.eat(",");
        let name = part.take_until(&[":"]).tokens().last().filter(|last| last.kind == Kind::Word);
        let is_buffered = part.tokens().iter().any(|word| word.text == "BufWriter");
        let stream = part.tokens().iter().find_map(|word| match word.text {
            "Io" => Some(Stream::Io),
            "Stdout" | "StdoutLock" if is_buffered => Some(Stream::BufWriter),
            "Stdout" | "StdoutLock" => Some(Stream::Stdout),
            _ => None,
        });
        declared.push((name.map_or("", Token::name), stream));
    }
    declared
}
