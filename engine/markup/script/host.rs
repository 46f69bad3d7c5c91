//! All that the runtime can ask of the engine. `runtime/types.d.ts` describes each function.

use std::cell::Cell;
use std::rc::Rc;

use blitz_dom::NodeId;
use rquickjs::{Ctx, Exception, Function, Object, Result};
use serde::Deserialize;
use vello_gpu::kurbo::{Point, Vec2};

use super::{Shared, number_of};
use crate::markup::document::{Document, Place};
use crate::markup::files::{at_line, resolve};
use crate::markup::resources::Sheet;
use crate::markup::{Call, html, limits};

/// Why a function gave no answer.
enum Refusal {
    /// The script may catch it.
    Mistake(String),
    /// The page is stopped.
    Limit(String),
}

type Answer<T> = std::result::Result<T, Refusal>;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum SheetSource {
    Path(String),
    Text(String),
}

pub fn functions<'js>(js: &Ctx<'js>, shared: &Rc<Shared>) -> Result<Object<'js>> {
    let host = Object::new(js.clone())?;
    /// Each body is given the shared state under the first name, and gives an [`Answer`].
    macro_rules! export {
        ($name:literal, |$it:ident $(, $argument:ident: $kind:ty)*| $body:expr) => {
            let $it = shared.clone();
            let call = move |js: Ctx<'js> $(, $argument: $kind)*| answer(&js, &$it, || $body);
            host.set($name, Function::new(js.clone(), call)?)?;
        };
    }

    export!("createElement", |it,
                              parent: f64,
                              before: f64,
                              tag: String,
                              attributes: Vec<String>| {
        let place = Place { parent: it.node_or_none(parent)?, before: it.node_or_none(before)? };
        it.document().create_element(place, &tag, &attributes).map(number).map_err(Refusal::Limit)
    });
    export!("createText", |it, parent: f64, before: f64, text: String| {
        let place = Place { parent: Some(it.node(parent)?), before: it.node_or_none(before)? };
        it.document().create_text(place, &text).map(number).map_err(Refusal::Limit)
    });
    export!("remove", |it, node: f64| it.node(node).map(|node| it.document().remove(node)));
    export!("setText", |it, node: f64, text: String| {
        let node = it.node(node)?;
        it.document().set_text(node, &text).map_err(Refusal::Limit)
    });
    export!("setAttribute", |it, node: f64, name: String, value: Option<String>| {
        let node = it.node(node)?;
        it.document().set_attribute(node, &name, value.as_deref()).map_err(Refusal::Limit)
    });
    export!("setStyle", |it, node: f64, name: String, value: String| {
        let node = it.node(node)?;
        it.document().set_style(node, &name, &value).map_err(Refusal::Limit)
    });
    export!("setSheets", |it, json: String| {
        let sheets: Vec<SheetSource> = serde_json::from_str(&json).map_err(mistake)?;
        let sheet = |source| match source {
            SheetSource::Path(path) => Sheet::File(path),
            SheetSource::Text(text) => Sheet::Inline(text),
        };
        it.document().set_sheets(sheets.into_iter().map(sheet).collect());
        Ok(())
    });

    export!("scratch", |it| Ok(number(it.document().scratch)));
    export!("query", |it, scope: f64, selector: String| {
        let scope = it.node_or_none(scope)?;
        let found = it.document().query(scope, &selector).ok_or_else(|| no_selector(&selector))?;
        Ok(found.into_iter().map(number).collect::<Vec<_>>())
    });
    export!("matches", |it, node: f64, selector: String| {
        let node = it.node(node)?;
        it.document().matches(node, &selector).ok_or_else(|| no_selector(&selector))
    });
    export!("rectangle", |it, node: f64| {
        let rect = it.node(node).map(|node| it.document().client_rect(node))?;
        Ok(vec![rect.x0, rect.y0, rect.width(), rect.height()])
    });
    export!("extents", |it, node: f64| it.node(node).map(|node| it.document().extents(node)));
    export!("elementAt", |it, x: f64, y: f64| {
        let mut document = it.document();
        let scale = document.scale();
        Ok(number_of(document.element_at(Point::new(x * scale, y * scale))) as f64)
    });
    export!("computedStyle", |it, node: f64, name: String| {
        it.node(node).map(|node| it.document().computed_style(node, &name))
    });
    export!("scrollTo", |it, node: f64, x: f64, y: f64| {
        it.node(node).map(|node| it.document().scroll_to(node, Vec2::new(x, y)))
    });
    export!("focus", |it, node: f64| it.node_or_none(node).map(|node| it.document().focus(node)));

    export!("resolve", |it, from: String, path: String| resolve(&from, &path).map_err(mistake));
    export!("parse", |it, markup: String| {
        Ok(html::parse_fragment(&markup).map_err(Refusal::Limit)?.root.to_string())
    });
    export!("parseFile", |it, path: String| {
        let markup = it.files.text(&path, None).map_err(mistake)?;
        let parsed = html::parse_fragment(&markup).map_err(Refusal::Limit)?;
        for (line, cause) in parsed.mistakes {
            it.files.note(at_line(it.files.locate(&path, None), line, cause));
        }
        Ok(parsed.root.to_string())
    });

    export!("call", |it, name: String, arguments: String| {
        let mut calls = it.calls.borrow_mut();
        if calls.len() == limits::CALLS || name.len() + arguments.len() > limits::CALL_BYTES {
            let limit = format!("{} calls of {} bytes", limits::CALLS, limits::CALL_BYTES);
            return Err(Refusal::Limit(format!("a page may make {limit} in a frame")));
        }
        calls.push(Call { name, arguments, page: it.files.page_file() });
        Ok(())
    });
    export!("report", |it, cause: String, stack: String| {
        it.files.note(it.blame(&cause, &stack));
        Ok(())
    });
    let lines = Cell::new(0);
    export!("log", |it, text: String| {
        if lines.replace(lines.get() + 1) < limits::LOG_LINES {
            let text: String = text.chars().take(limits::MESSAGE_CHARACTERS).collect();
            // A program shows only warnings unless it asks for more.
            tracing::warn!("{}: {text}", it.files.page);
        }
        Ok(())
    });
    Ok(host)
}

/// Layout can take long, and QuickJS looks at the clock only every ten thousand steps.
fn answer<T>(js: &Ctx, shared: &Shared, work: impl FnOnce() -> Answer<T>) -> Result<T> {
    let outcome = match shared.guard.should_stop() {
        true => Err(Refusal::Limit(String::new())),
        false => work(),
    };
    outcome.map_err(|refusal| match refusal {
        Refusal::Mistake(cause) => Exception::throw_type(js, &cause),
        Refusal::Limit(reason) => {
            shared.guard.trip(reason);
            Exception::throw_internal(js, "stopped")
        }
    })
}

impl Shared {
    fn document(&self) -> std::cell::RefMut<'_, Document> {
        self.document.borrow_mut()
    }

    fn node(&self, number: f64) -> Answer<NodeId> {
        let node = NodeId::from_u64(number as u64);
        self.document().has(node).then_some(node).ok_or_else(|| mistake("no such node"))
    }

    fn node_or_none(&self, number: f64) -> Answer<Option<NodeId>> {
        (number != 0.0).then(|| self.node(number)).transpose()
    }
}

fn number(node: NodeId) -> f64 {
    node.as_u64() as f64
}

fn mistake(cause: impl ToString) -> Refusal {
    Refusal::Mistake(cause.to_string())
}

fn no_selector(text: &str) -> Refusal {
    mistake(format!("`{text}` is not a selector"))
}
