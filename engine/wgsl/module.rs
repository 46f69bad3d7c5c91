//! From WGSL files to one validated module, with errors traced back to the line that was typed.
//!
//! Two things are added to WGSL. A line `#import common/view` brings that file in, once.
//! And a resource declared at the start of a line needs no `@group` or `@binding`: it is numbered
//! here, and passes bind it by name.
//!
//! `naga_oil` would decorate names, which binding by name and the layout test need as typed.

use std::error::Error as _;
use std::fmt::Write;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use super::{ShaderRoot, Source};
use crate::error::Error;

/// What WGSL itself promises. The last is `pack2x16float`.
const CAPABILITIES: Capabilities = Capabilities::MULTISAMPLED_SHADING
    .union(Capabilities::CUBE_ARRAY_TEXTURES)
    .union(Capabilities::SHADER_FLOAT16_IN_FLOAT32);

#[derive(Debug)]
pub(crate) struct Module {
    pub wgsl: String,
    pub ir: naga::Module,
    pub info: ModuleInfo,
    /// The first is the one that was asked for.
    pub sources: Vec<Source>,
}

/// A resource that a shader uses.
pub(crate) struct Bound<'a> {
    pub number: u32,
    pub name: &'a str,
    pub kind: &'a naga::TypeInner,
}

/// Where a line of the joined text was typed.
struct Place {
    /// An index into the sources.
    file: usize,
    line: usize,
}

impl Module {
    pub fn build(root: &ShaderRoot, mut sources: Vec<Source>) -> Result<Self, Error> {
        let (wgsl, places) = join(root, &mut sources)?;
        let blame = |spans: Vec<naga::Span>, cause: &str| {
            let spans = spans.iter().filter(|span| span.is_defined());
            let lines = spans.map(|span| span.location(&wgsl).line_number as usize);
            let suspects = lines.filter_map(|line| places.get(line - 1).or(places.last()));
            // A clash between two files is most likely the fault of the one that was asked for.
            Error::Shader(match suspects.min_by_key(|place| place.file) {
                Some(Place { file, line }) => format!("{}:{line}: {cause}", sources[*file].name),
                None => format!("{}: {cause}", sources[0].name),
            })
        };
        let ir = naga::front::wgsl::parse_str(&wgsl).map_err(|error| {
            let spans = error.labels().map(|(span, _)| span).collect();
            sources.iter().find_map(unclosed_brace).unwrap_or_else(|| blame(spans, error.message()))
        })?;
        let mut validator = Validator::new(ValidationFlags::all(), CAPABILITIES);
        let info = validator.validate(&ir).map_err(|error| {
            let mut cause = error.as_inner().to_string();
            for deeper in
                std::iter::successors(error.as_inner().source(), |cause| (*cause).source())
            {
                _ = write!(cause, ": {deeper}");
            }
            // Spans run from the whole function inward.
            let mut spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
            spans.reverse();
            blame(spans, &cause)
        })?;
        Ok(Self { wgsl, ir, info, sources })
    }

    pub fn name(&self) -> &str {
        &self.sources[0].name
    }

    /// The file's name, without its folder or its extension.
    pub fn stem(&self) -> String {
        std::path::Path::new(self.name()).file_stem().unwrap_or_default().display().to_string()
    }

    /// The resource of that name, used or not.
    pub fn resource(&self, name: &str) -> Option<&naga::GlobalVariable> {
        let mut globals = self.ir.global_variables.iter().map(|(_, global)| global);
        globals.find(|global| global.binding.is_some() && global.name.as_deref() == Some(name))
    }

    /// Each resource that one of the entry points uses.
    pub fn bindings(&self, entry_points: &[&str]) -> Vec<Bound<'_>> {
        let entries = self.ir.entry_points.iter().enumerate();
        let entries = entries.filter(|(_, entry)| entry_points.contains(&&*entry.name));
        let uses: Vec<_> = entries.map(|(index, _)| self.info.get_entry_point(index)).collect();
        let globals = self.ir.global_variables.iter();
        let used = globals.filter(|&(handle, _)| uses.iter().any(|info| !info[handle].is_empty()));
        used.filter_map(|(_, global)| {
            Some(Bound {
                number: global.binding.as_ref()?.binding,
                name: global.name.as_deref()?,
                kind: &self.ir.types[global.ty].inner,
            })
        })
        .collect()
    }
}

impl AsRef<Self> for Module {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// The text of `sources` and all that they import, and where each of its lines came from.
/// WGSL does not care about the order of declarations, so imports simply go on the end.
fn join(root: &ShaderRoot, sources: &mut Vec<Source>) -> Result<(String, Vec<Place>), Error> {
    let mut wgsl = String::new();
    let mut places = Vec::new();
    let mut imported = Vec::new();
    let mut resources = 0;
    let mut file = 0;
    while let Some(Source { name, text, .. }) = sources.get(file).cloned() {
        for (code, line) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
            if let Some(import) = code.strip_prefix("#import ").map(str::trim) {
                if !imported.iter().any(|other| other == import) {
                    let blame = |error| Error::Shader(format!("{name}:{line}: {error}"));
                    sources.push(root.source(import).map_err(blame)?);
                    imported.push(import.to_owned());
                }
                continue;
            }
            let code = unnumbered(code);
            if is_resource(code) {
                _ = write!(wgsl, "@group(0) @binding({resources}) ");
                resources += 1;
            }
            _ = writeln!(wgsl, "{code}");
            places.push(Place { file, line });
        }
        file += 1;
    }
    Ok((wgsl, places))
}

/// WGSL from elsewhere numbers its own resources, which would clash with ours.
fn unnumbered(line: &str) -> &str {
    let line = line.trim_start();
    let attribute = line.strip_prefix("@group").or_else(|| line.strip_prefix("@binding"));
    attribute.and_then(|rest| rest.split_once(')')).map_or(line, |(_, rest)| unnumbered(rest))
}

fn is_resource(line: &str) -> bool {
    let Some((variable, kind)) = line.split_once(':') else { return false };
    let kind = kind.split([';', '<', '=']).next().unwrap_or_default().trim();
    let is_sampler = matches!(kind, "sampler" | "sampler_comparison");
    let is_handle = is_sampler || kind.starts_with("texture_");
    let is_buffer = variable.starts_with("var<uniform") || variable.starts_with("var<storage");
    is_buffer || variable.starts_with("var ") && is_handle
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
