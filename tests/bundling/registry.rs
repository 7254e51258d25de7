//! Crates from a registry. The bundle refers to one if the judge provides it, and inlines it
//! otherwise. These tests use a folder as the registry.

use super::all_output;
#[cfg(unix)]
use super::run_with_rustup;
use crate::support::*;

const BUNDLE: &str = "target/submissions/p.rs";

/// A workspace whose registry has the package `algo-rs`, with the library `algo`, and its
/// dependencies.
fn workspace_with_registry() -> TestWorkspace {
    let workspace = TestWorkspace::new();
    let config =
        "[source.crates-io]\nreplace-with = 'folder'\n[source.folder]\ndirectory = 'registry'\n";
    workspace.write(".cargo/config.toml", config).write("Cargo.lock", "version = 4\n");
    let publish = |name: &str, manifest: &str, source: &str| {
        let package = format!("[package]\nname = '{name}'\nversion = '0.2.1'\n{manifest}");
        workspace
            .write(&format!("registry/{name}/Cargo.toml"), package)
            .write(&format!("registry/{name}/src/lib.rs"), source)
            .write(&format!("registry/{name}/.cargo-checksum.json"), "{\"files\": {}}");
    };
    publish(
        "algo-rs",
        "edition = '2018'\nlicense = 'CC0-1.0'\n[lib]\nname = 'algo'\n\
         [dependencies]\nolden = '0.2'\nscripted = '0.2'\nmarks = { version = '0.2', optional = true }",
        "#[cfg(feature = \"marks\")] pub use marks::*;
         pub use {small::*, wide::*};
         mod small { pub fn answer() -> u8 { olden::inner::forty() + 2 } }
         mod wide { use scripted::Thing; pub fn thing() -> Thing { Thing } }",
    );
    publish(
        "olden",
        "license = 'MIT'",
        "mod half { pub const N: u8 = 20; } pub mod inner { use half::N; pub fn forty() -> u8 { N + ::half::N } }",
    );
    publish("scripted", "edition = '2021'", "pub struct Thing;");
    workspace.write("registry/scripted/build.rs", "fn main() {}");
    publish(
        "marks",
        "edition = '2021'\n[lib]\nproc-macro = true",
        "use proc_macro::TokenStream;
         #[proc_macro_attribute] pub fn fast(_: TokenStream, item: TokenStream) -> TokenStream { item }",
    );
    workspace
}

#[test]
fn a_crate_that_the_judge_lacks_is_inlined_with_its_licence() {
    let workspace = workspace_with_registry();
    let uses_algo = "[dependencies]\nalgo-rs = { version = '0.2', features = ['marks'] }";
    workspace.library("lib", "pub fn show() { println!(\"{}\", algo::answer()) }", uses_algo);
    let manifest = format!("{uses_algo}\nlib.path = '../lib'");
    workspace
        .problem("p", "use algo::*;\nfn main() { lib::show() }", &manifest)
        .case("p", "c", "", "42");
    workspace.run("bundle --judge codeforces").success().stderr(contains("warning").not());
    let text = workspace.read(BUNDLE);
    let credits: Vec<_> = text.lines().filter(|line| line.contains("licence")).collect();
    assert_eq!(credits, ["// algo-rs 0.2.1, licence: CC0-1.0", "// olden 0.2.1, licence: MIT"]);
    assert!(!text.contains("Thing") && !text.contains("marks"), "{text}");

    let refusals = [
        (
            "use algo::*;\n\n#[fast]\nfn main() {}",
            "`marks` is a procedural macro",
            "src/main.rs:3:3",
        ),
        ("fn main() { algo::thing(); }", "`scripted` has a build script", "algo-rs/src/lib.rs:4:"),
    ];
    for (main, cause, place) in refusals {
        workspace.write("crates/p/src/main.rs", main);
        let all_output = all_output(&workspace.run("bundle --judge codeforces").code(2));
        assert!(
            [cause, place, "do without `algo-rs`", "judges.codeforces]"]
                .iter()
                .all(|part| all_output.contains(part)),
            "{all_output}"
        );
    }
}

