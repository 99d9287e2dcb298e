//! Links: `#v1.`, then a save as zlib in URL-safe base64. They get printed, so this version must open for ever.

use super::error::{ErrorKind, Result};
use super::json::starts_as_object;
use super::limits::LINK_BYTES;
use super::playthrough::Playthrough;
use super::spec::is_setting;
use super::{path, save};
use crate::error;
use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use std::borrow::Cow;

const VERSION: u32 = 1;
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

impl Playthrough {
    /// The game so far as an address's fragment, to put after that of the game's page.
    /// A page or a command opens it as it would the save. A game of over 8 MB is too large.
    pub fn link(&self) -> Result<String> {
        let mut spec = self.spec().json().clone();
        // Labels change no result, so those left at their defaults need not travel.
        let is_label = |path: &str| !is_setting(path) && !["game", "kernel", "spec_version", "seed"].contains(&path);
        for field in self.spec().fields.iter().filter(|field| is_label(&field.path)) {
            if path::get(&spec, &field.path) == Some(&field.default) {
                path::remove(&mut spec, &field.path);
            }
        }
        for group in self.spec().additions {
            let is_within = |path: &str| format!("{path}.").starts_with(&format!("{group}."));
            let mut within = self.spec().fields.iter().filter(|field| is_within(&field.path));
            if within.all(|field| path::get(&spec, &field.path) == Some(&field.default)) {
                path::remove(&mut spec, group);
            }
        }
        let text = save::write(self.spec().rules_version, &spec.to_string(), self.ops());
        if text.len() > LINK_BYTES {
            let cause =
                error!("这一局太大，放不进链接；请下载存档。", "This game is too large for a link; download the save.");
            return Err(cause.with_kind(ErrorKind::Limit));
        }
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 9);
        Ok(format!("#v{VERSION}.{}", BASE64.encode(packed)))
    }
}

/// A link's version, and all that follows it.
struct Found<'a> {
    version: &'a str,
    body: &'a str,
}

/// The likeliest link in some text: `#v1.` outranks a bare `#v2`, which may be any words.
fn find(text: &str) -> Option<Found<'_>> {
    let marked = text.match_indices("#v").filter_map(|(start, mark)| {
        let rest = &text[start + mark.len()..];
        let body = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        (body.len() < rest.len()).then(|| Found { version: &rest[..rest.len() - body.len()], body })
    });
    marked.min_by_key(|found| !found.body.starts_with('.'))
}

fn unescaped(text: &str) -> Cow<'_, str> {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy()
}

/// Whether `text` holds a link: a whole address or its fragment, with or without words around it.
/// A spec that quotes one is not a link.
pub(crate) fn is_link(text: &str) -> bool {
    !starts_as_object(text) && find(&unescaped(text)).is_some()
}

/// The text of the save in a link.
pub(crate) fn decode(text: &str) -> Result<String> {
    let damaged = || {
        error!("链接已损坏，也许少了一段", "the link is damaged; part of it may be missing")
            .with_kind(ErrorKind::BadSave)
    };
    let text = unescaped(text);
    let Found { version, body } = find(&text).ok_or_else(damaged)?;
    if !version.parse::<u32>().is_ok_and(|version| version <= VERSION) {
        return Err(error!("这个链接需要更新的 Ashdeck", "this link needs a newer Ashdeck").with_kind(ErrorKind::Newer));
    }
    // Print and mail add spaces, line breaks and quoting marks. Words after the link do no harm, since zlib marks its own end.
    let is_digit = |letter: &char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    let mut digits: String = body.replace('+', "-").replace('/', "_").chars().filter(is_digit).collect();
    if digits.len() % 4 == 1 {
        digits.pop();
    }
    match decompress_to_vec_zlib_with_limit(&BASE64.decode(digits).map_err(|_| damaged())?, LINK_BYTES) {
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| damaged()),
        Err(cause) if cause.status == TINFLStatus::HasMoreOutput => {
            Err(error!("链接的内容超过了 8 MB 的上限", "the link holds more than the limit of 8 MB")
                .with_kind(ErrorKind::Limit))
        }
        Err(_) => Err(damaged()),
    }
}
