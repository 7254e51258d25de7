//! How each language is compiled and run: `languages.toml`, with the workspace's changes on top.

use crate::support::placeholders::{Braces, Piece};
use crate::support::text::{one_line, suggestion};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, LazyLock};

const COMPILE_PLACEHOLDERS: [&str; 7] =
    ["sources", "main", "class", "folder", "root", "out", "executable"];
const VERSION_PLACEHOLDERS: [&str; 2] = ["compiler", "root"];
const RUN_PLACEHOLDERS: [&str; 9] =
    ["main", "class", "folder", "root", "out", "executable", "memory", "heap", "stack"];

static BUILT_IN: LazyLock<Map<String, Value>> = LazyLock::new(|| {
    toml::from_str(include_str!("languages.toml")).expect("languages.toml is valid")
});

/// All known languages. The default value holds only the built-in languages. Cloning is cheap.
#[derive(Clone)]
pub struct Languages(Arc<[Language]>);

#[derive(Clone, Default, Deserialize, Hash)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    extensions: Vec<String>,
    pub compile: Template,
    /// `flags`, `list_includes` and `checked` each hold more arguments for the `compile` command.
    pub flags: Template,
    pub list_includes: Template,
    pub checked: Template,
    pub version: Template,
    pub run: Template,
    pub environment: BTreeMap<String, String>,
    /// What online judges call the language, if that differs from `name`.
    submit_as: Option<String>,
}

/// The words of a command, with placeholders such as `{main}` in them.
#[derive(Clone, Default, Deserialize, Hash, PartialEq)]
#[serde(try_from = "Value")]
pub struct Template(Vec<String>);

impl Default for Languages {
    fn default() -> Self {
        Self::with(&Value::Null).expect("the built-in languages are valid")
    }
}

impl Languages {
    /// The built-in languages, with the workspace's table of `changes` applied. Languages that the
    /// workspace adds come first in the list, so that they can take over a file extension from a
    /// built-in language.
    pub fn with(changes: &Value) -> Result<Self> {
        ensure!(changes.is_object() || changes.is_null(), "it must be a table");
        let changed = changes.as_object().into_iter().flat_map(Map::keys);
        let names = changed.sorted_by_key(|name| BUILT_IN.contains_key(*name));
        let read = |name: &String| {
            Language::new(name, &changes[name]).with_context(|| format!("`{}`", one_line(name)))
        };
        Ok(Self(names.chain(BUILT_IN.keys()).unique().map(read).try_collect()?))
    }

    /// The language of `file`, by its extension. The exact extension is tried first, so `.c` is C
    /// and `.C` is C++. If no language has it, it is tried in lower case, so `.CPP` is C++ too.
    pub fn of(&self, file: &Path) -> Option<&Language> {
        let extension = file.extension()?.to_str()?;
        let with = |wanted: &str| self.0.iter().find(|l| l.extensions.iter().any(|e| e == wanted));
        with(extension).or_else(|| with(&extension.to_lowercase()))
    }

    /// The language that has this name, or else this extension, as with `py` and `c++`.
    pub fn named(&self, name: &str) -> Result<&Language> {
        let by_name = self.0.iter().find(|language| language.name.eq_ignore_ascii_case(name));
        by_name.or_else(|| self.of(format!("sol.{name}").as_ref())).with_context(|| {
            let hint = suggestion(name, self.0.iter().map(|language| language.name.as_str()));
            format!("there is no language `{}`{hint}", one_line(name))
        })
    }
}

impl Language {
    /// This language with other arguments for its compiler. `change` gets the words of `compile`
    /// followed by those of `flags`, and returns the words of the new command.
    pub fn with_command(&self, change: impl FnOnce(Vec<String>) -> Vec<String>) -> Self {
        let words = [self.compile.words(), self.flags.words()].concat();
        Self { compile: Template(change(words)), flags: Template::default(), ..self.clone() }
    }

    fn new(name: &str, changes: &Value) -> Result<Self> {
        ensure!(changes.is_object() || changes.is_null(), "it must be a table");
        let mut table = BUILT_IN.get(name).and_then(Value::as_object).cloned().unwrap_or_default();
        for (key, value) in changes.as_object().into_iter().flatten() {
            match (table.get_mut(key), value) {
                (Some(Value::Object(variables)), Value::Object(more)) => {
                    variables.extend(more.clone());
                }
                _ => {
                    table.insert(key.clone(), value.clone());
                }
            }
        }
        let mut language = Self { name: name.into(), ..serde_json::from_value(table.into())? };
        for extension in &mut language.extensions {
            *extension = extension.trim_start_matches('.').into();
        }
        ensure!(!language.extensions.is_empty(), "`extensions` is missing");
        ensure!(!language.run.is_empty(), "`run` is missing");
        let Self { compile, flags, list_includes, checked, version, run, .. } = &language;
        for template in [compile, flags, list_includes, checked] {
            template.allow_only(&COMPILE_PLACEHOLDERS)?;
        }
        version.allow_only(&VERSION_PLACEHOLDERS)?;
        run.allow_only(&RUN_PLACEHOLDERS)?;
        Ok(language)
    }

