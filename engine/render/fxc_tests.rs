//! Every entry point through FXC, the compiler that Windows has for DX12. It refuses some code that
//! every other compiler takes: docs/platforms.md says which.
//!
//! `FERRITE_SHADER` narrows the tests to the names that contain it.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::CString;
use std::time::Instant;

use naga::back::{PipelineConstants, hlsl, pipeline_constants};
use rayon::prelude::*;
use windows::Win32::Graphics::Direct3D::Fxc::{D3DCOMPILE_ENABLE_STRICTNESS, D3DCompile};
use windows::core::PCSTR;

use super::shader_tests::modules;
use crate::wgsl::Module;

/// The overrides that are numbers, and the values that the engine gives them.
/// Each is tried in turn, and the first and the last also stand for off and on.
fn numbers(name: &str) -> Vec<u32> {
    match name {
        "MAPS" => vec![0, u32::MAX],
        "SHOW" => (1..=20).collect(),
        "CURVE" | "KIND" => (0..=2).collect(),
        "SUPERSAMPLE" => (1..=4).collect(),
        "CASCADE" | "LEVEL" => vec![0, 1],
        "STRIDE" => vec![1, 2, 4, 8],
        "SEARCH_TAPS" => vec![0, 3, 8],
        "FILTER_TAPS" => vec![1, 4, 12],
        _ => panic!("say here what values {name} takes"),
    }
}

fn switches(module: &Module) -> Vec<(String, Vec<u32>)> {
    let values = |switch: &naga::Override| {
        let name = switch.name.clone().unwrap();
        let is_bool = module.ir.types[switch.ty].inner.scalar() == Some(naga::Scalar::BOOL);
        let values = if is_bool { vec![0, 1] } else { numbers(&name) };
        (name, values)
    };
    module.ir.overrides.iter().map(|(_, switch)| values(switch)).collect()
}

fn setting(module: &Module, is_on: impl Fn(usize) -> bool) -> PipelineConstants {
    let value = |(index, (name, values)): (usize, (String, Vec<u32>))| {
        (name, f64::from(values[if is_on(index) { values.len() - 1 } else { 0 }]))
    };
    switches(module).into_iter().enumerate().map(value).collect()
}

#[test]
fn fxc_takes_every_shader_with_its_switches_all_off_and_all_on() {
    compile_all(|module| vec![setting(module, |_| false), setting(module, |_| true)]);
}

/// Any two switches differ in some bit of their indices, so they are seen both ways round.
#[test]
fn fxc_takes_every_pair_of_switches_and_every_value_of_each() {
    compile_all(|module| {
        let switches = switches(module);
        let bits = 0..switches.len().next_power_of_two().ilog2();
        let halves = bits.flat_map(|bit| [0, 1].map(|half| (bit, half)));
        let mut settings: Vec<_> =
            halves.map(|(bit, half)| setting(module, |index| index >> bit & 1 == half)).collect();
        for (name, values) in switches.iter().filter(|(_, values)| values.len() > 2) {
            for &value in values {
                let mut setting = setting(module, |_| true);
                setting.insert(name.clone(), value.into());
                settings.push(setting);
            }
        }
        settings
    });
}

fn compile_all(settings: impl Fn(&Module) -> Vec<PipelineConstants>) {
    let wanted = std::env::var("FERRITE_SHADER").unwrap_or_default();
    // By their code, since most entry points use few of their module's switches.
    let mut variants = BTreeMap::new();
    for module in modules() {
        for entry in &module.ir.entry_points {
            let name = format!("{} ({})", module.name(), entry.name);
            for setting in settings(&module).iter().filter(|_| name.contains(&wanted)) {
                let on = setting.iter().filter(|(_, value)| **value != 0.0);
                let on: BTreeSet<_> = on.map(|(name, value)| format!("{name}={value}")).collect();
                variants.insert(translate(&module, entry, setting), format!("{name} {on:?}"));
            }
        }
    }
    assert!(!variants.is_empty(), "no shader is named {wanted:?}");
    let failure = |(shader, name): (&Hlsl, &String)| {
        let started = Instant::now();
        let outcome = shader.compile();
        println!("{:6.1} s  {name}", started.elapsed().as_secs_f32());
        outcome.err().map(|messages| format!("{name}\n{}", shader.quote(&messages)))
    };
    let failures: Vec<_> = variants.iter().par_bridge().filter_map(failure).collect();
    assert!(failures.is_empty(), "of {}:\n{}", variants.len(), failures.join("\n"));
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Hlsl {
    code: String,
    entry: CString,
    profile: &'static std::ffi::CStr,
}

/// As wgpu does.
fn translate(module: &Module, entry: &naga::EntryPoint, setting: &PipelineConstants) -> Hlsl {
    let only = (entry.stage, entry.name.as_str());
    let (ir, info) =
        pipeline_constants::process_overrides(&module.ir, &module.info, Some(only), setting)
            .unwrap();
    let mut code = String::new();
    let pipeline = hlsl::PipelineOptions { entry_point: Some((entry.stage, entry.name.clone())) };
    let written = hlsl::Writer::new(&mut code, &hlsl::Options::default(), &pipeline)
        .write(&ir, &info, None)
        .unwrap();
    let profile = match entry.stage {
        naga::ShaderStage::Vertex => c"vs_5_1",
        naga::ShaderStage::Fragment => c"ps_5_1",
        _ => c"cs_5_1",
    };
    let entry = CString::new(written.entry_point_names[0].clone().unwrap()).unwrap();
    Hlsl { code, entry, profile }
}

impl Hlsl {
    #[expect(unsafe_code, reason = "the compiler is a C function")]
    fn compile(&self) -> Result<(), String> {
        let mut compiled = None;
        let mut messages = None;
        // SAFETY: the strings outlive the call, and a blob holds as many bytes as it says.
        unsafe {
            let outcome = D3DCompile(
                self.code.as_ptr().cast(),
                self.code.len(),
                PCSTR(c"line".as_ptr().cast()),
                None,
                None,
                PCSTR(self.entry.as_ptr().cast()),
                PCSTR(self.profile.as_ptr().cast()),
                D3DCOMPILE_ENABLE_STRICTNESS,
                0,
                &mut compiled,
                Some(&mut messages),
            );
            outcome.map_err(|error| {
                let Some(blob) = messages else { return error.to_string() };
                let start = blob.GetBufferPointer().cast();
                String::from_utf8_lossy(std::slice::from_raw_parts(start, blob.GetBufferSize()))
                    .into_owned()
            })
        }
    }

    /// Each message, with the function and the line that it is about.
    fn quote(&self, messages: &str) -> String {
        let lines: Vec<_> = self.code.lines().collect();
        let quoted = |message: &str| {
            let (_, place) = message.split_once("line(")?;
            let number: usize = place.split(',').next()?.parse().ok()?;
            let above = lines.get(..number)?;
            let is_a_heading = |line: &&&str| line.starts_with(char::is_alphabetic);
            let function = above.iter().rfind(is_a_heading)?;
            Some(format!("  {place}\n    in {function}\n    {}\n", above.last()?.trim()))
        };
        let grave = messages.lines().filter(|it| it.contains("error") || it.contains("unroll"));
        grave.map(|message| quoted(message).unwrap_or(format!("  {message}\n"))).collect()
    }
}
