//! The rules of ARCHITECTURE.md that the compiler does not enforce, held against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use itertools::Itertools;

/// Each folder may use only those before it.
const FOLDERS: [&str; 20] = [
    "error", "board", "field", "simd", "expr", "runtime", "tree", "join", "plan", "strategy",
    "files", "picture", "write", "read", "dataset", "query", "puzzle", "job", "web", "cli",
];
/// No files of these folders may import each other in a circle.
const WITHOUT_CIRCLES: [&str; 4] = ["plan", "read", "puzzle", "job"];
/// What only `runtime/` and `cli/` may name.
const OF_THE_SYSTEM: [&str; 6] = [
    "std::thread",
    "std::time::Instant",
    "std::time::SystemTime",
    "std::process",
    "sysinfo",
    "rustix",
];

/// A module's path below the crate, such as `plan::count`, and the whole paths that its code names.
type Modules = BTreeMap<Vec<String>, Module>;

#[derive(Default)]
struct Module {
    uses: BTreeSet<Vec<String>>,
    /// What each name that the module imports stands for.
    imports: BTreeMap<String, Vec<String>>,
    /// The paths that it names in its code, and not only in `use` items.
    names_in_code: BTreeSet<Vec<String>>,
}

/// Words, `::` and single signs, without comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let through = |end: &str, from: usize| from + text[from..].find(end).unwrap() + end.len();
        let is_letter = |c: char| c.is_alphanumeric() || c == '_';
        let (len, is_kept) = match first {
            '/' if text.starts_with("//") => (text.find('\n').unwrap_or(text.len()), false),
            'r' if text.starts_with("r#\"") => (through("\"#", 3), false),
            'r' if text.starts_with("r\"") => (through("\"", 2), false),
            '"' => (string_length(text), false),
            '\'' if text.starts_with("'\\") => (through("'", 3), false),
            '\'' if text.chars().nth(2) == Some('\'') => (through("'", 1), false),
            ':' if text.starts_with("::") => (2, true),
            _ if is_letter(first) => (text.find(|c| !is_letter(c)).unwrap_or(text.len()), true),
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        tokens.extend(is_kept.then_some(&text[..len]));
        text = &text[len..];
    }
    tokens
}

fn string_length(text: &str) -> usize {
    let mut end = 1;
    while text.as_bytes()[end] != b'"' {
        end += if text.as_bytes()[end] == b'\\' { 2 } else { 1 };
    }
    end + 1
}

/// The length of the item, field or statement that the tokens start with.
fn item_length(tokens: &[&str]) -> usize {
    let mut depth = 0;
    let ends = |token: &&str| {
        match *token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        depth < 0 || depth == 0 && matches!(*token, ";" | "}")
    };
    tokens
        .iter()
        .position(ends)
        .map_or(tokens.len(), |last| last + 1)
}

/// Takes a path or a tree of them, such as `a::{b, c::d as e}`, and gives each path with the name that it brings in.
fn take_paths(tokens: &mut &[&str], mut path: Vec<String>) -> Vec<(String, Vec<String>)> {
    let mut found = Vec::new();
    loop {
        match *tokens.split_off_first().unwrap() {
            "{" => break,
            "self" if !path.is_empty() => {}
            word => path.push(word.into()),
        }
        let name = match **tokens {
            ["::", next, ..] if next != "<" => {
                *tokens = &tokens[1..];
                continue;
            }
            ["as", name, ..] => {
                *tokens = &tokens[2..];
                name.into()
            }
            _ => path.last().unwrap().clone(),
        };
        return vec![(name, path)];
    }
    loop {
        match tokens[0] {
            "," => *tokens = &tokens[1..],
            "}" => break,
            _ => found.extend(take_paths(tokens, path.clone())),
        }
    }
    *tokens = &tokens[1..];
    found
}

