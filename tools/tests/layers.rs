//! No two folders import each other, whether directly or by way of their siblings.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use walkdir::WalkDir;

const CRATES: [&str; 5] = ["engine", "game/src", "game/server/src", "game/sim/src", "tools/src"];
/// Beside the engine's modules, but not among them.
const OTHER_TARGETS: [&str; 3] = ["examples", "benches", "strict-toml"];

macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).unwrap());
        &*REGEX
    }};
}

/// The segments of a path, such as `["render", "passes"]`.
type Segments = Vec<String>;
/// For each module, the siblings that it imports, each with a file that does so.
type Imports<'a> = BTreeMap<Segments, BTreeMap<Segments, &'a str>>;

struct Module {
    file: String,
    code: String,
    /// What its `use` lines bring in: the name, or `*`, and the path as written.
    uses: Vec<(String, Segments)>,
}

/// Modules by their path from the crate's root.
struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    /// Takes each file's path from the crate's root, and its text.
    fn parse(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let is_test = regex!(r"(^|/|_)tests(/|\.rs$)");
        let not_in_path = regex!(r"(^lib|^main|/mod)?\.rs$");
        let files = files.into_iter().filter(|(file, _)| !is_test.is_match(file));
        let modules = files.map(|(file, text)| {
            let stem = not_in_path.replace(&file, "");
            let path = stem.split_terminator('/').map(String::from).collect();
            let code = code_of(&text);
            let trees = regex!(r"\buse ([^;]+);").captures_iter(&code);
            let uses = trees.flat_map(|tree| flatten(&tree[1])).collect();
            (path, Module { file, code, uses })
        });
        Self(modules.collect())
    }

    /// The last module on a path written in `scope`, and the name that the path takes from it.
    fn descend<'a>(&self, scope: &[String], path: &'a [String]) -> (Segments, Option<&'a str>) {
        let mut at = scope.to_vec();
        for name in path {
            let child = [at.clone(), vec![name.clone()]].concat();
            match name.as_str() {
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => at = child,
                _ => return (at, Some(name)),
            }
        }
        (at, None)
    }

    /// The module that a path written in `scope` draws on. Re-exports are followed only in the
    /// modules that enclose `user`: any other module answers for what it exports.
    fn resolve(&self, user: &[String], scope: &[String], path: &[String]) -> Segments {
        let (at, name) = self.descend(scope, path);
        let Some(name) = name.filter(|_| at != scope && user.starts_with(&at)) else { return at };
        let uses = &self.0[&at].uses;
        if let Some((_, path)) = uses.iter().find(|(used, _)| used == name) {
            return self.resolve(user, &at, path);
        }
        let globs = uses.iter().filter(|(used, _)| used == "*");
        let mut sources = globs.map(|(_, path)| self.descend(&at, path).0);
        sources.find(|source| *source != at && self.exports(source, name)).unwrap_or(at)
    }

    fn exports(&self, path: &[String], name: &str) -> bool {
        let item = regex!(r"(?m)^pub\S* (?:const fn|const|enum|fn|static|struct|trait|type) (\w+)");
        let mut within = self.0.iter().filter(|(inner, _)| inner.starts_with(path));
        within.any(|(_, module)| {
            module.code.contains(name) && item.captures_iter(&module.code).any(|it| &it[1] == name)
        })
    }

    fn imports(&self) -> Imports<'_> {
        let mut imports = Imports::new();
        for (user, module) in &self.0 {
            for path in module.paths() {
                let used = self.resolve(user, user, &path);
                let Some(fork) = user.iter().zip(&used).position(|(a, b)| a != b) else { continue };
                let siblings = imports.entry(user[..=fork].to_vec()).or_default();
                siblings.entry(used[..=fork].to_vec()).or_insert(&module.file);
            }
        }
        imports
    }

    /// Each loop that holds two folders, with a line for each of its edges.
    fn loops(&self) -> Vec<String> {
        let imports = self.imports();
        let is_folder = |path: &&Segments| {
            let folder = path.join("/") + "/";
            self.0.values().any(|module| module.file.starts_with(&folder))
        };
        let folders: Vec<_> = imports.keys().filter(is_folder).collect();
        let mut loops = BTreeMap::new();
        for (index, first) in folders.iter().enumerate() {
            for second in &folders[index + 1..] {
                let Some(there) = route(&imports, first, second) else { continue };
                let Some(back) = route(&imports, second, first) else { continue };
                let edges = [there, back].concat();
                // A loop of three folders is met three times.
                loops.entry(BTreeSet::from_iter(edges.clone())).or_insert(edges.join("\n"));
            }
        }
        loops.into_values().collect()
    }
}

impl Module {
    /// Every path that it imports or spells out, and that it may have from `use crate::*` or
    /// `use super::*`.
    fn paths(&self) -> BTreeSet<Segments> {
        let spelled = regex!(r"\b(crate|super)(::\w+)+").find_iter(&self.code);
        let mut paths: BTreeSet<_> = spelled.map(|path| segments(path.as_str())).collect();
        for (name, path) in &self.uses {
            paths.insert(path.clone());
            if name == "*" && path.iter().all(|name| name == "crate" || name == "super") {
                let words = regex!(r"\.?\w+(::\w+)*\(?").find_iter(&self.code);
                // Types, paths and calls: any other word is more likely a variable or a field.
                let is_item = regex!(r"^([A-Z]|\w+[:(])");
                let items = words.map(|word| word.as_str()).filter(|word| is_item.is_match(word));
                paths.extend(items.map(|item| [path.clone(), segments(item)].concat()));
            }
        }
        paths
    }
}

