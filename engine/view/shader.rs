//! 2D shaders: WGSL files with an `effect` function and named parameters.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::error::Error;
use crate::wgsl::{Module, ShaderRoot, Source, Watch};

/// How many numbers a quad carries.
pub(crate) const MOST_VALUES: usize = 16;

/// A 2D shader, for a whole view or a quad.
///
/// ```
/// let invert = ferrite::render::Shader::new("invert.wgsl", "
///     struct Parameters {
///         amount: f32, // 1 in 0..1
///     }
///     fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
///         let color = source(pixel.uv);
///         return vec4f(mix(color.rgb, color.a - color.rgb, parameters.amount), color.a);
///     }")?;
/// assert_eq!(invert.parameters()[0].default, [1.0]);
/// # Ok::<(), ferrite::render::Error>(())
/// ```
#[derive(Debug)]
pub struct Shader {
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    compiled: Arc<Compiled>,
    watch: Watch,
    error: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Compiled {
    pub module: Arc<Module>,
    pub parameters: Vec<Parameter>,
}

/// A member of the shader's `Parameters`.
/// The comment after it gives its default and range: `// 0.5 in 0..2`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    pub name: String,
    /// One to four numbers; zeros if the comment gives none.
    pub default: Vec<f32>,
    /// For sliders; 0 to 1 if the comment gives none. Values are not clamped to it.
    pub range: [f32; 2],
}

impl Shader {
    /// Errors call the shader `name`.
    pub fn new(name: &str, wgsl: &str) -> Result<Arc<Self>, Error> {
        Self::from_source(Source { name: name.to_owned(), path: None, text: wgsl.to_owned() })
    }

    /// The shader follows its file from then on; a bad edit leaves the last good one in use.
    pub fn open(path: impl AsRef<Path>) -> Result<Arc<Self>, Error> {
        Self::from_source(Source::open(path.as_ref())?)
    }

    /// `sprite`, `shockwave`, `hologram`, `glitch`, `vignette` or `pause`.
    pub fn builtin(name: &str) -> Result<Arc<Self>, Error> {
        Self::from_source(ShaderRoot::from_env().source(&format!("effects/{name}"))?)
    }

    pub fn parameters(&self) -> Vec<Parameter> {
        self.compiled().parameters.clone()
    }

    /// The name and text of the last good file.
    pub(crate) fn source(&self) -> (String, String) {
        let source = &self.compiled().module.sources[0];
        (source.name.clone(), source.text.clone())
    }

