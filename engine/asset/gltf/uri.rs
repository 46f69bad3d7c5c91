//! The file that a URI names. Exporters should percent-encode a name, and many do not.

use percent_encoding::percent_decode_str;

use crate::asset::error::ensure;

/// False if the URI holds its data itself.
pub fn names_a_file(uri: &str) -> Result<bool, String> {
    let is_scheme = |word: &&str| {
        word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    };
    let scheme = uri.split_once(':').map(|(scheme, _)| scheme).filter(is_scheme);
    if scheme.is_some_and(|scheme| scheme.eq_ignore_ascii_case("data")) {
        return Ok(false);
    }
    let is_relative = scheme.is_none() && !decoded(uri).starts_with('/');
    ensure!(is_relative, "the URI {uri:?} is not a relative path to a local file");
    Ok(true)
}

pub fn decoded(uri: &str) -> String {
    percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/")
}

/// Its path from the model's folder: decoded, unless only the name as written is known.
pub fn file_name(uri: &str, is_known: impl Fn(&str) -> bool) -> String {
    let decoded = decoded(uri);
    let literal = uri.replace('\\', "/");
    if literal != decoded && !is_known(&decoded) && is_known(&literal) { literal } else { decoded }
}
