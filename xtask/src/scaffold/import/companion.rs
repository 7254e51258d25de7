//! What the Competitive Companion browser extension sends for one problem.

use super::{Contents, Import};
use crate::settings::{self, Role};
use crate::support::text::one_line;
use anyhow::{Result, ensure};
use serde::Deserialize;

const MOST_TESTS: usize = 10_000;

/// How some online judges compare outputs, unless a problem says otherwise. Each row has the site,
/// and the values for `compare` and `ignore-case`. Codeforces, AtCoder and others are not listed,
/// because they have no single way or do not publish it.
const COMPARISONS: [(&str, &str, bool); 4] = [
    // This follows `default_validator.cc` in Kattis's problemtools.
    ("kattis.com", "tokens", true),
    // This follows `checkers/_checker.c` in DMOJ's judge-server, which also ignores empty lines.
    ("dmoj.ca", "line-tokens", false),
    // This follows the page about problems in Luogu's manual.
    ("luogu.com.cn", "lines", false),
    // This follows the checker that Hydro's packages call `default`.
    ("hydro.ac", "lines", false),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Payload {
    name: String,
    tests: Vec<Test>,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    input: Option<Channel>,
    output: Option<Channel>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

/// Where the judge gives a solution its input, or takes its output: a standard stream or a file.
#[derive(Deserialize)]
struct Channel {
    #[serde(rename = "type")]
    kind: String,
    #[serde(rename = "fileName")]
    file_name: Option<String>,
    pattern: Option<String>,
}

/// One problem, as the browser extension sends it when the user clicks its button.
pub struct Click {
    pub import: Import,
    /// Where the problem is from, in the form `Judge` or `Judge - Contest`.
    pub group: String,
}

pub fn parse(json: &[u8]) -> Result<Import> {
    Ok(parse_click(json)?.import)
}

pub fn parse_click(json: &[u8]) -> Result<Click> {
    let payload: Payload = serde_json::from_slice(json)?;
    ensure!(payload.tests.len() <= MOST_TESTS, "it has more than {MOST_TESTS} tests");
    let mut import = Import::default();
    import.set_label("title", &payload.name);
    import.set_label("url", payload.url.as_deref().unwrap_or(""));
    import.set_limits(payload.time_limit, payload.memory_limit);
    set_comparison(&mut import);
    for (test, number) in payload.tests.into_iter().zip(1..) {
        for (text, extension) in [(test.input, "in"), (test.output, "ans")] {
            let ending = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            import.files.insert(
                format!("cases/sample-{number}.{extension}").into(),
                Contents::Text(text + ending),
            );
        }
    }
    if payload.interactive == Some(true) {
        import.needs = Some(Role::Interactor);
        import.notices.push(
            "it is interactive: write examples/interactor.rs, and inputs that it can read".into(),
        );
    }
    for (channel, setting, what, usual) in [
        (payload.input, settings::INPUT_FILE, "input", "stdin"),
        (payload.output, settings::OUTPUT_FILE, "output", "stdout"),
    ] {
        let Some(channel) = channel.filter(|channel| channel.kind != usual) else { continue };
        let file = one_line(channel.file_name.or(channel.pattern).unwrap_or_default());
        let advice = if channel.kind == "file" && setting.validate(&file.as_str().into()).is_ok() {
            import.settings.insert(setting.key.into(), file.as_str().into());
            format!("and so does `check`; open it in place of {usual}")
        } else {
            format!("but here it is {usual}; set `{}` to the name that you open", setting.key)
        };
        import.notices.push(format!("the judge takes its {what} as the file `{file}`, {advice}"));
    }
    Ok(Click { import, group: payload.group.unwrap_or_default() })
}

fn set_comparison(import: &mut Import) {
    let host = format!(".{}", import.label("url").split('/').nth(2).unwrap_or(""));
    let known = COMPARISONS.iter().find(|(site, ..)| host.ends_with(&format!(".{site}")));
    if let Some(&(_, mode, ignores_case)) = known {
        import.settings.insert(settings::COMPARE.key.into(), mode.into());
        import.settings.insert(settings::IGNORE_CASE.key.into(), ignores_case.into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Settings;
    use gridwalk_exec::Mode;
    use serde_json::json;

    #[test]
    fn a_problem_is_compared_as_its_judge_would() {
        for (link, expected) in [
            ("nwerc21.kattis.com/problems/bells", (Mode::Tokens, true)),
            ("dmoj.ca/problem/aplusb", (Mode::LineTokens, false)),
            ("www.luogu.com.cn/problem/P1001", (Mode::Lines, false)),
            ("notkattis.com/open.kattis.com", (Mode::Exact, false)),
        ] {
            let payload = json!({"name": "", "tests": [], "url": format!("https://{link}")});
            let own = json!(parse(payload.to_string().as_bytes()).unwrap().settings);
            let mut settings = Settings { compare: Some(Mode::Exact), ..Settings::default() };
            settings.apply(&own, ".".as_ref(), link).unwrap();
            assert_eq!((settings.compare.unwrap(), settings.ignore_case), expected, "{link}");
        }
    }
}
