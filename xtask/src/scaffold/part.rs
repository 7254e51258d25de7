//! The optional files that `add` can give a problem, such as a brute force or a checker.

use crate::settings::Role;
use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    /// A slow and sure solution, for `stress` to compare yours with
    Brute,
    /// A declaration of the input, for a solution in another language than Rust
    Format,
    /// A program that writes inputs
    Generator,
    /// A program that accepts or rejects an output, where several are right
    Checker,
    /// The judge's side of an interactive problem
    Interactor,
    /// A program that accepts or rejects an input
    Validator,
}

impl Part {
    /// The role of the program that this file holds. A format file has no role, since it is not a
    /// program.
    pub(super) fn role(self) -> Option<Role> {
        match self {
            Self::Brute => Some(Role::Brute),
            Self::Format => None,
            Self::Generator => Some(Role::Generator),
            Self::Checker => Some(Role::Checker),
            Self::Interactor => Some(Role::Interactor),
            Self::Validator => Some(Role::Validator),
        }
    }

    /// The file's path, relative to the problem's folder.
    pub(super) fn path(self) -> String {
        self.role().map_or("format.txt".into(), |role| format!("examples/{}.rs", role.example()))
    }

    pub(super) fn template(self) -> &'static str {
        match self {
            Self::Brute => include_str!("../../templates/brute.rs"),
            Self::Format => include_str!("../../templates/format.txt"),
            Self::Generator => include_str!("../../templates/generate.rs"),
            Self::Checker => include_str!("../../templates/checker.rs"),
            Self::Interactor => include_str!("../../templates/interactor.rs"),
            Self::Validator => include_str!("../../templates/validator.rs"),
        }
    }
}
