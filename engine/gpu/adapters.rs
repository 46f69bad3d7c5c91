//! Which adapters to try, and in what order.

use std::fmt;

use wgpu::{AdapterInfo, Backend, DeviceType};

use crate::error::Error;

/// Lets the culling pass give each indirect draw its own run of instances.
pub(super) const REQUIRED: wgpu::Features = wgpu::Features::INDIRECT_FIRST_INSTANCE;

/// What a renderer reaches its GPU through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphicsApi {
    /// Linux's, and the second choice on Windows.
    Vulkan,
    /// The first choice on Windows. Its shader compiler is many times slower than the others'.
    Dx12,
    /// On macOS.
    Metal,
    /// In a browser.
    WebGpu,
    /// One that another crate has turned on in wgpu.
    Other,
}

impl GraphicsApi {
    pub(crate) fn of(info: &AdapterInfo) -> Self {
        match info.backend {
            Backend::Vulkan => Self::Vulkan,
            Backend::Dx12 => Self::Dx12,
            Backend::Metal => Self::Metal,
            Backend::BrowserWebGpu => Self::WebGpu,
            _ => Self::Other,
        }
    }
}

impl fmt::Display for GraphicsApi {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Vulkan => "Vulkan",
            Self::Dx12 => "DX12",
            Self::Metal => "Metal",
            Self::WebGpu => "WebGPU",
            Self::Other => "another API",
        })
    }
}

/// Those whose names contain `wanted`. There is at least one.
pub(super) async fn best_first(
    instance: &wgpu::Instance,
    wanted: Option<&str>,
) -> Result<Vec<wgpu::Adapter>, Error> {
    let mut adapters = offered(instance).await;
    adapters.retain(|adapter| adapter.features().contains(REQUIRED));
    adapters.sort_by_key(|adapter| {
        let info = adapter.get_info();
        rank(info.device_type, info.backend)
    });
    if adapters.is_empty() {
        return Err(Error::NoAdapter(why_there_is_none()));
    }
    let names: Vec<_> = adapters.iter().map(|adapter| name(&adapter.get_info())).collect();
    let wanted = wanted.unwrap_or_default();
    let part = wanted.to_lowercase();
    adapters.retain(|adapter| name(&adapter.get_info()).to_lowercase().contains(&part));
    if adapters.is_empty() {
        let found = names.join(", ");
        let cause = format!("no graphics adapter is named {wanted:?}; found {found}");
        return Err(Error::NoAdapter(cause));
    }
    Ok(adapters)
}

/// A browser may keep the name to itself.
pub(crate) fn name(info: &AdapterInfo) -> String {
    if info.name.is_empty() { "WebGPU".to_owned() } else { info.name.clone() }
}

/// Wine's DX12 calls every adapter a GPU.
pub(super) fn is_software(info: &AdapterInfo) -> bool {
    info.device_type == DeviceType::Cpu || info.name.starts_with("llvmpipe")
}

/// What `open` makes of the first adapter that it can use.
pub(super) async fn first_usable<T, Opening>(
    adapters: Vec<wgpu::Adapter>,
    mut open: impl FnMut(wgpu::Adapter) -> Opening,
) -> Result<T, Error>
where
    Opening: Future<Output = Result<T, wgpu::RequestDeviceError>>,
{
    let mut failures = Vec::new();
    for adapter in adapters {
        let info = adapter.get_info();
        let name = format!("{} through {}", name(&info), GraphicsApi::of(&info));
        match open(adapter).await {
            Ok(opened) => {
                failures.iter().for_each(|failure| tracing::warn!("{failure}; using {name}"));
                return Ok(opened);
            }
            Err(error) => failures.push(format!("cannot use {name}: {error}")),
        }
    }
    Err(Error::NoAdapter(failures.join("; ")))
}

/// A browser offers one, and on a laptop that is the slower unless the faster is asked for.
async fn offered(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    if !cfg!(target_family = "wasm") {
        return instance.enumerate_adapters(wgpu::Backends::all()).await;
    }
    let power_preference = wgpu::PowerPreference::HighPerformance;
    let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
    Vec::from_iter(instance.request_adapter(&options).await.ok())
}

/// Lower is better. Windows lists each GPU twice, and its own API has the better drivers.
fn rank(kind: DeviceType, backend: Backend) -> (u8, bool) {
    let slowness = match kind {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    };
    (slowness, backend == Backend::Vulkan)
}

fn why_there_is_none() -> String {
    if cfg!(target_family = "wasm") {
        return "this browser offers no WebGPU adapter with `indirect-first-instance`".to_owned();
    }
    let advice = "install a Vulkan, DX12 or Metal driver \
                  (on Debian or Ubuntu, mesa-vulkan-drivers works with no GPU)";
    let backend = std::env::var("WGPU_BACKEND")
        .map_or(String::new(), |name| format!(" for WGPU_BACKEND={name}"));
    format!("no graphics adapter found{backend}: {advice}")
}

#[test]
fn dx12_comes_before_vulkan_but_never_before_a_faster_gpu() {
    let best_first = [
        (DeviceType::DiscreteGpu, Backend::Dx12),
        (DeviceType::DiscreteGpu, Backend::Vulkan),
        (DeviceType::IntegratedGpu, Backend::Dx12),
        (DeviceType::IntegratedGpu, Backend::Vulkan),
        (DeviceType::Cpu, Backend::Dx12),
    ];
    let mut listed = best_first;
    listed.reverse();
    listed.sort_by_key(|&(kind, backend)| rank(kind, backend));
    assert_eq!(listed, best_first);
}

#[test]
fn an_adapter_that_gives_no_device_is_passed_over_and_the_last_failure_names_them_all() {
    let instance = wgpu::Instance::default();
    let adapter = pollster::block_on(best_first(&instance, None)).unwrap().remove(0);
    // Each try asks for this many bind groups, and no adapter has a thousand.
    let open = |demands: &[u32]| {
        let adapters = vec![adapter.clone(); demands.len()];
        let mut demands = demands.iter();
        let opened = pollster::block_on(first_usable(adapters, |adapter| {
            let max_bind_groups = *demands.next().unwrap();
            let required_limits = wgpu::Limits { max_bind_groups, ..Default::default() };
            let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
            async move { adapter.request_device(&descriptor).await }
        }));
        opened.map(|(device, _)| device.limits().max_bind_groups)
    };
    assert_eq!(open(&[1000, 3, 4]).unwrap(), 3);
    let message = open(&[1000, 2000]).unwrap_err().to_string();
    assert_eq!(message.matches(&name(&adapter.get_info())).count(), 2, "{message}");
    assert!(message.contains("1000") && message.contains("2000"), "{message}");
}
