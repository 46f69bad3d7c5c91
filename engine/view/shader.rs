//! 2D shaders: WGSL files with an `effect` function and named parameters.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::parameter::{self, Compiled, Parameter, float_count};
use crate::error::Error;
use crate::wgsl::{Module, Reloading, ShaderRoot, Source};

/// How many numbers a quad carries.
pub(crate) const MOST_VALUES: usize = 16;

pub(super) const SIGNATURE: &str = "`fn effect(pixel: Pixel, parameters: Parameters) -> vec4f`, \
                                    where the second argument is optional";

type Compile = fn(&ShaderRoot, Source) -> Result<Compiled, Error>;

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
    compile: Compile,
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    /// Where its imports came from.
    root: ShaderRoot,
    shader: Reloading<Compiled>,
}

impl Shader {
    /// Errors call the shader `name`.
    pub fn new(name: &str, wgsl: &str) -> Result<Arc<Self>, Error> {
        Self::from_source(Source::new(name, wgsl), compile)
    }

    /// The shader follows its file from then on; a bad edit leaves the last good one in use.
    pub fn open(path: impl AsRef<Path>) -> Result<Arc<Self>, Error> {
        Self::from_source(Source::open(path.as_ref())?, compile)
    }

    /// `sprite`, `shockwave`, `hologram`, `glitch`, `vignette` or `pause`.
    pub fn builtin(name: &str) -> Result<Arc<Self>, Error> {
        Self::from_source(ShaderRoot::from_env().source(&format!("effects/{name}"))?, compile)
    }

    /// In the order of the struct's members.
    pub fn parameters(&self) -> Vec<Parameter> {
        self.compiled().parameters.clone()
    }

    /// The last good file.
    pub(crate) fn source(&self) -> Source {
        self.state().shader.source().clone()
    }

    pub(super) fn from_source(source: Source, compile: Compile) -> Result<Arc<Self>, Error> {
        let root = ShaderRoot::from_env();
        let shader = Reloading::new(compile(&root, source)?);
        Ok(Arc::new(Self { compile, state: Mutex::new(State { root, shader }) }))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn compiled(&self) -> Arc<Compiled> {
        self.state().shader.current.clone()
    }

    /// Takes up any edit to its files, and the renderer's own copies of the engine's.
    pub(crate) fn reload(&self, root: &ShaderRoot) -> Result<(), Error> {
        let mut state = self.state();
        if state.root != *root {
            let source = state.shader.source().read_again(root)?;
            let shader = Reloading::new((self.compile)(root, source)?);
            *state = State { root: root.clone(), shader };
        }
        state.shader.reload(root, self.compile);
        Ok(())
    }

    pub(crate) fn confirm(&self) {
        self.state().shader.confirm();
    }

    pub(crate) fn roll_back(&self, error: &Error) -> bool {
        self.state().shader.roll_back(error)
    }

    pub(crate) fn error(&self) -> Option<String> {
        self.state().shader.error.clone()
    }
}

/// Builds twice: once alone, to learn the parameters, and again with the pass and the code that
/// unpacks them.
fn compile(root: &ShaderRoot, source: Source) -> Result<Compiled, Error> {
    let refuse = |cause: String| Error::Shader(format!("{}: {cause}", source.name));
    let build =
        |glue: &str| Module::build(root, vec![source.clone(), Source::new(&source.name, glue)]);
    let alone = build("#import common/effect")?;
    if let Some(name) = own_resources(&alone).first() {
        let advice = "read `source(uv)` and a `Parameters` struct";
        return Err(refuse(format!("a 2D shader cannot bind `{name}`; {advice}")));
    }
    let needs = || refuse(format!("a 2D shader needs {SIGNATURE}"));
    let (parameters, arguments) = match signature(&alone.ir).ok_or_else(needs)? {
        Signature::Plain => (Vec::new(), "pixel".to_owned()),
        Signature::With { name, members } => {
            let parameters = parameter::declared(&alone, name, members).map_err(refuse)?;
            let unpacked = parameters.iter().zip(offsets(&parameters)).map(unpack);
            let arguments = format!("pixel, {name}({})", unpacked.collect::<Vec<_>>().join(", "));
            (parameters, arguments)
        }
    };
    let count: usize = parameters.iter().map(|parameter| parameter.default.len()).sum();
    if count > MOST_VALUES {
        let cause = format!("the parameters hold {count} numbers, and the limit is {MOST_VALUES}");
        return Err(refuse(cause));
    }
    let module = build(&format!(
        "#import passes/quads
        fn ferrite_effect(pixel: Pixel, ferrite_values: array<vec4f, 4>) -> vec4f {{
            return effect({arguments});
        }}"
    ))?;
    Ok(Compiled { module: Arc::new(module), offsets: offsets(&parameters), parameters })
}

/// A quad's numbers have no gaps.
fn offsets(parameters: &[Parameter]) -> Vec<usize> {
    let count = |before: &[Parameter]| before.iter().map(|other| other.default.len()).sum();
    (0..parameters.len()).map(|index| count(&parameters[..index])).collect()
}

/// The WGSL that takes a parameter from a quad's numbers.
fn unpack((parameter, offset): (&Parameter, usize)) -> String {
    let count = parameter.default.len();
    let number = |at| format!("ferrite_values[{}][{}]", at / 4, at % 4);
    let numbers = (offset..offset + count).map(number).collect::<Vec<_>>().join(", ");
    if count == 1 { numbers } else { format!("vec{count}f({numbers})") }
}

/// The names of the resources that the shader declares itself.
pub(super) fn own_resources(module: &Module) -> Vec<&str> {
    let globals = module.ir.global_variables.iter().map(|(_, global)| global);
    let resources = globals.filter(|global| global.binding.is_some());
    let names = resources.filter_map(|global| global.name.as_deref());
    names.filter(|name| !name.starts_with("ferrite_")).collect()
}

/// What `effect` takes after the pixel.
pub(super) enum Signature<'a> {
    Plain,
    With { name: &'a str, members: &'a [naga::StructMember] },
}

/// `None` if there is no `effect`, or it is not as [`SIGNATURE`] says.
pub(super) fn signature(ir: &naga::Module) -> Option<Signature<'_>> {
    let mut functions = ir.functions.iter().map(|(_, function)| function);
    let effect = functions.find(|function| function.name.as_deref() == Some("effect"))?;
    let arguments: Vec<_> =
        effect.arguments.iter().map(|argument| &ir.types[argument.ty]).collect();
    let takes_pixel = arguments.first()?.name.as_deref() == Some("Pixel");
    let returns_color = float_count(&ir.types[effect.result.as_ref()?.ty]) == Some(4);
    match arguments[1..] {
        _ if !takes_pixel || !returns_color => None,
        [] => Some(Signature::Plain),
        [naga::Type { name: Some(name), inner: naga::TypeInner::Struct { members, .. } }] => {
            Some(Signature::With { name, members })
        }
        _ => None,
    }
}
