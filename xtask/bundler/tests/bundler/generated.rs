//! Randomly generated libraries must print the same output, whether they are pruned or not.
//!
//! The libraries consist of code whose loss would change the output without causing a compile
//! error: destructors, methods that shadow a trait's, and names that shadow a glob's. Each is put
//! in another module than its type, and refers to the type through a random chain of imports.

use crate::support::{Project, outputs_of};
use fastrand::Rng;

const TYPES: usize = 6;
const FUNCTIONS: usize = 8;
/// The names of the types. There are few, so that many types share a name.
const NAMES: [&str; 2] = ["Item", "Node"];

const COMMON: &str = r#"
    macro_rules! items { ($($item:item)*) => { $($item)* } }
    macro_rules! one_by_one { () => {}; ($first:item $($rest:tt)*) => { $first one_by_one!{ $($rest)* } } }
    macro_rules! unexpandable { ($statement:stmt; $($rest:tt)*) => { $($rest)* } }
    macro_rules! unit { ($visibility:vis $name:ident) => { #[derive(Default)] $visibility struct $name; } }
    macro_rules! on_drop { ($type:ty => $text:expr) => { impl Drop for $type { fn drop(&mut self) { print!($text) } } } }
    pub trait Label { fn label(&self) -> u32 { 0 } }
    impl<T> Label for T {}
    pub trait Near { fn reach(&self) -> u32 { 1 } }
    pub trait Far { fn reach(&self) -> u32 { 2 } }
    impl<T> Far for &T {}
    pub mod defaults { pub fn level() -> u32 { 0 } }
    pub mod prelude { pub use crate::{Far as _, Label, Near}; }
"#;

struct Generator {
    rng: Rng,
    library: String,
    /// A counter that makes each new module's name and each printed number unique.
    count: usize,
    /// Whether to use macro calls that cannot be expanded. Only some libraries do, since such a
    /// call keeps so much code that it would hide other mistakes in pruning.
    has_opaque_calls: bool,
}

impl Generator {
    fn next_number(&mut self) -> usize {
        self.count += 1;
        self.count
    }

    /// Picks a random way to refer to `crate::module::name`. Returns the imports that it needs, and
    /// the path to write.
    fn route_to(&mut self, module: &str, name: &str, is_type: bool) -> (String, String) {
        let n = self.next_number();
        match self.rng.u8(..if is_type { 8 } else { 7 }) {
            0 => (String::new(), format!("crate::{module}::{name}")),
            1 => (format!("use crate::{module}::{name} as R{n};"), format!("R{n}")),
            2 => (format!("use crate::{module}::{{self as r{n}}};"), format!("r{n}::{name}")),
            3 => (format!("mod r{n} {{ pub use crate::{module}::*; }}"), format!("r{n}::{name}")),
            4 => {
                self.library +=
                    &format!("mod r{n} {{ pub use super::{module}::{name} as R{n}; }}\n");
                (format!("use crate::r{n}::*;"), format!("R{n}"))
            }
            5 => (format!("items! {{ use crate::{module} as r{n}; }}"), format!("r{n}::{name}")),
            6 if self.has_opaque_calls => {
                let import = format!("use crate::{module}::{name} as R{n};");
                (format!("unexpandable! {{ 0; {import} }}"), format!("R{n}"))
            }
            6 => (String::new(), format!("self::super::{module}::{name}")),
            _ => (format!("type R{n} = crate::{module}::{name};"), format!("R{n}")),
        }
    }

    fn route_to_type(&mut self, index: usize) -> (String, String) {
        self.route_to(&format!("t{index}"), NAMES[index % NAMES.len()], true)
    }

    fn maybe_in_macro(&mut self, items: &str) -> String {
        match self.rng.u8(..7) {
            0 => format!("items! {{ {items} }}"),
            1 => format!("one_by_one! {{ {items} }}"),
            2 if self.has_opaque_calls => format!("unexpandable! {{ 0; {items} }}"),
            _ => items.to_owned(),
        }
    }

    fn add_type(&mut self, index: usize) {
        let name = NAMES[index % NAMES.len()];
        let definition = match self.rng.bool() {
            true => format!("unit!(pub {name});"),
            false => self.maybe_in_macro(&format!("#[derive(Default)] pub struct {name} {{}}")),
        };
        self.library += &format!("pub mod t{index} {{ {definition} }}\n");
        for effect in 0..3 {
            if self.rng.bool() {
                self.add_impl(index, effect);
            }
        }
    }

    fn add_impl(&mut self, index: usize, effect: u8) {
        let ((route, path), n) = (self.route_to_type(index), self.next_number());
        let block = match effect {
            0 => format!("on_drop! {{ {path} => \"d{n} \" }}"),
            1 => format!("impl {path} {{ pub fn label(&self) -> u32 {{ {n} }} }}"),
            _ => format!("impl crate::Near for {path} {{}}"),
        };
        let block = self.maybe_in_macro(&block);
        let items = match self.rng.u8(..4) {
            0 => format!("const _: () = {{ {route} {block} }};"),
            1 => format!("{route} fn never_called() {{ {block} }}"),
            _ => format!("{route} {block}"),
        };
        self.library += &format!("mod i{n} {{ {items} }}\n");
    }

    /// Adds a function. It calls only earlier functions, so that the program ends.
    fn add_function(&mut self, index: usize) {
        let kind = self.rng.usize(..TYPES);
        let (mut routes, path) = self.route_to_type(kind);
        let mut body = format!(
            "let value = <{path}>::default(); print!(\"{{}} {{}} {{}} \", value.label(), (&value).reach(), level());"
        );
        if index > 0 && self.rng.bool() {
            let callee = format!("f{}", self.rng.usize(..index));
            let (route, path) = self.route_to(&callee, "run", false);
            routes += &route;
            body += &format!("{path}();");
        }
        let level = format!("fn level() -> u32 {{ {} }}", self.next_number());
        let level = if self.rng.bool() { level } else { String::new() };
        let function = self.maybe_in_macro(&format!("pub fn run() {{ {body} }}"));
        self.library += &format!(
            "pub mod f{index} {{ use crate::{{defaults::*, prelude::*}}; {routes} {level} {function} }}\n"
        );
    }
}

pub fn project(seed: u64) -> Project {
    let (rng, has_opaque_calls) = (Rng::with_seed(seed), seed.is_multiple_of(3));
    let mut generator = Generator { rng, library: COMMON.into(), count: 0, has_opaque_calls };
    (0..TYPES).for_each(|index| generator.add_type(index));
    (0..FUNCTIONS).for_each(|index| generator.add_function(index));
    let [first, second] = [(); 2].map(|()| generator.rng.usize(..FUNCTIONS));
    let main = format!("pub fn main() {{ lib::f{first}::run(); lib::f{second}::run(); }}");
    Project::new(&main).library("lib", &generator.library)
}

/// `BUNDLER_SEEDS=1000` tries more than the usual number.
#[test]
fn generated_libraries_print_the_same_whole_and_pruned() {
    let seeds = std::env::var("BUNDLER_SEEDS").map_or(40, |count| count.parse().unwrap());
    let projects: Vec<Project> = (0..seeds).map(project).collect();
    let whole: Vec<String> = projects.iter().map(Project::whole).collect();
    let pruned: Vec<String> = projects.iter().map(Project::pruned).collect();
    let (expected, found) = (outputs_of("whole", &whole), outputs_of("pruned", &pruned));
    for seed in 0..projects.len() {
        assert_eq!(found[seed], expected[seed], "seed {seed}:\n{}", pruned[seed]);
    }
    let (before, after) = (whole.concat().len(), pruned.concat().len());
    assert!(after < before * 3 / 5, "{after} of {before} bytes are left");
}