    fn from_source(source: Source) -> Result<Arc<Self>, Error> {
        let compiled = compile(source)?;
        let state = State { watch: Watch::new(&compiled.module), compiled, error: None };
        Ok(Arc::new(Self { state: Mutex::new(state) }))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn compiled(&self) -> Arc<Compiled> {
        self.state().compiled.clone()
    }

    /// Takes up any edit to the file, and says what is wrong with it, if anything is.
    pub(crate) fn reload(&self) -> Option<String> {
        let mut state = self.state();
        if state.watch.changed() {
            let source = &state.compiled.module.sources[0];
            match source.path.as_deref().map_or(Ok(source.clone()), Source::open).and_then(compile)
            {
                Ok(compiled) => {
                    *state = State { watch: Watch::new(&compiled.module), compiled, error: None }
                }
                Err(error) => {
                    tracing::error!("{error}");
                    state.error = Some(error.to_string());
                }
            }
        }
        state.error.clone()
    }
}

/// Builds twice: once alone, to learn the parameters, and again with the pass and the code that
/// unpacks them.
fn compile(source: Source) -> Result<Arc<Compiled>, Error> {
    let root = ShaderRoot::from_env();
    let generated = |text: String| Source { name: source.name.clone(), path: None, text };
    let alone =
        Module::build(&root, vec![source.clone(), generated("#import common/effect".to_owned())])?;
    let refuse = |cause: String| Error::Shader(format!("{}: {cause}", source.name));
    let (parameters, call) = reflect(&alone).map_err(refuse)?;
    let unpack = format!(
        "fn ferrite_effect(pixel: Pixel, ferrite_values: array<vec4f, 4>) -> vec4f {{ return \
         {call}; }}"
    );
    let module = Module::build(
        &root,
        vec![source.clone(), generated(unpack), root.source("passes/quads")?],
    )?;
    Ok(Arc::new(Compiled { module: Arc::new(module), parameters }))
}

/// The parameters, and the WGSL that calls `effect` with them.
fn reflect(module: &Module) -> Result<(Vec<Parameter>, String), String> {
    const SIGNATURE: &str = "a 2D shader needs `fn effect(pixel: Pixel, parameters: Parameters) -> vec4f`, where \
         the second argument is optional";
    let ir = &module.ir;
    let resources = ir.global_variables.iter().filter(|(_, global)| global.binding.is_some());
    if let Some(name) = resources
        .filter_map(|(_, global)| global.name.as_ref())
        .find(|name| !name.starts_with("ferrite_"))
    {
        return Err(format!(
            "a 2D shader cannot bind `{name}`; read `source(uv)` and a `Parameters` struct"
        ));
    }
    let (_, effect) = ir
        .functions
        .iter()
        .find(|(_, function)| function.name.as_deref() == Some("effect"))
        .ok_or(SIGNATURE)?;
    let arguments: Vec<_> =
        effect.arguments.iter().map(|argument| &ir.types[argument.ty]).collect();
    let takes_pixel = arguments.first().is_some_and(|first| first.name.as_deref() == Some("Pixel"));
    if !takes_pixel
        || effect.result.as_ref().and_then(|result| float_count(&ir.types[result.ty])) != Some(4)
    {
        return Err(SIGNATURE.to_owned());
    }
    let (name, members) = match arguments[1..] {
        [] => return Ok((Vec::new(), "effect(pixel)".to_owned())),
        [naga::Type { name: Some(name), inner: naga::TypeInner::Struct { members, .. } }] => {
            (name, members)
        }
        _ => return Err(SIGNATURE.to_owned()),
    };

    let declaration =
        module.wgsl.split_once(&format!("struct {name}")).map_or("", |(_, rest)| rest);
    let mut parameters = Vec::new();
    let mut values = Vec::new();
    let mut used = 0;
    for member in members {
        let name = member.name.clone().unwrap_or_default();
        let count = float_count(&ir.types[member.ty])
            .ok_or(format!("parameter `{name}` must be f32, vec2f, vec3f or vec4f"))?;
        let numbers: Vec<_> = (used..used + count)
            .map(|at| format!("ferrite_values[{}][{}]", at / 4, at % 4))
            .collect();
        values.push(if count == 1 {
            numbers.concat()
        } else {
            format!("vec{count}f({})", numbers.join(", "))
        });
        parameters.push(annotated(name, count, declaration)?);
        used += count;
    }
    if used > MOST_VALUES {
        return Err(format!("the parameters hold {used} numbers, and the limit is {MOST_VALUES}"));
    }
    Ok((parameters, format!("effect(pixel, {name}({}))", values.join(", "))))
}

fn float_count(kind: &naga::Type) -> Option<usize> {
    match kind.inner {
        naga::TypeInner::Scalar(naga::Scalar::F32) => Some(1),
        naga::TypeInner::Vector { size, scalar: naga::Scalar::F32 } => Some(size as usize),
        _ => None,
    }
}

/// Reads `name: vec2f, // 0.5 1 in 0..2`.
/// A comment that does not start with a number is only a comment.
fn annotated(name: String, count: usize, declaration: &str) -> Result<Parameter, String> {
    let lines = declaration.lines().map(|line| line.split_once("//").unwrap_or((line, "")));
    let mut declaring = lines.filter(|(code, _)| {
        code.split([',', '{']).any(|member| member.split(':').next().map(str::trim) == Some(&name))
    });
    let comment = declaring.next().map_or("", |(_, comment)| comment.trim());
    if !comment.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '-' | '.')) {
        return Ok(Parameter { name, default: vec![0.0; count], range: [0.0, 1.0] });
    }
    let numbers = |text: &str| -> Option<Vec<f32>> {
        text.replace("..", " ")
            .replace(',', " ")
            .split_whitespace()
            .map(|word| word.parse().ok())
            .collect()
    };
    let (default, range) = comment.split_once(" in ").unwrap_or((comment, "0..1"));
    match (numbers(default), numbers(range).and_then(|range| range.try_into().ok())) {
        (Some(default), Some(range)) if default.len() == count => {
            Ok(Parameter { name, default, range })
        }
        _ => Err(format!(
            "parameter `{name}`: write its default as {count} number(s), then perhaps a range \
             such as `in 0..2`"
        )),
    }
}
