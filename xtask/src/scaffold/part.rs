//! The optional files that `add` can give a problem, such as a brute force or a checker.

use crate::settings::Role;
use crate::workspace::EXAMPLE_FORMAT;
use clap::ValueEnum;

/// The extension of Rust's sources.
pub(super) const RUST: &str = "rs";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    /// A slow but correct solution, for `stress` to compare yours with
    Brute,
    /// A format file, which declares the input for a solution in any language
    Format,
    /// A program that writes inputs
    Generator,
    /// A program that accepts or rejects an output, where several are right
    Checker,
    /// The judge's side of an interactive problem
    Interactor,
    /// A program that accepts or rejects an input
    Validator,
    /// A solution's template in another language than Rust, which --language names
    Solution,
}

impl Part {
    /// The role of the program that this file holds. Only a helper has a role.
    pub(super) fn role(self) -> Option<Role> {
        match self {
            Self::Brute => Some(Role::Brute),
            Self::Format | Self::Solution => None,
            Self::Generator => Some(Role::Generator),
            Self::Checker => Some(Role::Checker),
            Self::Interactor => Some(Role::Interactor),
            Self::Validator => Some(Role::Validator),
        }
    }

    /// The file's path, relative to the problem's folder. `extension` is that of its language.
    pub(super) fn path(self, extension: &str) -> String {
        match (self, self.role()) {
            (_, Some(role)) => format!("examples/{}.{extension}", role.example()),
            (Self::Solution, _) => format!("sol.{extension}"),
            _ => "format.txt".into(),
        }
    }

    /// The built-in template for the language that has `extension`, if there is one. A solution in
    /// Rust has none here, since it is made with the problem's crate.
    pub(super) fn template(self, extension: &str) -> Option<&'static str> {
        macro_rules! in_each_language {
            ($stem:literal) => {
                match extension {
                    "c" => include_str!(concat!("../../templates/c/", $stem, ".c")),
                    "cpp" => include_str!(concat!("../../templates/cpp/", $stem, ".cpp")),
                    "java" => include_str!(concat!("../../templates/java/", $stem, ".java")),
                    "py" => include_str!(concat!("../../templates/python/", $stem, ".py")),
                    _ => return None,
                }
            };
        }
        Some(match (self, extension) {
            (Self::Format, _) => EXAMPLE_FORMAT,
            (Self::Brute, RUST) => include_str!("../../templates/brute.rs"),
            (Self::Generator, RUST) => include_str!("../../templates/generate.rs"),
            (Self::Checker, RUST) => include_str!("../../templates/checker.rs"),
            (Self::Interactor, RUST) => include_str!("../../templates/interactor.rs"),
            (Self::Validator, RUST) => include_str!("../../templates/validator.rs"),
            (Self::Solution, _) => in_each_language!("sol"),
            (Self::Brute, _) => in_each_language!("brute"),
            (Self::Generator, _) => in_each_language!("generate"),
            (Self::Checker, _) => in_each_language!("checker"),
            (Self::Interactor, _) => in_each_language!("interactor"),
            (Self::Validator, _) => in_each_language!("validator"),
        })
    }
}
