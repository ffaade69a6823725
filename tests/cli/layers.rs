//! The layers of `docs/architecture.md` against the paths in `src/`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// Each source file without its tests, by its path from `src/`.
fn sources(folder: &Path, found: &mut BTreeMap<PathBuf, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if ["tests", "testing", "conformance"].contains(&name) {
        } else if path.is_dir() {
            sources(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("\n#[cfg(test)]\nmod tests {").next().unwrap();
            let code = code
                .split_inclusive('\n')
                .filter(|line| !line.trim_start().starts_with("//"))
                .collect();
            found.insert(path.strip_prefix(source_folder()).unwrap().with_extension(""), code);
        }
    }
}

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The first names after `prefix` in the paths that start with it, imported or inline.
fn named<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let first_name = |path: &'a str| {
        path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    };
    let names = |rest: &'a str| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').map(first_name).collect(),
        None => vec![first_name(rest)],
    };
    code.split(prefix).skip(1).flat_map(names).collect()
}

#[test]
fn no_module_uses_a_layer_above_it_and_none_import_each_other_in_a_circle() {
    let page = include_str!("../../docs/architecture.md");
    let rows =
        page.split("| layer |").nth(1).unwrap().lines().skip(2).take_while(|row| !row.is_empty());
    let modules = |row: &'static str| row.split('|').nth(2).unwrap().split('`').skip(1).step_by(2);
    let layers = BTreeMap::from_iter(
        rows.enumerate().flat_map(|(layer, row)| modules(row).map(move |name| (name, layer))),
    );
    let mut files = BTreeMap::new();
    sources(&source_folder(), &mut files);

    let mut uses = BTreeSet::new();
    for (path, code) in
        files.iter().filter(|(path, _)| !path.ends_with("lib") && !path.ends_with("main"))
    {
        let top = path.iter().next().unwrap().to_str().unwrap();
        for other in named(code, "crate::")
            .into_iter()
            .filter(|&other| other != top && layers.contains_key(other))
        {
            assert!(layers[other] >= layers[top], "{} uses {other}", path.display());
            uses.insert((PathBuf::from(top), PathBuf::from(other)));
        }
        // A folder's `mod.rs` and the files in it are one module, and may know each other.
        let module = if path.ends_with("mod") { path.parent().unwrap() } else { path };
        let absolute = format!(
            "crate::{}::",
            module.parent().unwrap().to_str().unwrap().replace(MAIN_SEPARATOR, "::")
        );
        for sibling in [named(code, "super::"), named(code, &absolute)].concat() {
            if !module.ends_with(sibling) {
                uses.insert((module.to_owned(), module.with_file_name(sibling)));
            }
        }
    }
    assert!(uses.len() > 300);
    while let Some(end) = uses
        .iter()
        .find(|(_, used)| uses.iter().all(|(user, _)| user != used))
        .map(|edge| edge.1.clone())
    {
        uses.retain(|(_, used)| *used != end);
    }
    assert_eq!(uses, BTreeSet::new(), "these lead into a circle");
}
