//! Turns a crate and its libraries into one source file.
//!
//! The caller says which [`Crate`]s there are and how [`Files`] are read. Nothing here runs a
//! program, or knows of Cargo, problems or judges. The same sources always give the same bytes.
//!
//! | Module | Step |
//! |---|---|
//! | `sources`, `syntax` | Each file becomes tokens, once |
//! | `load` | A crate's files become one list of tokens, without tests or unused features |
//! | `crate_arguments` | Macros that are given a crate's name are expanded |
//! | `relocate` | Each crate's paths and macros are rewritten, since each library becomes a module |
//! | `prune`, `macros` | What the solution cannot reach is dropped; `prune` states the rule |
//! | `print` | Tokens become text: the solution as written, the libraries without comments |
//!
//! `assemble` takes these steps in order. `portability` only looks at the code, to find what an older
//! compiler would refuse.

mod assemble;
mod crate_arguments;
mod error;
mod load;
mod macros;
mod module_folders;
mod portability;
mod print;
mod prune;
mod relocate;
mod sources;
mod syntax;

pub use error::{Error, ErrorKind};
pub use module_folders::ModuleFolders;
pub use portability::Requirement;
pub use sources::{Files, Sources, without_shebang};

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Brackets that are nested deeper than this are refused. rustc itself overflows its stack at a
/// similar depth.
pub const DEEPEST_NESTING: usize = 2000;
/// The stack of the bundler's thread. It is enough for [`DEEPEST_NESTING`] levels of recursion in a
/// build without optimisation.
const STACK_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, Default)]
pub struct Crate {
    /// The library's own name, as code spells it.
    pub name: String,
    /// The crate's root file, such as `lib.rs` or `main.rs`.
    pub root: PathBuf,
    /// The edition's year, such as 2021.
    pub edition: u16,
    pub features: BTreeSet<String>,
    /// Each dependency's index in the list of crates, by the name that this crate's code uses for
    /// it.
    pub dependencies: BTreeMap<String, usize>,
    /// The environment variables that `env!` can read in this crate.
    pub environment: BTreeMap<String, String>,
    pub availability: Availability,
    /// A comment to write above the library's module, such as its licence.
    pub comment: Option<String>,
    pub layout: Layout,
}

/// How a crate's code gets to the compiler that builds the bundle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Availability {
    /// The crate's code is copied into the bundle.
    #[default]
    Inlined,
    /// The judge provides the crate, so the bundle only refers to it.
    External,
    /// The crate cannot be bundled, for a reason such as "has a build script". That is an error
    /// only if the solution needs the crate.
    Refused(String),
    /// The crate is a procedural macro. This too is an error only if the solution needs it.
    ProceduralMacro,
}

/// How a library's code is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Blank lines are removed.
    #[default]
    Compact,
    /// Blank lines are kept.
    Readable,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Whether to drop what the solution cannot reach.
    pub prunes: bool,
    /// The edition that the bundle will be compiled as.
    pub edition: u16,
}

#[derive(Clone, Debug)]
pub struct Bundle {
    pub text: String,
    /// The indices of the [`Availability::External`] crates that the bundle uses.
    pub external: BTreeSet<usize>,
    /// The indices of the libraries that have any code in the bundle.
    pub inlined: BTreeSet<usize>,
    /// Where the solution calls `dbg!`.
    pub debug_calls: Vec<String>,
    /// What the bundle needs from the compiler and the system. Each requirement comes with the
    /// first place in the code that has it.
    pub requirements: Vec<(Requirement, String)>,
}

/// Bundles `crates[0]`, the solution, with what it needs of the others.
pub fn bundle(crates: &[Crate], options: Options, sources: &mut Sources) -> Result<Bundle, Error> {
    on_large_stack(|| assemble::assemble(crates, options, sources))
}

/// What one file needs from the compiler and the system if it is submitted as it stands, with the
/// first place that has each requirement. The modules that it declares are not read.
pub fn requirements_of_file(
    path: &Path,
    sources: &mut Sources,
) -> Result<Vec<(Requirement, String)>, Error> {
    on_large_stack(|| {
        let found = portability::requirements(&sources.tokens(path)?.tokens).into_iter();
        Ok(found.map(|(requirement, position)| (requirement, sources.place(position))).collect())
    })
}

fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work)
            .map_err(|why| Error::unsupported(format!("cannot start a thread: {why}")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
