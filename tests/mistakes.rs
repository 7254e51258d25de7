//! Classic mistakes that pass their samples. With no generator written, `check` finds those that
//! break a limit or crash, and `stress` with a brute force finds and shrinks the wrong answers.
//!
//! Each file in `fixtures/mistakes` is a solution that is right only if the constant `MENDED` is
//! true. Its header comment gives the expected verdict, a sample and the sample's answer. After
//! `WA` comes the smallest failing input. A slash in the header stands for a line break.

use crate::support::*;
use serde_json::Value;

const MANIFEST: &str = "[package.metadata.judge]\ntry-limits = true\n\
    [dependencies]\nshared-io.workspace = true\n[dev-dependencies]\ngridwalk-kit.workspace = true\n";

/// The time limit for the mistakes that must time out. On its worst input, each takes over 50 times
/// as long.
const TIGHT_LIMIT_MS: u32 = 200;

/// Adds the fixture `mistake` to the workspace as a problem. Returns the verdict that its header
/// expects.
fn add_mistake(workspace: &TestWorkspace, mistake: &str, is_mended: bool) -> String {
    let source =
        std::fs::read_to_string(repository().join(format!("tests/fixtures/mistakes/{mistake}.rs")))
            .unwrap();
    let header = |key: &str| {
        source
            .lines()
            .find_map(|line| line.strip_prefix(&format!("//! {key}: ")))
            .unwrap()
            .replace('/', "\n")
    };
    let name = format!("{mistake}{}", if is_mended { "-mended" } else { "" });
    let (solve, brute) = source.split_once("fn brute").unwrap_or((&source, ""));
    let main = format!(
        "{solve}\nuse shared_io::*;\nconst MENDED: bool = {is_mended};\nfn main() {{ run(solve) }}"
    );
    let must_time_out = !is_mended && header("verdict") == "TLE";
    let limit = if must_time_out { TIGHT_LIMIT_MS } else { 60_000 };
    let manifest = MANIFEST.replace("try-limits", &format!("time-limit-ms = {limit}\ntry-limits"));
    workspace.problem(&name, &main, &manifest).case(
        &name,
        "sample",
        header("sample") + "\n",
        header("answer"),
    );
    if !brute.is_empty() {
        let main = format!(
            "use shared_io::*;\nfn brute{brute}\nfn main() {{ gridwalk_kit::brute_force(brute) }}"
        );
        let example = format!("[[example]]\nname = '{name}-brute'\npath = 'examples/brute.rs'");
        workspace
            .write(&format!("crates/{name}/examples/brute.rs"), main)
            .append(&format!("crates/{name}/Cargo.toml"), &example);
    }
    header("verdict")
}

fn find_all(mistakes: &[&str]) {
    let workspace = TestWorkspace::new();
    workspace.write(
        "Cargo.toml",
        workspace.read("Cargo.toml").replace("opt-level = 0", "opt-level = 3"),
    );
    // Turn incremental builds off, or each `stress` would rebuild what `check` has built.
    workspace.write(".cargo/config.toml", "build.incremental = false");
    let verdicts: Vec<String> = mistakes
        .iter()
        .map(|name| {
            [true, false].map(|is_mended| add_mistake(&workspace, name, is_mended))[1].clone()
        })
        .collect();
    let report = workspace.json("check", 1);
    let of = |key: &str, problem: &str| -> Vec<&Value> {
        report[key].as_array().unwrap().iter().filter(|r| r["problem"] == problem).collect()
    };
    let passes_check = |problem: &str| {
        assert!(
            of("results", problem).len() == 1 && of("results", problem)[0]["verdict"] == "AC",
            "{:?}",
            of("results", problem)
        );
        // Expect only six distinct largest inputs. If the input is just a tree, several shapes give
        // the same input.
        assert!(of("limits", problem).len() >= 6, "{problem}: {:?}", of("limits", problem));
    };
    for (name, verdict) in mistakes.iter().zip(verdicts) {
        let mended = format!("{name}-mended");
        passes_check(&mended);
        if let Some(smallest) = verdict.strip_prefix("WA ") {
            // A brute force that is quick enough for the largest inputs may show the mistake to `check` too.
            match of("results", name)[..] {
                [sample, finding] => {
                    assert!(sample["verdict"] == "AC" && finding["verdict"] == "WA", "{finding}")
                }
                _ => passes_check(name),
            }
            let failure = &workspace
                .json(&format!("stress {name} --seed 1 --runs 5000 --shrink-seconds 500"), 1)["failure"];
            assert_eq!(
                (text(&failure["verdict"]), text(&failure["input"]).trim_end()),
                ("WA", smallest),
                "{name}"
            );
            // Some brute forces would run for hours on a large input. `stress` stops them at the helpers' time limit
            // and goes on, so a low limit saves waiting.
            let stress = format!("stress {mended} --seed 1 --runs 100 --helper-time-limit-ms 1000");
            assert!(workspace.json(&stress, 0)["runs"].as_u64() > Some(50));
        } else {
            let [sample, finding] = of("results", name)[..] else {
                panic!("{name}: {:?}", of("results", name))
            };
            assert!(
                sample["verdict"] == "AC"
                    && finding["verdict"] == *verdict
                    && finding["derived"] == true,
                "{finding}"
            );
            assert!(
                verdict != "RE" || text(&finding["message"]).contains("src/main.rs:"),
                "{finding}"
            );
            // An input that exceeds a limit is reported at full size, while one that causes a crash
            // is shrunk.
            let is_shrunk = text(&finding["message"]).contains("shrunk from one of the largest");
            assert_eq!(is_shrunk, verdict == "RE", "{finding}");
        }
    }
}

#[test]
fn all_twenty_mistakes_are_found_and_the_mended_versions_pass() {
    let files = std::fs::read_dir(repository().join("tests/fixtures/mistakes")).unwrap();
    let names: Vec<String> =
        files.map(|file| file.unwrap().path().file_stem().unwrap().display().to_string()).collect();
    assert_eq!(names.len(), 20);
    find_all(&names.iter().map(String::as_str).collect::<Vec<_>>());
}
