//! Raw bytes: URIs, buffers and the views into them.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::json::Root;
use percent_encoding::percent_decode_str;

use super::document::size;
use super::{Linked, each, item, meshopt, uri};
use crate::asset::error::{Context, ensure};
use crate::asset::limits::{self, Budget};

pub fn read_uri(uri: &str, linked: Linked, budget: &Budget) -> Result<Cow<'static, [u8]>, String> {
    let bytes = match uri::names_a_file(uri)? {
        true => linked(uri).within(format_args!("cannot read {:?}", uri::decoded(uri)))?,
        false => Cow::Owned(match uri.split_once(',').ok_or("a data URI has no comma")? {
            (kind, data) if kind.ends_with(";base64") => STANDARD_NO_PAD
                .decode(data.trim_end_matches('='))
                .within("a data URI is not valid base64")?,
            (_, data) => percent_decode_str(data).collect(),
        }),
    };
    budget.spend(bytes.len(), 1)?;
    Ok(bytes)
}

pub fn buffers<'a>(
    document: &Root,
    binary: Option<&'a [u8]>,
    linked: Linked,
    budget: &Budget,
) -> Result<Vec<Cow<'a, [u8]>>, String> {
    each(&document.buffers, "buffer", |index, buffer| {
        let claimed = size(buffer.byte_length);
        limits::at_most(claimed, limits::FILE_BYTES, "bytes")?;
        if meshopt::is_fallback(buffer)? {
            return Ok(Cow::default());
        }
        let bytes = match (&buffer.uri, binary.filter(|_| index == 0)) {
            (Some(uri), _) => read_uri(uri, linked, budget)?,
            (None, Some(binary)) => Cow::Borrowed(binary),
            // A placeholder behind compressed views. Any other view into it is refused.
            (None, None) => return Ok(Cow::default()),
        };
        ensure!(claimed <= bytes.len(), "it claims {claimed} bytes and holds {}", bytes.len());
        Ok(bytes)
    })
}

pub fn views<'a>(
    document: &Root,
    buffers: &'a [Cow<[u8]>],
    budget: &Budget,
) -> Result<Vec<Cow<'a, [u8]>>, String> {
    let slice = |buffer: usize, offset: usize, length: usize| {
        let bytes = item(buffers, buffer, "buffer")?;
        let end = offset.saturating_add(length);
        let held = bytes.len().min(size(document.buffers[buffer].byte_length));
        ensure!(end <= held, "it ends at byte {end} of buffer {buffer}, which has {held}");
        Ok(&bytes[offset..end])
    };
    each(&document.buffer_views, "buffer view", |_, view| {
        if let Some(compressed) = meshopt::Compressed::of(view)? {
            let bytes = slice(compressed.buffer, compressed.byte_offset, compressed.byte_length)?;
            return compressed.decode(bytes, budget).map(Cow::Owned);
        }
        let offset = view.byte_offset.map_or(0, size);
        slice(view.buffer.value(), offset, size(view.byte_length)).map(Cow::Borrowed)
    })
}
