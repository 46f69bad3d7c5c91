//! What the page tells its script's runtime. `runtime/types.d.ts` has the same list.

use blitz_dom::NodeId;
use serde::Serialize;
use serde_json::Value;

/// Nodes go by their numbers, and places are in CSS pixels.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Message<'a> {
    /// Builds the DOM. Answered with its scripts.
    Build {
        path: &'a str,
        root: Value,
        kept: &'a Value,
    },
    /// They have run.
    Ready,
    /// Answered with what a reload should keep.
    Keep,
    Resize {
        width: f32,
        height: f32,
        scale: f32,
    },
    Tick {
        milliseconds: f64,
        scrolled: Vec<u64>,
    },
    Set {
        name: &'a str,
        json: &'a str,
    },
    Emit {
        name: &'a str,
        json: &'a str,
    },
    /// This and the rest are answered with whether the page took them.
    Pointer {
        name: &'a str,
        target: u64,
        x: f64,
        y: f64,
        button: u8,
        wheel: [f64; 2],
    },
    Key {
        name: &'a str,
        code: &'a str,
        repeat: bool,
        modifiers: Modifiers,
    },
    Action {
        name: &'a str,
        repeat: bool,
    },
    Input {
        target: u64,
        value: &'a str,
    },
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Modifiers {
    pub shift_key: bool,
    pub ctrl_key: bool,
    pub alt_key: bool,
    pub meta_key: bool,
}

/// Zero is no node.
pub fn number_of(node: Option<NodeId>) -> u64 {
    node.map_or(0, NodeId::as_u64)
}