#[test]
fn a_crate_that_the_judge_offers_is_left_to_it_however_cargo_is_set_up() {
    let workspace = workspace_with_registry();
    let main =
        "use tools::fast;\n#[fast]\nfn main() { println!(\"{} {}\", lib::answer(), cfg!(THERE)) }";
    let renamed = "[dependencies]\nlib.path = '../lib'\n\
        tools = { package = 'algo-rs', version = '0.2', features = ['marks'] }";
    workspace.library("lib", "pub use algo::answer;", "[dependencies]\nalgo-rs = '0.2'");
    workspace.problem("p", main, renamed).case("p", "c", "", "42 true");
    let manifest =
        workspace.read("Cargo.toml").replace("opt-level = 0", "panic = 'abort'\nlto = true");
    let judge = "[workspace.metadata.judge.judges.cses]\ncrates = ['algo-rs@0.2']\n\
        features.algo-rs = ['marks']\ncfg = ['THERE']";
    workspace.write("Cargo.toml", manifest).append("Cargo.toml", judge);

    let host =
        std::process::Command::new("rustc").arg("--print=host-tuple").output().unwrap().stdout;
    workspace
        .xtask("bundle --judge cses")
        .env("CARGO_BUILD_TARGET", String::from_utf8(host).unwrap().trim())
        .assert()
        .success()
        .stdout(contains("passed 1 case"))
        .stderr(contains("cses has algo-rs").not());
    let text = workspace.read(BUNDLE);
    assert!(text.contains("use ::algo::fast") && !text.contains("mod algo"), "{text}");

    workspace
        .append("Cargo.toml", "size = 1")
        .run("bundle --judge cses")
        .code(2)
        .stderr(contains("judges.cses]: `size`"));
}

#[test]
fn a_bundle_is_verified_with_the_judges_version_of_a_crate_and_without_your_flags() {
    let workspace = workspace_with_registry();
    let old = "[package]\nname = 'scripted'\nversion = '0.1.0'";
    workspace
        .write("registry/old/Cargo.toml", old)
        .write("registry/old/src/lib.rs", "pub struct Old;")
        .write("registry/old/.cargo-checksum.json", "{\"files\": {}}")
        .append(".cargo/config.toml", "[build]\nrustflags = ['--cfg', 'local']")
        .append("Cargo.toml", "judges.cses.crates = ['scripted@0.1.0']")
        .append("Cargo.toml", "judges.dmoj.crates = ['scripted@0.0.7']");
    let using = |name: &str| {
        let main = format!("fn main() {{ scripted::{name}; print!(\"{{}}\", cfg!(local)) }}");
        workspace
            .problem("p", &main, "[dependencies]\nscripted = '0.2'")
            .case("p", "c", "", "false")
    };
    let advice = "cses has scripted 0.1.0, but yours is 0.2.1";
    using("Thing")
        .run("bundle --judge cses")
        .code(1)
        .stdout(contains("CE"))
        .stderr(contains(advice));
    workspace.run("bundle --judge cses --no-verify").success().stderr(contains(advice));
    using("Old").run("bundle --judge cses").success();
    workspace.run("bundle --judge dmoj").code(2).stdout(contains("0.0.7"));
}

#[test]
fn a_bundle_gets_only_the_judges_features_of_a_crate() {
    let workspace = workspace_with_registry();
    let uses_marks = "[dependencies]\nalgo-rs = { version = '0.2', features = ['marks'] }";
    let with_attribute = |attribute: &str| {
        let main = format!("{attribute} fn main() {{ print!(\"{{}}\", algo::answer()) }}");
        workspace.problem("p", &main, uses_marks).case("p", "c", "", "42")
    };
    workspace.append("Cargo.toml", "judges.dmoj.crates = ['algo-rs@0.2']");
    let advice = contains("dmoj has algo-rs without the feature `marks`");
    with_attribute("#[algo::fast]").run("bundle --judge dmoj").code(1).stderr(advice.clone());
    workspace.run("bundle --judge dmoj --no-verify").success().stderr(advice);
    with_attribute("").run("bundle --judge dmoj").success();
}

#[cfg(unix)]
#[test]
fn the_judges_toolchain_builds_a_bundle_with_crates_unless_it_cannot_build_those() {
    let workspace = workspace_with_registry();
    let main = "#[cfg(old)] const N: u8 = too_new(); fn main() { print!(\"{}\", algo::answer()) }";
    workspace.problem("p", main, "[dependencies]\nalgo-rs = '0.2'").case("p", "c", "", "42");
    workspace.append("Cargo.toml", "judges.dmoj.crates = ['algo-rs@0.2']");
    let bundle = |old_cargo: &str| {
        let rustup = format!("[ $1 = toolchain ] && echo 1.75-host && exit; shift 3; {old_cargo}");
        run_with_rustup(&workspace, &rustup, "bundle --judge dmoj")
    };
    bundle("exec cargo \"$@\" --cfg old").code(1).stdout(contains("too_new"));
    bundle("exit 1").success().stderr(contains("cannot build the judge's crates"));
}

/// rustup picks the toolchain by the folder that rustc is started in.
#[cfg(unix)]
#[test]
fn rustc_is_started_where_it_finds_the_workspaces_toolchain() {
    let workspace = TestWorkspace::with_settings("");
    workspace.case("p", "c", "1", "1").script("rustc", "[ -f Cargo.lock ] && exec rustc \"$@\"");
    let mut bundle = workspace.xtask("bundle");
    bundle.current_dir(workspace.path("crates/p")).env("RUSTC", workspace.path("rustc"));
    bundle.assert().success().stdout(contains("passed 1 case"));
}