/// A file's text without its comments, literals and test modules.
fn code_of(text: &str) -> String {
    let prose = regex!(r##"(?s)//[^\n]*|/\*.*?\*/|\br#".*?"#|'\\?"'|"(\\.|[^"\\])*""##);
    let code = prose.replace_all(text, "");
    let inline_module = regex!(r"(?ms)^(#\[cfg\(test\)\]\s*)?(?:pub\S* )?mod \w+ \{\s*$(.*?)^\}");
    let unwrap = |module: &Captures| match module.get(1) {
        Some(_) => String::new(),
        None => regex!(r"\bsuper::((super::)*)").replace_all(&module[2], "self::$1").into_owned(),
    };
    inline_module.replace_all(&code, unwrap).into_owned()
}

fn segments(path: &str) -> Segments {
    regex!(r"\w+").find_iter(path).map(|name| name.as_str().to_owned()).collect()
}

/// The names that a `use` tree brings in, each with its path.
fn flatten(tree: &str) -> Vec<(String, Segments)> {
    let mut leaves = Vec::new();
    let mut open_braces = vec![Segments::new()];
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let written = piece.split(" as ").next().unwrap();
        let path = [open_braces.last().unwrap().clone(), segments(written)].concat();
        if piece.ends_with('{') {
            open_braces.push(path);
            continue;
        }
        let name = if piece.contains('*') { Some("*".into()) } else { segments(piece).pop() };
        leaves.extend(name.map(|name| (name, path)));
        if piece.ends_with('}') {
            open_braces.pop();
        }
    }
    leaves
}

/// The shortest chain of imports from one module to another, as a line for each.
fn route(imports: &Imports, from: &Segments, to: &Segments) -> Option<Vec<String>> {
    let mut seen = BTreeSet::new();
    let mut frontier = VecDeque::from([(from, Vec::new())]);
    while let Some((at, lines)) = frontier.pop_front() {
        if at == to {
            return Some(lines);
        }
        for (next, file) in imports.get(at).into_iter().flatten() {
            if seen.insert(next) {
                let line = format!("{} imports {} in {file}", at.join("::"), next.join("::"));
                frontier.push_back((next, [lines.clone(), vec![line]].concat()));
            }
        }
    }
    None
}

fn read_sources(root: &Path) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for entry in WalkDir::new(root) {
        let path = entry.unwrap().into_path();
        let file = path.strip_prefix(root).unwrap();
        let is_module = !OTHER_TARGETS.iter().any(|folder| file.starts_with(folder));
        if is_module && file.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            files.push((file.to_string_lossy().replace('\\', "/"), text));
        }
    }
    files
}

fn loops_in(files: &[(&str, &str)]) -> Vec<String> {
    Crate::parse(files.iter().map(|&(file, text)| (file.into(), text.into()))).loops()
}

#[test]
fn no_two_folders_import_each_other() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut report = String::new();
    for root in CRATES {
        for edges in Crate::parse(read_sources(&repository.join(root))).loops() {
            report += &format!("\nA loop in {root}:\n{edges}\n");
        }
    }
    assert!(report.is_empty(), "{report}");
}

#[test]
fn a_loop_is_found_however_its_imports_are_written() {
    let imports = [
        "use crate::a::A;",
        "use crate::{c::C, a::{self, A}};",
        "use super::super::a::*;",
        "fn make() { crate::a::make() }",
        "use crate::Renamed;",
        "use crate::A;",
        "use crate::*; fn make() { drop(A) }",
        "mod inner {\n    use super::super::super::a::A;\n}",
    ];
    for import in imports {
        let loops = loops_in(&[
            ("lib.rs", "pub use a::*; pub use a::Other as Renamed;"),
            ("a/mod.rs", "pub struct A;\nuse crate::b;"),
            ("b/mod.rs", ""),
            ("b/user.rs", import),
        ]);
        assert_eq!(loops, ["a imports b in a/mod.rs\nb imports a in b/user.rs"], "{import}");
    }
}

#[test]
fn a_loop_is_found_at_any_depth_and_through_a_file() {
    let loops = loops_in(&[
        ("lib.rs", ""),
        ("top/mod.rs", ""),
        ("top/a/mod.rs", "use super::b;"),
        ("top/b/mod.rs", "use super::c;"),
        ("top/c.rs", "use crate::top::a;"),
    ]);
    let edges = [
        "top::a imports top::b in top/a/mod.rs",
        "top::b imports top::c in top/b/mod.rs",
        "top::c imports top::a in top/c.rs",
    ];
    assert_eq!(loops, [edges.join("\n")]);
}

#[test]
fn comments_strings_tests_and_a_lone_folder_make_no_loop() {
    let loops = loops_in(&[
        ("lib.rs", ""),
        ("a/mod.rs", "use crate::{b, c};"),
        ("b/mod.rs", "/// See [`crate::a`].\nconst NAME: &str = \"crate::a\";"),
        ("b/inline.rs", "#[cfg(test)]\nmod tests {\n    use crate::a;\n}"),
        ("b/tests.rs", "use crate::a;"),
        ("c.rs", "use crate::a;"),
    ]);
    assert!(loops.is_empty(), "{loops:?}");
}
