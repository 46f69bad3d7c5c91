//! Finds what each resource of a user's pass stands for.
//! A GPU cannot read a texture that the same pass writes, so the pass reads a copy of such a one.

use naga::{ImageClass, TypeInner};
use wgpu::TextureFormat as Format;

use super::StageInputs;
use crate::gpu::{Recorder, Resource, Sampling, Target};
use crate::render::passes::Frame;
use crate::view::{Binding, FULL_SCREEN, PARAMETERS, Pass, PassTarget, TargetFormat};
use crate::wgsl::{Bound, Module};

pub(super) struct Resolver<'a> {
    frame: &'a Frame<'a>,
    inputs: &'a StageInputs<'a>,
    pass: &'a Pass,
    pub output: Target,
}

enum Found {
    Read(Target),
    Written(Target),
    Other(Resource),
    /// One of the uniforms that every pass is given.
    BoundByCaller,
}

impl<'a> Resolver<'a> {
    pub fn new(
        recorder: &mut Recorder,
        frame: &'a Frame,
        inputs: &'a StageInputs,
        pass: &'a Pass,
    ) -> Result<Self, String> {
        let output = match &pass.output {
            Some(target) => own_target(recorder, frame, target)?,
            None => inputs.picture.clone(),
        };
        Ok(Self { frame, inputs, pass, output })
    }

    /// Records any copies that the entry point needs, and returns its resources by name.
    pub fn resolve<'m>(
        &self,
        recorder: &mut Recorder,
        module: &'m Module,
        entry_point: &str,
    ) -> Result<Vec<(&'m str, Resource)>, String> {
        let mut written = Vec::from_iter((entry_point == FULL_SCREEN).then(|| self.output.clone()));
        let mut read = Vec::new();
        let mut resources = Vec::new();
        for bound in module.bindings(&[entry_point]) {
            match self.find(recorder, module, &bound)? {
                Found::Read(target) => read.push((bound.name, target)),
                Found::Written(target) if written.contains(&target) => {
                    return Err(format!(
                        "`{}` writes a target that is written already",
                        bound.name
                    ));
                }
                Found::Written(target) => {
                    resources.push((bound.name, Resource::from(&target)));
                    written.push(target);
                }
                Found::Other(resource) => resources.push((bound.name, resource)),
                Found::BoundByCaller => {}
            }
        }
        let mut copies = Vec::new();
        for original in &written {
            if read.iter().any(|(_, target)| target == original) {
                let copy = self.copy(recorder, original, &copies);
                let readers = read.iter_mut().filter(|(_, target)| target == original);
                readers.for_each(|(_, target)| *target = copy.clone());
                copies.push(copy);
            }
        }
        for (name, target) in read {
            // A quad's source may be one layer of many, and passes share its declaration.
            let view = if name == "ferrite_source" { target.array } else { target.view };
            resources.push((name, Resource::Texture(view)));
        }
        Ok(resources)
    }

    fn find(
        &self,
        recorder: &mut Recorder,
        module: &Module,
        bound: &Bound,
    ) -> Result<Found, String> {
        let Bound { name, kind, .. } = *bound;
        let repeating = Sampling { wrap: [wgpu::AddressMode::Repeat; 2], ..Sampling::LINEAR };
        Ok(match name {
            "ferrite_pass" | "ferrite_camera" => Found::BoundByCaller,
            _ if PARAMETERS.contains(&name) => Found::BoundByCaller,
            "ferrite_source" => Found::Read(self.inputs.picture.clone()),
            "ferrite_scene_light" => {
                let too_early = "`ferrite_light` has nothing to read before lighting";
                Found::Read(self.inputs.light.ok_or(too_early)?.clone())
            }
            "ferrite_output" if self.output.texture().format() != Target::COLOR => {
                return Err("`ferrite_store` needs an `output` of `Rgba16Float`".to_owned());
            }
            "ferrite_output" => Found::Written(self.output.clone()),
            "ferrite_repeat_sampler" => Found::Other(recorder.gpu().sampler(repeating)),
            _ if matches!(kind, TypeInner::Sampler { comparison: false }) => {
                Found::Other(self.frame.linear_sampler.clone())
            }
            _ => match self.inputs.scene.target(name) {
                Some(target) => Found::Read(target.clone()),
                None => self.find_bound(recorder, module, bound)?,
            },
        })
    }

    fn find_bound(
        &self,
        recorder: &mut Recorder,
        module: &Module,
        &Bound { name, kind, .. }: &Bound,
    ) -> Result<Found, String> {
        let unbound = || format!("nothing is bound to `{name}`; call `Pass::bind`");
        let (_, binding) =
            self.pass.bindings().find(|&(other, _)| other == name).ok_or_else(unbound)?;
        // The file or the buffer may have changed since it was bound.
        binding.check(module, name)?;
        let content = self.frame.content;
        Ok(match binding {
            Binding::Target(target) => {
                let target = own_target(recorder, self.frame, target)?;
                match kind {
                    TypeInner::Image { class: ImageClass::Storage { .. }, .. } => {
                        Found::Written(target)
                    }
                    _ => Found::Read(target),
                }
            }
            Binding::Buffer(buffer) => {
                Found::Other(content.pass_buffers.find(buffer).ok_or_else(unbound)?.into())
            }
            Binding::Texture(texture) => {
                Found::Other(content.textures.find_alone(texture, self.frame.view))
            }
        })
    }

    fn copy(&self, recorder: &mut Recorder, original: &Target, busy: &[Target]) -> Target {
        let copy = recorder.spare_like(original, busy);
        recorder.copy(&format!("{}, copy", self.pass.name), |encoder| {
            let [from, to] = [original, &copy].map(|target| target.texture().as_image_copy());
            encoder.copy_texture_to_texture(from, to, original.texture().size());
        });
        copy
    }
}

fn own_target(
    recorder: &mut Recorder,
    frame: &Frame,
    target: &PassTarget,
) -> Result<Target, String> {
    let PassTarget { identity, name, .. } = target;
    let size = target.size.pixels(frame.size);
    let most = recorder.gpu().limits.max_texture_dimension_2d;
    if !size.iter().all(|side| (1..=most).contains(side)) {
        let [width, height] = size;
        return Err(format!("the target {name:?} is {width}x{height}; sides run from 1 to {most}"));
    }
    let format = match target.format {
        TargetFormat::Rgba16Float => Format::Rgba16Float,
        TargetFormat::Rgba8Unorm => Format::Rgba8Unorm,
        TargetFormat::R32Float => Format::R32Float,
        TargetFormat::Rgba32Float => Format::Rgba32Float,
    };
    Ok(recorder.owned_target(identity, name, size, format))
}
