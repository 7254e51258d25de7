//! Finding output that a solution is certain to lose, or to print out of order.
//!
//! shared-io's `Io`, a `BufWriter` around stdout and proconio's `#[fastout]` hold output in a buffer.
//! While one does, `println!` overtakes that output, and `process::exit` loses it.
//!
//! The code is walked from `main`, into the functions that paths name. A finding gives the solution
//! CE, so it must be certain: whenever the write runs, the print or the exit follows, with no flush
//! between them. The walk therefore forgets a write at every branch, loop and jump, at every macro that
//! it does not know, and at every other use of the buffer. It follows no method, since it knows no types.

mod blanks;
mod calls;
mod statements;

use crate::items::{Definition, ModuleId, Solution, Sources};
use gridwalk_format::Place;
use proc_macro2::Span;
use std::fmt;
use syn::Expr as E;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFault {
    /// Something is printed before what a buffer holds.
    Overtaken,
    /// The process exits without what a buffer holds.
    Lost,
}

pub struct OutputMistake {
    pub fault: OutputFault,
    /// Where it prints or exits.
    pub place: Location,
    /// The write whose output is still in a buffer there.
    pub write: Location,
}

#[derive(Clone)]
pub struct Location {
    place: Place,
    /// From 1.
    column: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.place, self.column)
    }
}

pub fn find(solution: &Solution) -> Option<OutputMistake> {
    let (sources, module) = Sources::of_solution(solution).ok()?;
    let mut walk = Walk {
        sources,
        frame: Frame {
            module,
            owner: None,
            variables: Vec::new(),
            fastout: None,
            may_return: false,
        },
        active: Vec::new(),
        calls: 0,
        buffers: 0,
        held: None,
        is_optional: false,
        found: None,
    };
    let main = syn::Ident::new("main", Span::call_site()).into();
    if let Some(Definition::Function(main)) = walk.resolve(&main) {
        walk.call(&main, &[]);
    }
    walk.found
}

/// What a variable is known to hold.
#[derive(Clone, Copy, PartialEq)]
enum Value {
    Stdout,
    Buffer(BufferId),
    /// Text that may be nothing but blanks.
    Blank,
}

#[derive(Clone, Copy, PartialEq)]
struct BufferId(u32);

/// What is known inside one call of a function.
struct Frame {
    module: ModuleId,
    /// The type that `Self` stands for.
    owner: Option<String>,
    /// Later ones hide earlier ones.
    variables: Vec<(String, Option<Value>)>,
    /// The buffer that `#[fastout]` makes this function's `println!` write to.
    fastout: Option<BufferId>,
    /// Whether the walk has passed a `return` or a `?`, so that the code at hand may be skipped.
    may_return: bool,
}

struct Walk<'a> {
    sources: Sources<'a>,
    frame: Frame,
    /// The names of the functions that are being walked, so that recursion ends.
    active: Vec<syn::Ident>,
    calls: u32,
    /// How many buffers have been made.
    buffers: u32,
    /// A write that has run, and whose output is certainly still in its buffer.
    held: Option<(BufferId, Location)>,
    /// Whether the code at hand may be switched off, by a `cfg` or a constant.
    is_optional: bool,
    found: Option<OutputMistake>,
}

impl Walk<'_> {
    /// `None` for a local variable, and for a name whose meaning depends on a `cfg`.
    fn resolve(&mut self, path: &syn::Path) -> Option<Definition> {
        let is_local = self.frame.variables.iter().any(|(name, _)| path.is_ident(name));
        let (module, owner) = (self.frame.module, self.frame.owner.as_deref());
        if is_local { None } else { self.sources.resolve_for_certain(module, owner, path) }
    }

    /// Whether the path names this item of another crate's. The parent need not be written.
    fn is_outside(&mut self, path: &syn::Path, parents: &[&str], name: &str) -> bool {
        let mut is_named = |path: &syn::Path, names: &[&str]| match self.resolve(path) {
            Some(Definition::Outside(found)) => names.contains(&found.as_str()),
            _ => false,
        };
        let segments = path.segments.iter().take(path.segments.len() - 1).cloned().collect();
        let parent = syn::Path { leading_colon: None, segments };
        is_named(path, &[name]) && (parent.segments.is_empty() || is_named(&parent, parents))
    }

    fn location(&self, span: Span) -> Location {
        let (file, start) = (self.sources.file(self.frame.module).clone(), span.start());
        Location { place: Place { file, line: start.line }, column: start.column + 1 }
    }

    fn new_buffer(&mut self) -> BufferId {
        self.buffers += 1;
        BufferId(self.buffers)
    }

    /// What is in a variable, which may be behind `&mut` or `*`.
    fn value_in(&self, expr: &E) -> Option<Value> {
        match expr {
            E::Path(path) => {
                self.frame.variables.iter().rfind(|(name, _)| path.path.is_ident(name))?.1
            }
            E::Reference(syn::ExprReference { expr, .. })
            | E::Unary(syn::ExprUnary { expr, .. }) => self.value_in(expr),
            _ => None,
        }
    }

    fn buffer_in(&self, expr: &E) -> Option<BufferId> {
        if let Value::Buffer(buffer) = self.value_in(expr)? { Some(buffer) } else { None }
    }

    /// The stream that `stdout()`, `stdout().lock()` or `BufWriter::new` of those gives.
    fn stream_made_by(&mut self, expr: &E) -> Option<Value> {
        let call = match expr {
            E::MethodCall(call) if call.method == "lock" => {
                return self.stream_made_by(&call.receiver);
            }
            E::Call(call) => call,
            _ => return self.value_in(expr).filter(|stream| *stream == Value::Stdout),
        };
        let E::Path(syn::ExprPath { path, .. }) = &*call.func else { return None };
        if self.is_outside(path, &["io"], "stdout") {
            return Some(Value::Stdout);
        }
        let is_writer = path.segments.len() > 1
            && ["new", "with_capacity"]
                .iter()
                .any(|name| self.is_outside(path, &["BufWriter"], name));
        let wraps_stdout = is_writer && self.stream_made_by(call.args.last()?)? == Value::Stdout;
        wraps_stdout.then(|| Value::Buffer(self.new_buffer()))
    }

    fn write(&mut self, buffer: BufferId, span: Span) {
        if !self.is_optional {
            self.held = Some((buffer, self.location(span)));
        }
    }

    fn report(&mut self, fault: OutputFault, span: Span) {
        if let Some((_, write)) = self.held.take()
            && !self.is_optional
        {
            let place = self.location(span);
            self.found.get_or_insert(OutputMistake { fault, place, write });
        }
    }

    /// Walks code whose variables end with it. A buffer that it has made is flushed then.
    fn scope(&mut self, walk: impl FnOnce(&mut Self)) {
        let (module, variables, buffers) =
            (self.frame.module, self.frame.variables.len(), self.buffers);
        walk(self);
        self.frame.module = module;
        self.frame.variables.truncate(variables);
        self.held.take_if(|(buffer, _)| buffer.0 > buffers);
    }

    /// Walks code that may or may not run.
    fn branch(&mut self, walk: impl FnOnce(&mut Self)) {
        self.held = None;
        self.scope(walk);
        self.held = None;
    }
}
