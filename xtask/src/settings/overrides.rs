//! The settings as command-line options, made from their definitions.

use super::kinds::Syntax;
use super::{ALL, AllowedIn, Setting, Settings};
use crate::support::text::option;
use anyhow::Result;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use serde_json::{Map, Number, Value};
use std::path::Path;

/// The settings given on the command line, as a table of the same form as the settings in a
/// manifest.
#[derive(Clone, Default)]
pub struct Overrides(Map<String, Value>);

impl Overrides {
    pub fn apply_to(&self, settings: &mut Settings) -> Result<()> {
        settings.apply(&self.0.clone().into(), Path::new("."), "the command line")
    }

    pub fn has(&self, setting: &Setting) -> bool {
        self.0.contains_key(setting.key)
    }

    /// Turns these overrides back into command-line options, for a printed command that repeats the
    /// run.
    pub fn replay_args(&self) -> Vec<String> {
        let words = |(key, value): (&String, &Value)| match value {
            Value::Bool(true) => vec![format!("--{key}")],
            Value::Bool(false) => vec![format!("--{key}=false")],
            Value::String(text) => option(key, text),
            number => option(key, number),
        };
        self.0.iter().flat_map(words).collect()
    }
}

fn options() -> impl Iterator<Item = &'static Setting> {
    ALL.iter().filter(|setting| setting.allowed_in == AllowedIn::Anywhere)
}

fn argument(setting: &Setting) -> Arg {
    let argument = Arg::new(setting.key)
        .long(setting.key)
        .help(setting.help.trim())
        .help_heading("Overriding the problem's settings");
    match (setting.syntax)() {
        Syntax::Flag => argument
            .value_name("false")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .value_parser(|text: &str| text.parse().map(Value::Bool)),
        Syntax::Number(placeholder) => argument.value_name(placeholder).value_parser(number),
        Syntax::Text(placeholder) => argument
            .value_name(placeholder)
            .value_parser(|text: &str| Ok::<_, &str>(Value::from(text))),
    }
}

fn number(text: &str) -> Result<Value, &'static str> {
    let float = || text.parse().ok().and_then(Number::from_f64);
    let number = text.parse::<u64>().ok().map(Number::from).or_else(float);
    number.map(Value::Number).ok_or("expected a number")
}

impl Args for Overrides {
    fn augment_args(command: Command) -> Command {
        command.args(options().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Overrides {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |setting: &Setting| {
            Some((setting.key.to_owned(), matches.get_one::<Value>(setting.key)?.clone()))
        };
        Ok(Self(options().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