    /// The extension that a new source in this language gets.
    pub fn extension(&self) -> &str {
        &self.extensions[0]
    }

    pub fn name_at_judges(&self) -> &str {
        self.submit_as.as_ref().unwrap_or(&self.name)
    }

    pub fn uses(&self, placeholder: &str) -> bool {
        self.compile.uses(placeholder) || self.run.uses(placeholder)
    }

    /// Whether the `run` command is given the source file itself, as with `python3 {main}`.
    pub fn is_interpreted(&self) -> bool {
        self.run.uses("main")
    }
}

impl TryFrom<Value> for Template {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let words = match &value {
            Value::String(line) => shlex::split(line),
            list => Vec::deserialize(list).ok(),
        };
        words.map(Self).ok_or(format!("{value} is neither a command nor a list of its words"))
    }
}

impl Template {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn words(&self) -> &[String] {
        &self.0
    }

    /// The start of the command, up to the first option or source file. Examples are `ccache g++`
    /// and `rustc +nightly`.
    pub fn program(&self) -> Self {
        let is_argument =
            |word: &String| word.starts_with('-') || word.replace("{root}", "").contains('{');
        let more = self.0.iter().skip(1).take_while(|word| !is_argument(word));
        Self(self.0.first().into_iter().chain(more).cloned().collect())
    }

    fn placeholders(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|word| Braces::Single.split(word)).filter_map(|piece| match piece {
            Piece::Placeholder(name) => Some(name),
            Piece::Text(_) => None,
        })
    }

    pub fn uses(&self, placeholder: &str) -> bool {
        self.placeholders().any(|name| name == placeholder)
    }

    pub fn allow_only(&self, known: &[&str]) -> Result<()> {
        if let Some(name) = self.placeholders().find(|name| !known.contains(name)) {
            bail!("`{{{name}}}` cannot stand there{}", suggestion(name, known.iter().copied()));
        }
        Ok(())
    }

    /// Replaces each placeholder by what `values` gives for it. A placeholder may have several
    /// values, as `{sources}` does, and its word is then repeated once for each value.
    pub fn fill(&self, values: &dyn Fn(&str) -> Vec<OsString>) -> Vec<OsString> {
        let fill_word = |word: &String| {
            let choices = Braces::Single.split(word).into_iter().map(|piece| match piece {
                Piece::Text(text) => vec![text.into()],
                Piece::Placeholder(name) => values(name),
            });
            choices.multi_cartesian_product().map(OsString::from_iter).collect_vec()
        };
        self.0.iter().flat_map(fill_word).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_workspace_changes_single_keys_and_can_take_over_an_extension() {
        let pypy = json!({"extensions": [".py"], "run": "pypy3 {main}"});
        let cpp = json!({"flags": ["-DX"], "environment": {"A": "1"}});
        let languages = Languages::with(&json!({"pypy": pypy, "cpp": cpp})).unwrap();
        let name = |file: &str| languages.of(Path::new(file)).map_or("", |found| &found.name);
        let files = ["a.py", "a.py3", "a.c", "a.C", "A.CPP", "a.h"];
        assert_eq!(files.map(name), ["pypy", "python", "c", "cpp", "cpp", ""]);
        let cpp = languages.of(Path::new("a.cc")).unwrap();
        assert_eq!([&cpp.compile.0[0], &cpp.flags.0[0]], ["g++", "-DX"]);
        assert_eq!(cpp.environment.len(), 3);
    }

    #[test]
    fn a_mistake_in_the_table_is_named() {
        for (changes, complaint) in [
            (json!({"go": {"run": "x"}}), "`go`: `extensions` is missing"),
            (json!({"c": {"flag": "x"}}), "unknown field `flag`"),
            (json!({"c": {"run": "{exectuable}"}}), "did you mean `executable`?"),
            (json!({"c": {"flags": "-D{heap}"}}), "`{heap}` cannot stand there"),
            (json!({"c": {"run": "'open"}}), "neither a command nor a list"),
        ] {
            let error = format!("{:#}", Languages::with(&changes).err().unwrap());
            assert!(error.contains(complaint), "{error}");
        }
    }

    #[test]
    fn the_program_of_a_command_includes_its_wrappers() {
        for (command, program) in [
            ("ccache g++ -O2 x", "ccache g++"),
            ("{root}/wrap rustc +nightly {main}", "{root}/wrap rustc +nightly"),
        ] {
            assert_eq!(Template::try_from(json!(command)).unwrap().program().0.join(" "), program);
        }
    }

    #[test]
    fn a_value_is_never_split_or_filled_in_again() {
        let template = Template::try_from(json!("cc -I{root}/x {sources} '${sh} {}'")).unwrap();
        let words = template.fill(&|name| match name {
            "root" => vec!["my {sources}".into()],
            _ => vec!["a b.c".into(), "c.c".into()],
        });
        assert_eq!(words, ["cc", "-Imy {sources}/x", "a b.c", "c.c", "${sh} {}"]);
    }
}
