//! What the buttons do in a menu. The player cannot rebind them, and so cannot be locked out.

use std::collections::{BTreeMap, HashMap};

use ferrite::app::{Button, Input};
use serde::Serialize;

use crate::controls::{
    BACK, Binding, Bindings, CONFIRM, DOWN, Device, LEFT, LIFT, LOOK, NEXT_PAGE, PREVIOUS_PAGE,
    RIGHT, SALVAGE, SEARCH, UP, ZOOM_IN, ZOOM_OUT,
};

/// By the names that pages hear them under.
const ACTIONS: [(&str, Binding); 11] = [
    ("left", LEFT),
    ("right", RIGHT),
    ("up", UP),
    ("down", DOWN),
    ("confirm", CONFIRM),
    ("back", BACK),
    ("previous", PREVIOUS_PAGE),
    ("next", NEXT_PAGE),
    ("alternate", LIFT),
    ("remove", SALVAGE),
    ("search", SEARCH),
];

const HELD: [(&str, Binding); 6] = [
    ("lookLeft", LOOK[0]),
    ("lookRight", LOOK[1]),
    ("lookUp", LOOK[2]),
    ("lookDown", LOOK[3]),
    ("zoomOut", ZOOM_OUT),
    ("zoomIn", ZOOM_IN),
];

pub fn actions() -> HashMap<Button, String> {
    let each = |(name, binding): (&'static str, Binding)| {
        binding.usual().iter().map(move |&button| (button, name.to_owned()))
    };
    ACTIONS.into_iter().flat_map(each).collect()
}

/// What is printed on the button for each, if `device` has one.
pub fn labels(device: Device) -> BTreeMap<&'static str, Option<String>> {
    let label = |(name, binding)| (name, Bindings::default().label(binding, device));
    ACTIONS.into_iter().chain(HELD).map(label).collect()
}

/// What is held down to turn, pan or zoom: -1 to 1 each, with y down.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub struct Steering {
    pub x: f32,
    pub y: f32,
    pub zoom: f32,
}

impl Steering {
    pub fn of(input: &Input) -> Self {
        let axis = |less: Binding, more: Binding| {
            f32::from(more.is_down(input)) - f32::from(less.is_down(input))
        };
        Self { x: axis(LOOK[0], LOOK[1]), y: axis(LOOK[2], LOOK[3]), zoom: axis(ZOOM_OUT, ZOOM_IN) }
    }
}
