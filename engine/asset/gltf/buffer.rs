//! Raw bytes: URIs, buffers and the views into them.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::schema::Document;
use super::{Linked, each, item, uri};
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
    document: &Document,
    binary: Option<&'a [u8]>,
    linked: Linked,
    budget: &Budget,
) -> Result<Vec<Cow<'a, [u8]>>, String> {
    each(&document.buffers, "buffer", |index, buffer| {
        let claimed = buffer.byte_length;
        limits::at_most(claimed, limits::FILE_BYTES, "bytes")?;
        let bytes = match (&buffer.uri, binary.filter(|_| index == 0)) {
            _ if buffer.extensions.meshopt.as_ref().is_some_and(|meshopt| meshopt.fallback) => {
                return Ok(Cow::default());
            }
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
    document: &Document,
    buffers: &'a [Cow<[u8]>],
    budget: &Budget,
) -> Result<Vec<Cow<'a, [u8]>>, String> {
    let slice = |buffer: usize, offset: usize, length: usize| {
        let bytes = item(buffers, buffer, "buffer")?;
        let end = offset.saturating_add(length);
        let held = bytes.len().min(document.buffers[buffer].byte_length);
        ensure!(end <= held, "it ends at byte {end} of buffer {buffer}, which has {held}");
        Ok(&bytes[offset..end])
    };
    each(&document.views, "buffer view", |_, view| match &view.extensions.meshopt {
        Some(packed) => packed
            .decode(slice(packed.buffer, packed.byte_offset, packed.byte_length)?, budget)
            .map(Cow::Owned),
        None => slice(view.buffer, view.byte_offset, view.byte_length).map(Cow::Borrowed),
    })
}
