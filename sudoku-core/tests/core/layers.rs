//! A folder of the library uses only those above it, and no files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use itertools::Itertools;

const LAYERS: [&str; 14] = [
    "support",
    "model",
    "rules",
    "cnf",
    "draw",
    "format",
    "verify",
    "logic",
    "search",
    "transform",
    "generate",
    "answers",
    "api",
    "testing",
];

/// The path of a module, such as `["format", "frame"]`.
type Module = Vec<String>;

/// Adds each module in `folder` with its source, less its tests.
fn read_sources(folder: &Path, parent: &Module, sources: &mut BTreeMap<Module, String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let module = parent.iter().cloned().chain((name != "mod").then_some(name)).collect_vec();
        if path.is_dir() {
            read_sources(&path, &module, sources);
        } else if path.extension().is_some_and(|extension| extension == "rs") && !parent.is_empty()
        {
            let source = std::fs::read_to_string(&path).unwrap();
            sources.insert(module, source.split("#[cfg(test)]\nmod tests").next().unwrap().into());
        }
    }
}

/// Each path that the `use` items of a module name, from the root of the crate.
fn imports(module: &Module, source: &str) -> Vec<Module> {
    let starts = ["\nuse ", "\npub use ", "\npub(crate) use ", "\npub(super) use "];
    let items = starts.iter().flat_map(|start| source.split(start).skip(1));
    let paths_of = |item: &str| {
        let item: String = item.split(';').next().unwrap().split_whitespace().collect();
        let (head, names) = item.split_once('{').unwrap_or((&item, ""));
        names
            .trim_end_matches(['}', ','])
            .split(',')
            .map(|name| format!("{head}{name}"))
            .collect_vec()
    };
    let resolve = |path: String| {
        let mut resolved = module.clone();
        for (index, part) in path.split("::").enumerate() {
            match part {
                "crate" => resolved.clear(),
                "super" => drop(resolved.pop()),
                "self" => {}
                _ if index == 0 => return None,
                _ => resolved.push(part.into()),
            }
        }
        Some(resolved)
    };
    items.flat_map(paths_of).filter_map(resolve).collect()
}

/// For each module, the others that it imports from.
fn dependencies() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut sources = BTreeMap::new();
    read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut sources);
    let file_of = |path: Module| {
        (1..=path.len())
            .rev()
            .map(|end| path[..end].to_vec())
            .find(|module| sources.contains_key(module))
    };
    let used_by = |module, source| {
        imports(module, source)
            .into_iter()
            .filter_map(file_of)
            .filter(|used| used != module)
            .collect()
    };
    sources.iter().map(|(module, source)| (module.clone(), used_by(module, source))).collect()
}

#[test]
fn a_folder_uses_only_those_above_it() {
    let layer = |module: &Module| LAYERS.iter().position(|name| *name == module[0]).unwrap();
    for (module, used) in dependencies() {
        assert!(used.iter().all(|used| layer(used) <= layer(&module)), "{module:?} uses {used:?}");
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = dependencies();
    assert!(left.values().flatten().count() > left.len());
    // A module that uses none of those left, or that none of them uses, is in no circle.
    let is_outside = |left: &BTreeMap<Module, BTreeSet<Module>>, module: &Module| {
        !left[module].iter().any(|used| left.contains_key(used))
            || !left.values().flatten().contains(module)
    };
    while let Some(module) = left.keys().find(|module| is_outside(&left, module)).cloned() {
        left.remove(&module);
    }
    assert_eq!(left.keys().map(|module| module.join("::")).collect_vec(), [""; 0]);
}
