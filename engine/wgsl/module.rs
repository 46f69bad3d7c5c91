//! From WGSL files to one validated module, with errors traced back to the file and line that was
//! typed.
//!
//! Two things are added to WGSL. A line `#import common/view` brings that file in, once.
//! And a resource declared at the start of a line needs no `@group` or `@binding`: it is numbered
//! here, and passes bind it by name.
//!
//! `naga_oil` would decorate names, and binding by name and the layout test need them as they were
//! typed.

use std::fmt::Write;
use std::path::{Component, Path, PathBuf};

use crate::asset::{checkout, typed};
use crate::error::Error;

#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// What errors call it.
    pub name: String,
    /// Where to watch for edits.
    pub path: Option<PathBuf>,
    pub text: String,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let text = typed::read(path).map_err(|error| Error::Shader(error.to_string()))?;
        Ok(Self { name: path.display().to_string(), path: Some(path.to_owned()), text })
    }
}

/// Where the engine's own shaders come from: a folder, or with `None` the embedded copies.
#[derive(Clone, Debug)]
pub(crate) struct ShaderRoot(pub Option<PathBuf>);

impl ShaderRoot {
    pub fn from_env() -> Self {
        // Another program's `FERRITE_ROOT`, or a stale one, need not hold shaders.
        // Our commands refuse one at launch.
        Self(checkout::folder("shaders"))
    }

    /// `name` is as in an import: `common/view`.
    pub fn source(&self, name: &str) -> Result<Source, Error> {
        let name = format!("{name}.wgsl");
        // A mod's shader chooses the name.
        let stays_inside =
            Path::new(&name).components().all(|part| matches!(part, Component::Normal(_)));
        if let Some(folder) = self.0.as_ref().filter(|_| stays_inside) {
            return Source::open(&folder.join(name));
        }
        match ferrite_shaders::FILES.iter().find(|(path, _)| *path == name) {
            Some((_, text)) => Ok(Source { name, path: None, text: (*text).to_owned() }),
            None => Err(Error::Shader(format!("{name}: there is no such built-in shader"))),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Module {
    pub wgsl: String,
    pub ir: naga::Module,
    pub info: naga::valid::ModuleInfo,
    /// The first is the one that was asked for.
    pub sources: Vec<Source>,
}

impl Module {
    pub fn build(root: &ShaderRoot, mut sources: Vec<Source>) -> Result<Self, Error> {
        let (wgsl, origins) = join(root, &mut sources)?;
        let blame = |spans: Vec<naga::Span>, cause: String| {
            let lines = spans
                .iter()
                .filter(|span| span.is_defined())
                .map(|span| span.location(&wgsl).line_number);
            // A clash between two files is most likely the fault of the one that was asked for.
            let origin = lines
                .filter_map(|line| origins.get(line as usize - 1).or(origins.last()))
                .min_by_key(|(file, _)| *file);
            Error::Shader(match origin {
                Some(&(file, line)) => format!("{}:{line}: {cause}", sources[file].name),
                None => format!("{}: {cause}", sources[0].name),
            })
        };
        let ir = naga::front::wgsl::parse_str(&wgsl).map_err(|error| {
            let parsers = || {
                blame(error.labels().map(|(span, _)| span).collect(), error.message().to_owned())
            };
            sources.iter().find_map(unclosed_brace).unwrap_or_else(parsers)
        })?;
        let mut validator =
            naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
        let info = validator.validate(&ir).map_err(|error| {
            let causes =
                std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |cause| {
                    cause.source()
                });
            // Spans run from the whole function inward.
            let spans = error
                .spans()
                .map(|(span, _)| *span)
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
                .collect();
            blame(spans, causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
        })?;
        Ok(Self { wgsl, ir, info, sources })
    }

    pub fn name(&self) -> &str {
        &self.sources[0].name
    }

    /// The number and name of each resource that one of the entry points uses.
    pub fn bindings(&self, entry_points: &[&str]) -> Vec<(u32, String)> {
        let entries = self
            .ir
            .entry_points
            .iter()
            .enumerate()
            .filter(|(_, entry)| entry_points.contains(&&*entry.name));
        let uses: Vec<_> = entries.map(|(index, _)| self.info.get_entry_point(index)).collect();
        let used = self
            .ir
            .global_variables
            .iter()
            .filter(|&(handle, _)| uses.iter().any(|info| !info[handle].is_empty()));
        used.filter_map(|(_, global)| {
            Some((global.binding.as_ref()?.binding, global.name.clone()?))
        })
        .collect()
    }
}

/// The text of `sources` and all that they import, and the source and line that each of its lines
/// came from.
/// WGSL does not care about the order of declarations, so imports simply go on the end.
fn join(
    root: &ShaderRoot,
    sources: &mut Vec<Source>,
) -> Result<(String, Vec<(usize, usize)>), Error> {
    let mut wgsl = String::new();
    let mut origins = Vec::new();
    let mut imported = Vec::new();
    let mut bindings = 0..;
    let mut file = 0;
    while let Some(Source { name, text, .. }) = sources.get(file).cloned() {
        for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
            if let Some(import) =
                line.strip_prefix("#import ").map(|import| import.trim().to_owned())
            {
                if !imported.contains(&import) {
                    sources.push(
                        root.source(&import)
                            .map_err(|error| Error::Shader(format!("{name}:{number}: {error}")))?,
                    );
                    imported.push(import);
                }
                continue;
            }
            if is_resource(line) {
                _ = write!(wgsl, "@group(0) @binding({}) ", bindings.next().unwrap_or_default());
            }
            _ = writeln!(wgsl, "{line}");
            origins.push((file, number));
        }
        file += 1;
    }
    Ok((wgsl, origins))
}

fn is_resource(line: &str) -> bool {
    let is_handle =
        line.starts_with("var ") && (line.contains(": texture_") || line.contains(": sampler"));
    is_handle || line.starts_with("var<uniform") || line.starts_with("var<storage")
}

/// The parser would run on into the next file, and blame that.
fn unclosed_brace(source: &Source) -> Option<Error> {
    let mut open = Vec::new();
    for (line, number) in source.text.lines().zip(1..) {
        for brace in line.split("//").next()?.matches(['{', '}']) {
            if brace == "{" { open.push(number) } else { _ = open.pop() }
        }
    }
    Some(Error::Shader(format!("{}:{}: this `{{` is never closed", source.name, open.pop()?)))
}
