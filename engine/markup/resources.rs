//! Gives Blitz the style sheets, pictures and fonts that it asks for, after checking them.
//!
//! `a.css` stands for that file in every pack, `a.css?pack=1` for the one in the second pack, and
//! `a.html?style=0` for a sheet that has no file.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use blitz_traits::net::{NetHandler, NetProvider, Request, Url};
use style::error_reporting::{ContextualParseError, ParseErrorReporter};
use style::media_queries::MediaList;
use style::shared_lock::SharedRwLock;
use style::stylesheets::{AllowImportRules, Origin, Stylesheet, UrlExtraData};

use super::files::{Files, at_line, path_of, url_of};
use crate::asset::{Error, codec};

const FONTS: [&str; 4] = ["ttf", "otf", "woff", "woff2"];

pub struct Resources {
    files: Arc<Files>,
    inline_sheets: Mutex<Vec<String>>,
}

/// A style sheet, in the order of the page.
#[derive(Clone, PartialEq)]
pub enum Sheet {
    File(String),
    Inline(String),
}

impl Resources {
    pub fn new(files: Arc<Files>) -> Self {
        Self { files, inline_sheets: Mutex::default() }
    }

    /// One sheet that brings in all of these.
    pub fn combine(&self, sheets: &[Sheet]) -> String {
        let mut inline = self.inline_sheets.lock().unwrap_or_else(PoisonError::into_inner);
        inline.clear();
        let import = |sheet: &Sheet| match sheet {
            Sheet::File(path) => format!("@import \"{}\";", url_of(path)),
            Sheet::Inline(text) => {
                inline.push(text.clone());
                format!("@import \"{}?style={}\";", url_of(&self.files.page), inline.len() - 1)
            }
        };
        sheets.iter().map(import).collect()
    }

    fn load(&self, url: &Url) -> Result<Vec<u8>, Error> {
        let files = &self.files;
        let path = path_of(url).map_err(|cause| Error::new(files.page_file(), cause))?;
        let refuse = |cause: String| Error::new(files.locate(&path, None), cause);
        let number = |key: &str| url.query()?.strip_prefix(key)?.parse::<usize>().ok();
        let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
        if let Some(index) = number("style=") {
            files.spend(1, 0).map_err(refuse)?;
            let sheets = self.inline_sheets.lock().unwrap_or_else(PoisonError::into_inner);
            let css = sheets.get(index).cloned().unwrap_or_default();
            return Ok(self.checked(css, files.page_file()));
        }
        match (extension.as_str(), number("pack=")) {
            ("css", pack @ Some(_)) => {
                Ok(self.checked(files.text(&path, pack)?, files.locate(&path, pack)))
            }
            ("css", None) => {
                let import = |pack| format!("@import \"{}?pack={pack}\";", url_of(&path));
                let imports: String = files.holders(&path).into_iter().map(import).collect();
                match imports.is_empty() {
                    true => Err(Error::new(path, "no such file")),
                    false => Ok(imports.into_bytes()),
                }
            }
            ("svg", _) => Err(refuse("an SVG file can be shown only by <img>".to_owned())),
            (font, _) if FONTS.contains(&font) => files.read(&path, None),
            _ => {
                let bytes = files.read(&path, None)?;
                let [width, height] = codec::measure(&bytes).map_err(refuse)?;
                files.spend(0, 4 * width as usize * height as usize).map_err(refuse)?;
                Ok(bytes)
            }
        }
    }

    fn checked(&self, css: String, file: PathBuf) -> Vec<u8> {
        css_mistakes(&css, file).into_iter().for_each(|mistake| self.files.note(mistake));
        css.into_bytes()
    }
}

impl NetProvider for Resources {
    fn fetch(&self, _document: usize, request: Request, handler: Box<dyn NetHandler>) {
        match self.load(&request.url) {
            Ok(bytes) => handler.bytes(request.url.into(), bytes.into()),
            Err(mistake) => self.files.note(mistake),
        }
    }
}

/// The rules and declarations that would be left out. Blitz passes over them in silence.
pub fn css_mistakes(css: &str, file: PathBuf) -> Vec<Error> {
    let reporter = Reporter { file, mistakes: RefCell::default() };
    let lock = SharedRwLock::new();
    Stylesheet::from_str(
        css,
        url_of("").into(),
        Origin::Author,
        style::servo_arc::Arc::new(lock.wrap(MediaList::empty())),
        lock,
        None,
        Some(&reporter),
        style::context::QuirksMode::NoQuirks,
        AllowImportRules::No,
    );
    reporter.mistakes.into_inner()
}

struct Reporter {
    file: PathBuf,
    mistakes: RefCell<Vec<Error>>,
}

impl ParseErrorReporter for Reporter {
    fn report_error(
        &self,
        _url: &UrlExtraData,
        place: cssparser::SourceLocation,
        error: ContextualParseError,
    ) {
        use ContextualParseError::*;
        let cause = match error {
            UnsupportedPropertyDeclaration(text, ..) | InvalidRule(text, _) => {
                let text = text.trim().lines().next().unwrap_or_default();
                let is_for_a_browser =
                    ["-webkit-", "-moz-", "-ms-"].iter().any(|it| text.contains(it));
                // Imports are refused only because this reading follows none.
                if is_for_a_browser || text.starts_with("@import") {
                    return;
                }
                format!("`{text}` is not understood")
            }
            other => other.to_string(),
        };
        let mut mistakes = self.mistakes.borrow_mut();
        if mistakes.len() < super::limits::MISTAKES {
            mistakes.push(at_line(self.file.clone(), place.line + 1, cause));
        }
    }
}
