//! The changes that a script can make. Nodes are made in place and never moved, so whatever a
//! script does, this stays a tree of a bounded size.

use blitz_dom::{Attribute, LocalName, NodeId, QualName, RestyleHint, ns};

use super::{Document, Stale};
use crate::asset::Error;
use crate::markup::files::{resolve, url_of};
use crate::markup::limits;

/// Blitz would load or submit something for each of these, so they are made plain boxes.
const UNSUPPORTED: [&str; 5] = ["iframe", "frame", "object", "embed", "form"];

pub(super) fn name(tag: &str) -> QualName {
    QualName::new(None, ns!(html), LocalName::from(tag))
}

fn attribute_name(name: &str) -> QualName {
    QualName::new(None, ns!(), LocalName::from(name))
}

/// Where a new node goes.
#[derive(Clone, Copy)]
pub struct Place {
    /// `None` is the document itself.
    pub parent: Option<NodeId>,
    pub before: Option<NodeId>,
}

impl Document {
    /// `attributes` holds each name followed by its value.
    pub fn create_element(
        &mut self,
        place: Place,
        tag: &str,
        attributes: &[String],
    ) -> Result<NodeId, String> {
        self.check_room(place)?;
        let pairs = attributes.as_chunks::<2>().0;
        let source = pairs.iter().find(|[name, _]| tag == "img" && name == "src");
        let source = source.filter(|[_, source]| !source.is_empty()).and_then(|[_, source]| {
            let mistake = |cause| self.files.note(Error::new(self.files.page_file(), cause));
            resolve(&self.files.page, source).map_err(mistake).ok()
        });
        let attribute = |[name, value]: &[String; 2]| {
            let value = match name.as_str() {
                "src" => url_of(source.as_ref()?).into(),
                _ => value.clone(),
            };
            Some(Attribute { name: attribute_name(name), value })
        };
        let attributes = pairs.iter().filter_map(attribute).collect();
        let tag = match tag {
            // Sheets come through `set_sheets`, in the page's order.
            "link" | "style" => "meta",
            _ if UNSUPPORTED.contains(&tag) => "div",
            _ => tag,
        };
        let element = self.blitz.mutate().create_element(name(tag), attributes);
        if let Some(path) = source.filter(|path| path.to_lowercase().ends_with(".svg")) {
            self.show_svg(element, &path);
        }
        self.insert(place, element)
    }

    pub fn create_text(&mut self, place: Place, text: &str) -> Result<NodeId, String> {
        self.check_room(place)?;
        let node = self.blitz.create_text_node(text);
        self.insert(place, node)
    }

    fn check_room(&self, place: Place) -> Result<(), String> {
        if self.weights.len() >= limits::NODES {
            return Err(format!("a page may have {} nodes", limits::NODES));
        }
        if self.ancestry(place.parent).len() > limits::DEPTH {
            return Err(format!("elements may be nested {} deep", limits::DEPTH));
        }
        Ok(())
    }

    fn insert(&mut self, place: Place, node: NodeId) -> Result<NodeId, String> {
        let parent = place.parent.unwrap_or(self.blitz.root_node().id);
        let is_child =
            |next: &NodeId| self.blitz.get_node(*next).is_some_and(|it| it.parent == Some(parent));
        match place.before.filter(is_child) {
            Some(next) => self.blitz.mutate().insert_nodes_before(next, &[node]),
            None => self.blitz.mutate().append_children(parent, &[node]),
        }
        self.changed(node).map(|()| node)
    }

    pub fn remove(&mut self, node: NodeId) {
        let mut dropped = Vec::new();
        self.blitz.mutate().remove_and_drop_node_with(node, &mut |node| dropped.push(node));
        for node in dropped {
            self.weight -= self.weights.remove(&node).unwrap_or_default().values().sum::<usize>();
            self.decorations.forget(node);
        }
        self.spoil(Stale::Layout);
    }

    pub fn set_text(&mut self, node: NodeId, text: &str) -> Result<(), String> {
        self.blitz.mutate().set_node_text(node, text);
        self.touch(node);
        self.changed(node)
    }

    /// A picture's `src` is given only as it is made.
    pub fn set_attribute(
        &mut self,
        element: NodeId,
        name: &str,
        value: Option<&str>,
    ) -> Result<(), String> {
        match value {
            _ if name == "src" => {}
            Some(value) if name == "class" || name.starts_with("data-") => {
                self.set_inert_attribute(element, name, value)
            }
            Some(value) => self.blitz.mutate().set_attribute(element, attribute_name(name), value),
            None => self.blitz.mutate().clear_attribute(element, attribute_name(name)),
        }
        if name != "class" {
            self.touch(element);
        }
        if name == "value" {
            self.blitz.with_text_input(element, |mut field| field.move_to_text_end());
        }
        self.changed(element)
    }

    /// One that only selectors read. Blitz would restyle all of the element's siblings as well, and
    /// build its boxes anew.
    fn set_inert_attribute(&mut self, element: NodeId, name: &str, value: &str) {
        self.blitz.snapshot_node(element);
        let Some(node) = self.blitz.get_node_mut(element) else { return };
        node.set_restyle_hint(RestyleHint::restyle_subtree());
        if let Some(data) = node.element_data_mut() {
            data.attrs.set(attribute_name(name), value);
        }
    }

    /// An empty value takes the property away.
    pub fn set_style(&mut self, element: NodeId, name: &str, value: &str) -> Result<(), String> {
        match value {
            "" => self.blitz.remove_style_property(element, name),
            _ => self.blitz.set_style_property(element, name, value),
        }
        self.spoil(Stale::Layout);
        self.weigh(element, name, name.len() + value.len())
    }

    fn changed(&mut self, id: NodeId) -> Result<(), String> {
        self.spoil(Stale::Layout);
        let Some(node) = self.blitz.get_node(id) else { return Ok(()) };
        let attributes = node.attrs().unwrap_or_default().iter();
        let weight = attributes.map(|it| it.name.local.len() + it.value.len()).sum::<usize>()
            + node.text_data().map_or(0, |text| text.content.len());
        self.weigh(id, "", weight)
    }

    /// `part` is an inline style's property, or empty for the node's text and attributes.
    fn weigh(&mut self, node: NodeId, part: &str, bytes: usize) -> Result<(), String> {
        let before = self.weights.entry(node).or_default().insert(part.to_owned(), bytes);
        self.weight = self.weight + bytes - before.unwrap_or(0);
        if self.weight > limits::DOCUMENT_BYTES {
            return Err(format!("a page may hold {} MiB of text", limits::DOCUMENT_BYTES >> 20));
        }
        Ok(())
    }

    pub fn has(&self, node: NodeId) -> bool {
        node == self.scratch || self.weights.contains_key(&node)
    }

    /// `None` if it is not a selector. With no `scope`, the whole document is searched.
    pub fn query(&self, scope: Option<NodeId>, selector: &str) -> Option<Vec<NodeId>> {
        let found = match scope {
            Some(scope) => self.blitz.query_selector_all_in(scope, selector),
            None => self.blitz.query_selector_all(selector),
        };
        found.ok().map(|found| found.to_vec())
    }

    pub fn matches(&self, element: NodeId, selector: &str) -> Option<bool> {
        self.blitz.matches_selector(element, selector).ok()
    }
}
