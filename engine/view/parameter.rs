//! A shader's named numbers: how they are declared, set and packed.

use crate::error::Error;
use crate::wgsl::Module;

/// A member of the shader's `Parameters`.
/// The comment after it gives its default and range: `// 0.5 in 0..2`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// As the struct has it.
    pub name: String,
    /// One to four numbers; zeros if the comment gives none.
    pub default: Vec<f32>,
    /// For sliders; 0 to 1 if the comment gives none. Values are not clamped to it.
    pub range: [f32; 2],
}

/// A shader's module, and the parameters that it reads.
#[derive(Debug)]
pub(crate) struct Compiled {
    pub module: std::sync::Arc<Module>,
    pub parameters: Vec<Parameter>,
    /// Where each parameter starts among the packed numbers.
    pub offsets: Vec<usize>,
}

impl AsRef<Module> for Compiled {
    fn as_ref(&self) -> &Module {
        &self.module
    }
}

/// By name, so that they outlast a reload that reorders the parameters.
#[derive(Clone, Debug, Default)]
pub(crate) struct Values(pub Vec<(String, Vec<f32>)>);

impl Parameter {
    pub(crate) fn takes(&self, name: &str, value: &[f32]) -> bool {
        self.name == name && self.default.len() == value.len()
    }
}

impl Values {
    pub fn set(&mut self, shader: &Compiled, name: &str, value: &[f32]) -> Result<(), Error> {
        if !shader.parameters.iter().any(|parameter| parameter.takes(name, value)) {
            let describe = |known: &Parameter| format!("{} ({})", known.name, known.default.len());
            let known: Vec<_> = shader.parameters.iter().map(describe).collect();
            return Err(Error::Setting(format!(
                "{}: no parameter `{name}` takes {} number(s); there are: {}",
                shader.module.name(),
                value.len(),
                known.join(", ")
            )));
        }
        self.0.retain(|(other, _)| other != name);
        self.0.push((name.to_owned(), value.to_vec()));
        Ok(())
    }

    pub fn packed<const COUNT: usize>(&self, shader: &Compiled) -> [f32; COUNT] {
        let mut numbers = [0.0; COUNT];
        for (parameter, &offset) in shader.parameters.iter().zip(&shader.offsets) {
            let given = self.0.iter().find(|(name, value)| parameter.takes(name, value));
            let value = given.map_or(&parameter.default, |(_, value)| value);
            numbers[offset..][..value.len()].copy_from_slice(value);
        }
        numbers
    }
}

/// The members of the struct `name`, with what their comments say.
pub(super) fn declared(
    module: &Module,
    name: &str,
    members: &[naga::StructMember],
) -> Result<Vec<Parameter>, String> {
    let opens_struct = |code: &str| {
        let words: Vec<_> = code.split([' ', '\t', '{']).filter(|word| !word.is_empty()).collect();
        words.windows(2).any(|pair| pair == ["struct", name])
    };
    let lines = module.wgsl.lines().map(|line| line.split_once("//").unwrap_or((line, "")));
    let declaration: Vec<_> = lines.skip_while(|(code, _)| !opens_struct(code)).collect();
    let parameter = |member: &naga::StructMember| {
        let name = member.name.clone().unwrap_or_default();
        let count = float_count(&module.ir.types[member.ty])
            .ok_or(format!("parameter `{name}` must be f32, vec2f, vec3f or vec4f"))?;
        annotated(name, count, &declaration)
    };
    members.iter().map(parameter).collect()
}

pub(super) fn float_count(kind: &naga::Type) -> Option<usize> {
    match kind.inner {
        naga::TypeInner::Scalar(naga::Scalar::F32) => Some(1),
        naga::TypeInner::Vector { size, scalar: naga::Scalar::F32 } => Some(size as usize),
        _ => None,
    }
}

/// Reads `name: vec2f, // 0.5 1 in 0..2`, from lines that are split into code and comment.
/// A comment that does not start with a number is only a comment.
fn annotated(name: String, count: usize, lines: &[(&str, &str)]) -> Result<Parameter, String> {
    let mut declaring = lines.iter().filter(|(code, _)| {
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
