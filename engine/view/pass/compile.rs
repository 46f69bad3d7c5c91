//! From a user's file to a pass's module and parameters.

use std::sync::Arc;

use crate::error::Error;
use crate::view::parameter::{self, Compiled, Parameter};
use crate::view::shader::{SIGNATURE, Signature, signature};
use crate::wgsl::{Module, ShaderRoot, Source};

/// The entry point that calls a full-screen pass's `effect`.
pub(crate) const FULL_SCREEN: &str = "ferrite_fragment";
/// The uniform that holds the parameters: the user's, or the one declared for `effect`'s argument.
pub(crate) const PARAMETERS: [&str; 2] = ["parameters", "ferrite_parameters"];
/// In the parameters, counting WGSL's padding.
pub(crate) const MOST_NUMBERS: usize = 64;

pub(super) fn compile(root: &ShaderRoot, source: Source) -> Result<Compiled, Error> {
    let refuse = |cause: String| Error::Shader(format!("{}: {cause}", source.name));
    let build =
        |glue: &str| Module::build(root, vec![source.clone(), Source::new(&source.name, glue)]);
    let alone = build("#import common/custom")?;
    let is_compute = |entry: &naga::EntryPoint| entry.stage == naga::ShaderStage::Compute;
    let module = match signature(&alone.ir) {
        Some(signature) => build(&full_screen_glue(&signature))?,
        None if alone.ir.entry_points.iter().any(is_compute) => alone,
        None => return Err(refuse(format!("a pass needs a `@compute` function, or {SIGNATURE}"))),
    };
    let (parameters, offsets) = parameters(&module).map_err(refuse)?;
    Ok(Compiled { module: Arc::new(module), parameters, offsets })
}

fn full_screen_glue(signature: &Signature) -> String {
    let (uniform, arguments) = match signature {
        Signature::Plain => (String::new(), "pixel"),
        Signature::With { name, .. } => {
            (format!("var<uniform> ferrite_parameters: {name};"), "pixel, ferrite_parameters")
        }
    };
    format!(
        "#import passes/full_screen
        {uniform}
        fn ferrite_effect(pixel: Pixel) -> vec4f {{
            return effect({arguments});
        }}"
    )
}

/// With where each starts, as WGSL lays the struct out.
fn parameters(module: &Module) -> Result<(Vec<Parameter>, Vec<usize>), String> {
    let mut uniforms = PARAMETERS.iter().filter_map(|name| module.resource(name));
    let Some(uniform) = uniforms.next() else { return Ok(Default::default()) };
    if uniforms.any(|other| other.ty != uniform.ty) {
        return Err("`parameters` and `effect`'s second argument must be of one type".to_owned());
    }
    let naga::Type { name: Some(name), inner: naga::TypeInner::Struct { members, span } } =
        &module.ir.types[uniform.ty]
    else {
        return Err("`parameters` must be a struct".to_owned());
    };
    if uniform.space != naga::AddressSpace::Uniform {
        return Err("`parameters` must be a `var<uniform>`".to_owned());
    }
    let most = MOST_NUMBERS * size_of::<f32>();
    if *span as usize > most {
        return Err(format!("the parameters take {span} bytes, and the limit is {most}"));
    }
    let offsets = members.iter().map(|member| member.offset as usize / size_of::<f32>());
    Ok((parameter::declared(module, name, members)?, offsets.collect()))
}
