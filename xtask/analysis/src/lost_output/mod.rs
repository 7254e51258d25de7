//! Finding output that a solution is certain to lose, or to print out of order.
//!
//! shared-io's `Io`, a `BufWriter` around stdout and proconio's `#[fastout]` keep output in a
//! buffer. While output waits there, text from `println!` comes out before it, and `process::exit`
//! discards it.
//!
//! The code is walked from `main`, and into each function that is called by its path. A finding
//! gives the solution the verdict CE (compile error), so it must be certain: whenever the write
//! runs, the print or the exit follows, with no flush between them. The walk therefore forgets a
//! pending write at every branch, loop and jump, at every unknown macro, and at every other use of
//! the buffer. It enters no method calls, since it does not know the receivers' types.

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
    /// Text is printed directly while earlier output still waits in a buffer.
    Overtaken,
    /// The process exits while output still waits in a buffer.
    Lost,
}

pub struct OutputMistake {
    pub fault: OutputFault,
    /// The position of the direct print or the exit.
    pub place: Location,
    /// The position of the write whose output is still in a buffer at `place`.
    pub write: Location,
}

#[derive(Clone)]
pub struct Location {
    place: Place,
    /// The column in the line, counted from 1.
    column: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.place, self.column)
    }
}

pub fn find(solution: &Solution) -> Option<OutputMistake> {
    let (sources, module) = Sources::of_solution(solution).ok()?;
    let mut walk = Walker {
        sources,
        frame: Frame {
            module,
            owner: None,
            variables: Vec::new(),
            fastout: None,
            may_return: false,
        },
        call_stack: Vec::new(),
        call_count: 0,
        buffer_count: 0,
        pending_write: None,
        may_be_disabled: false,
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
    /// Text that may be only whitespace.
    Blank,
}

#[derive(Clone, Copy, PartialEq)]
struct BufferId(u32);

/// What is known inside one call of a function.
struct Frame {
    module: ModuleId,
    /// The type that `Self` stands for.
    owner: Option<String>,
    /// The local variables in order of declaration. A later variable shadows an earlier one of the
    /// same name.
    variables: Vec<(String, Option<Value>)>,
    /// The buffer that `#[fastout]` makes this function's `println!` write to.
    fastout: Option<BufferId>,
    /// Whether the walk has passed a `return` or a `?`, so that the rest of the function may not
    /// run.
    may_return: bool,
}

struct Walker<'a> {
    sources: Sources<'a>,
    frame: Frame,
    /// The names of the functions that are being walked, so that recursion ends.
    call_stack: Vec<syn::Ident>,
    call_count: u32,
    /// How many buffers have been made.
    buffer_count: u32,
    /// A write that has run, and whose output is certainly still in its buffer.
    pending_write: Option<(BufferId, Location)>,
    /// Whether the code being walked may be switched off by a `cfg` or a constant.
    may_be_disabled: bool,
    found: Option<OutputMistake>,
}

impl Walker<'_> {
    /// Finds the item that `path` refers to. Returns `None` for a local variable, and for a path
    /// whose meaning depends on a `cfg`.
    fn resolve(&mut self, path: &syn::Path) -> Option<Definition> {
        let is_local = self.frame.variables.iter().any(|(name, _)| path.is_ident(name));
        let (module, owner) = (self.frame.module, self.frame.owner.as_deref());
        if is_local { None } else { self.sources.resolve_for_certain(module, owner, path) }
    }

    /// Whether `path` refers to the item `name` of an external crate. If the path has several
    /// segments, the one before `name` must be among `parents`.
    fn is_external(&mut self, path: &syn::Path, parents: &[&str], name: &str) -> bool {
        let mut is_named = |path: &syn::Path, names: &[&str]| match self.resolve(path) {
            Some(Definition::External(found)) => names.contains(&found.as_str()),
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
        self.buffer_count += 1;
        BufferId(self.buffer_count)
    }

    /// What the variable in `expr` is known to hold. The variable may be behind `&mut` or `*`.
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

    /// Recognises `stdout()` and `stdout().lock()`, and a `BufWriter` around either, which is a new
    /// buffer.
    fn stream_made_by(&mut self, expr: &E) -> Option<Value> {
        let call = match expr {
            E::MethodCall(call) if call.method == "lock" => {
                return self.stream_made_by(&call.receiver);
            }
            E::Call(call) => call,
            _ => return self.value_in(expr).filter(|stream| *stream == Value::Stdout),
        };
        let E::Path(syn::ExprPath { path, .. }) = &*call.func else { return None };
        if self.is_external(path, &["io"], "stdout") {
            return Some(Value::Stdout);
        }
        let is_writer = path.segments.len() > 1
            && ["new", "with_capacity"]
                .iter()
                .any(|name| self.is_external(path, &["BufWriter"], name));
        let wraps_stdout = is_writer && self.stream_made_by(call.args.last()?)? == Value::Stdout;
        if wraps_stdout { Some(Value::Buffer(self.new_buffer())) } else { None }
    }

    fn write(&mut self, buffer: BufferId, span: Span) {
        if !self.may_be_disabled {
            self.pending_write = Some((buffer, self.location(span)));
        }
    }

    fn report(&mut self, fault: OutputFault, span: Span) {
        if let Some((_, write)) = self.pending_write.take()
            && !self.may_be_disabled
        {
            let place = self.location(span);
            self.found.get_or_insert(OutputMistake { fault, place, write });
        }
    }

    /// Walks a scope, and then forgets its variables. A buffer that was made inside the scope is
    /// dropped at its end, which flushes it.
    fn scope(&mut self, walk: impl FnOnce(&mut Self)) {
        let (module, variables, buffers) =
            (self.frame.module, self.frame.variables.len(), self.buffer_count);
        walk(self);
        self.frame.module = module;
        self.frame.variables.truncate(variables);
        if self.pending_write.as_ref().is_some_and(|(buffer, _)| buffer.0 > buffers) {
            self.pending_write = None;
        }
    }

    /// Walks code that may or may not run.
    fn conditionally(&mut self, walk: impl FnOnce(&mut Self)) {
        self.pending_write = None;
        self.scope(walk);
        self.pending_write = None;
    }
}