impl Module {
    /// Paths in this crate come to start with `crate`.
    fn parse(own: &[String], text: &str) -> Self {
        let (tokens, mut module) = (tokens(text), Self::default());
        let is_child = |name: &str| tokens.windows(3).any(|three| three == ["mod", name, ";"]);
        let whole = |path: Vec<String>| {
            let ups = path.iter().take_while(|&step| step == "super").count();
            if ups == 0 && path[0] != "self" && !is_child(&path[0]) {
                return path;
            }
            let below = path.into_iter().skip(ups).filter(|step| step != "self");
            let above = own[..own.len().saturating_sub(ups)].iter().cloned();
            ["crate".into()]
                .into_iter()
                .chain(above)
                .chain(below)
                .collect()
        };
        let (mut rest, mut in_code) = (&tokens[..], Vec::new());
        while !rest.is_empty() {
            match *rest {
                ["#", "[", "cfg", "(", "test", ")", "]", ..] => rest = &rest[item_length(rest)..],
                ["pub", "(", "crate" | "super" | "in", ..] => {
                    rest = &rest[rest.iter().position(|&token| token == ")").unwrap()..];
                }
                ["use", next, ..] if next != "<" => {
                    rest = &rest[1..];
                    for (name, path) in take_paths(&mut rest, Vec::new()) {
                        module.uses.insert(whole(path.clone()));
                        module.imports.insert(name, whole(path));
                    }
                }
                [first, ..] if first.starts_with(char::is_alphabetic) && first != "as" => {
                    in_code.extend(take_paths(&mut rest, Vec::new()));
                }
                _ => rest = &rest[1..],
            }
        }
        for (_, path) in in_code {
            let path = match module.imports.get(&path[0]) {
                Some(imported) => [imported, &path[1..]].concat(),
                None if path.len() > 1 => whole(path),
                None => continue,
            };
            module.uses.insert(path.clone());
            module.names_in_code.insert(path);
        }
        module
    }
}

fn parse_all(files: impl IntoIterator<Item = (String, String)>) -> Modules {
    let module = |(path, text): (String, String)| {
        let steps = path.trim_end_matches(".rs").split('/');
        let own = steps.filter(|&step| step != "mod" && path != "lib.rs");
        let own = own.map(String::from).collect_vec();
        let module = Module::parse(&own, &text);
        (own, module)
    };
    files.into_iter().map(module).collect()
}

/// The file that defines what a path below the crate names, past any re-exports.
fn definer<'a>(modules: &'a Modules, path: &[String]) -> &'a [String] {
    let mut prefixes = (0..=path.len()).rev();
    let (own, module) = prefixes
        .find_map(|len| modules.get_key_value(&path[..len]))
        .unwrap();
    match path
        .get(own.len())
        .and_then(|name| module.imports.get(name))
    {
        Some(target) if target[0] == "crate" && target[1..] != *path => {
            definer(modules, &target[1..])
        }
        _ => own,
    }
}

fn breaches(modules: &Modules) -> BTreeSet<String> {
    let (mut breaches, mut imports) = (BTreeSet::new(), BTreeMap::<_, BTreeSet<_>>::new());
    let place = |folder: &str| FOLDERS.iter().position(|&own| own == folder);
    for (own, module) in modules.iter().filter(|(own, _)| !own.is_empty()) {
        let (name, folder) = (own.join("::"), own[0].as_str());
        if place(folder).is_none() {
            breaches.insert(format!("{folder} is not among the folders"));
        }
        for path in &module.uses {
            let is_named = |name: &&str| {
                itertools::equal(path.iter().take(name.split("::").count()), name.split("::"))
            };
            let of_the_system = OF_THE_SYSTEM.into_iter().find(is_named);
            if let Some(used) = of_the_system.filter(|_| !["runtime", "cli"].contains(&folder)) {
                breaches.insert(format!("{name} names {used}"));
            }
            if path[0] != "crate" {
                continue;
            }
            let used = definer(modules, &path[1..]);
            let Some(other) = used.first() else { continue };
            if place(folder).is_some() && place(other) > place(folder) {
                breaches.insert(format!("{name} uses the later folder {other}"));
            }
            // A `mod.rs` that only passes a name on does not depend on it.
            let is_import = module
                .names_in_code
                .iter()
                .any(|named| named.starts_with(path))
                || !has_children(modules, own);
            if WITHOUT_CIRCLES.contains(&folder) && other == folder && used != own && is_import {
                imports.entry(&own[..]).or_default().insert(used);
            }
        }
    }
    for &start in imports.keys() {
        let circle =
            way_back(&imports, start).map(|way| way.iter().map(|own| own.join("::")).join(" → "));
        breaches.extend(circle.map(|circle| format!("a circle: {circle}")));
    }
    breaches
}

