//! The modules of `src/prune` form layers, in the order that its `mod.rs` lists them.

use std::fs;
use std::path::Path;

/// The code of a module and its child modules, without comment lines.
fn code_of(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code_of(&entry.unwrap().path())).collect();
    }
    let source = fs::read_to_string(path.with_extension("rs")).unwrap();
    source.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// The public methods that `code` adds to `ItemGraph`. Calling one needs no import.
fn graph_methods(code: &str) -> Vec<&str> {
    let mut methods = Vec::new();
    for rest in code.split("impl ItemGraph<'_> {").skip(1) {
        let (block, _) = rest.split_once("\n}").unwrap();
        for signature in block.split("pub fn ").skip(1) {
            methods.push(signature.split_once('(').unwrap().0);
        }
    }
    methods
}

#[test]
fn each_module_of_prune_uses_only_those_listed_before_it() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/prune");
    let root = fs::read_to_string(folder.join("mod.rs")).unwrap();
    let rows = root.lines().filter_map(|line| line.strip_prefix("//! | `"));
    let layers: Vec<&str> = rows.map(|row| row.split_once('`').unwrap().0).collect();
    let declared = root.lines().filter(|line| line.starts_with("mod ")).count();
    assert_eq!(layers.len(), declared, "the table in mod.rs must list every module");

    for (index, layer) in layers.iter().enumerate() {
        let code = code_of(&folder.join(layer));
        for later in &layers[index + 1..] {
            for path in
                [format!("{later}::"), format!("super::{later};"), format!("prune::{later};")]
            {
                assert!(!code.contains(&path), "`{layer}` imports from `{later}`");
            }
            for method in graph_methods(&code_of(&folder.join(later))) {
                let call = format!(".{method}(");
                assert!(!code.contains(&call), "`{layer}` calls `{method}` of `{later}`");
            }
        }
    }
}