fn has_children(modules: &Modules, own: &[String]) -> bool {
    modules
        .keys()
        .any(|other| other != own && other.starts_with(own))
}

/// The shortest chain of imports from a file to itself.
fn way_back<T: Copy + Ord>(imports: &BTreeMap<T, BTreeSet<T>>, start: T) -> Option<Vec<T>> {
    let (mut ways, mut seen) = (
        std::collections::VecDeque::from([vec![start]]),
        BTreeSet::new(),
    );
    while let Some(way) = ways.pop_front() {
        for &next in imports.get(way.last()?).into_iter().flatten() {
            let longer = [&way[..], &[next]].concat();
            if next == start {
                return Some(longer);
            }
            ways.extend(seen.insert(next).then_some(longer));
        }
    }
    None
}

/// The library's files, by their paths below `src`, without those of tests.
fn sources(folder: &Path, prefix: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let of_entry = |entry: fs::DirEntry| {
        let (path, name) = (entry.path(), entry.file_name().into_string().unwrap());
        match name.as_str() {
            "tests" | "tests.rs" | "main.rs" => Vec::new(),
            _ if path.is_dir() => sources(&path, &format!("{prefix}{name}/")),
            _ if name.ends_with(".rs") => {
                vec![(format!("{prefix}{name}"), fs::read_to_string(path).unwrap())]
            }
            _ => Vec::new(),
        }
    };
    entries.flat_map(of_entry).collect()
}

#[test]
fn folders_use_only_those_before_them_and_leave_the_system_to_the_runtime() {
    let modules = parse_all(sources(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        "",
    ));
    for folder in FOLDERS {
        assert!(
            modules.contains_key(&vec![folder.to_owned()]),
            "{folder} is missing"
        );
    }
    let breaches = breaches(&modules);
    assert!(breaches.is_empty(), "{}", breaches.iter().join("\n"));
}

#[test]
fn each_kind_of_breach_is_found_however_it_is_written() {
    let files = [
        ("lib.rs", "mod web; pub use web::Server;"),
        ("web/mod.rs", "pub struct Server;"),
        ("runtime/mod.rs", "use std::thread;"),
        (
            "board/a.rs",
            "use crate::{error::Error, web::{self, Server}};",
        ),
        (
            "board/b.rs",
            "fn f() { let _ = '\"'; crate::Server::new(); }",
        ),
        (
            "board/c.rs",
            "use std::time::{Duration, Instant as Moment};",
        ),
        (
            "board/d.rs",
            "use std::time; fn f() { time::SystemTime::now(); }",
        ),
        (
            "board/fine.rs",
            "// crate::web\nconst A: &str = \"\\\" crate::web\"; #[cfg(test)] mod tests { use std::thread; }",
        ),
        (
            "board/e.rs",
            "#[cfg(test)] mod tests; fn f() { std::process::id(); }",
        ),
        (
            "plan/mod.rs",
            "mod a; mod b; mod c; pub use a::A; pub(crate) use b::B; struct Shared;",
        ),
        ("plan/a.rs", "use super::B;"),
        ("plan/b.rs", "use crate::plan::a::A;"),
        ("plan/c.rs", "use super::{A, Shared};"),
        (
            "job/mod.rs",
            "mod run; pub use run::Run; pub struct Job(Run);",
        ),
        ("job/run.rs", "use super::Job;"),
        ("misc/mod.rs", ""),
    ];
    let modules = parse_all(files.map(|(path, text)| (path.into(), text.into())));
    assert_eq!(
        Vec::from_iter(breaches(&modules)),
        [
            "a circle: job → job::run → job",
            "a circle: job::run → job → job::run",
            "a circle: plan::a → plan::b → plan::a",
            "a circle: plan::b → plan::a → plan::b",
            "board::a uses the later folder web",
            "board::b uses the later folder web",
            "board::c names std::time::Instant",
            "board::d names std::time::SystemTime",
            "board::e names std::process",
            "misc is not among the folders",
        ]
    );
}
