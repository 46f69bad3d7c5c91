//! Parses HTML into a plain tree whose elements know their lines, for the script's DOM to build.

use std::borrow::Cow;
use std::cell::{Cell, Ref, RefCell};

use html5ever::tendril::{StrTendril, TendrilSink};
use html5ever::tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::{Attribute, ParseOpts, QualName, local_name, ns};
use serde_json::{Value, json};

use super::limits;

const DOCUMENT: usize = 0;
/// The parser is given this many characters at a time, so that it can be stopped at a limit.
const BITE: usize = 1024;

pub struct Parsed {
    /// The `<html>` element: `{tag, attributes, children, line}`, with text as strings.
    pub root: Value,
    /// Each with its line. The tree is what a browser would make of them.
    pub mistakes: Vec<(u64, String)>,
}

pub fn parse_page(html: &str) -> Result<Parsed, String> {
    let mut options = ParseOpts::default();
    // This makes the doctype optional.
    options.tree_builder.iframe_srcdoc = true;
    feed(html5ever::parse_document(Tree::new(), options), html)
}

/// The root's children are the fragment.
pub fn parse_fragment(html: &str) -> Result<Parsed, String> {
    let context = QualName::new(None, ns!(html), local_name!("template"));
    feed(html5ever::parse_fragment(Tree::new(), Default::default(), context, vec![], true), html)
}

fn feed(mut parser: html5ever::Parser<Tree>, html: &str) -> Result<Parsed, String> {
    let characters: Vec<_> = html.chars().collect();
    for bite in characters.chunks(BITE) {
        parser.process(String::from_iter(bite).into());
        let tree = &parser.tokenizer.sink.sink;
        if tree.nodes.borrow().len() > limits::NODES {
            return Err(format!(
                "line {}: a page may have {} nodes",
                tree.line.get(),
                limits::NODES
            ));
        }
    }
    let tree = parser.finish();
    let nodes = tree.nodes.into_inner();
    let root = nodes[DOCUMENT].children.iter().find(|&&child| nodes[child].name.is_some());
    let root = root.map_or(Ok(Value::Null), |&root| to_json(&nodes, root, 0))?;
    Ok(Parsed { root, mistakes: tree.mistakes.into_inner() })
}

/// With no name it is text, and a comment is empty text.
#[derive(Default)]
struct Node {
    name: Option<QualName>,
    attributes: Vec<Attribute>,
    text: String,
    line: u64,
    parent: Option<usize>,
    children: Vec<usize>,
}

fn to_json(nodes: &[Node], index: usize, depth: usize) -> Result<Value, String> {
    let Node { name, attributes, text, line, children, .. } = &nodes[index];
    let Some(name) = name else { return Ok(json!(text)) };
    if depth > limits::DEPTH {
        return Err(format!("line {line}: elements may be nested {} deep", limits::DEPTH));
    }
    let attributes: Vec<_> = attributes.iter().map(|it| [&*it.name.local, &*it.value]).collect();
    let children = children.iter().map(|&child| to_json(nodes, child, depth + 1));
    let children: Value = children.collect::<Result<_, _>>()?;
    let mut element = json!({ "tag": &*name.local, "attributes": attributes, "line": line });
    element["children"] = children;
    Ok(element)
}

struct Tree {
    nodes: RefCell<Vec<Node>>,
    line: Cell<u64>,
    mistakes: RefCell<Vec<(u64, String)>>,
}

impl Tree {
    fn new() -> Self {
        Self { nodes: vec![Node::default()].into(), line: 1.into(), mistakes: RefCell::default() }
    }

    fn add(&self, node: Node) -> usize {
        let mut nodes = self.nodes.borrow_mut();
        nodes.push(Node { line: self.line.get(), ..node });
        nodes.len() - 1
    }

    /// At the end, or `before` another child. Text joins the text before it.
    fn insert(&self, parent: usize, before: Option<usize>, child: NodeOrText<usize>) {
        if let NodeOrText::AppendNode(node) = &child {
            self.remove_from_parent(node);
        }
        let (place, previous) = {
            let siblings = &self.nodes.borrow()[parent].children;
            let place = before.and_then(|next| siblings.iter().position(|&it| it == next));
            let place = place.unwrap_or(siblings.len());
            (place, siblings[..place].last().copied())
        };
        let previous_text = previous.filter(|&node| self.nodes.borrow()[node].name.is_none());
        let child = match (child, previous_text) {
            (NodeOrText::AppendNode(node), _) => node,
            (NodeOrText::AppendText(text), None) => {
                self.add(Node { text: text.into(), ..Node::default() })
            }
            (NodeOrText::AppendText(text), Some(node)) => {
                return self.nodes.borrow_mut()[node].text.push_str(&text);
            }
        };
        let mut nodes = self.nodes.borrow_mut();
        nodes[child].parent = Some(parent);
        nodes[parent].children.insert(place, child);
    }

    fn parent(&self, node: usize) -> Option<usize> {
        self.nodes.borrow()[node].parent
    }
}

impl TreeSink for Tree {
    type Handle = usize;
    type Output = Self;
    type ElemName<'a> = Ref<'a, QualName>;

    fn finish(self) -> Self {
        self
    }

    fn parse_error(&self, message: Cow<'static, str>) {
        let mut mistakes = self.mistakes.borrow_mut();
        if mistakes.len() < limits::MISTAKES {
            let cause = format!("the HTML is malformed: {}", message.to_lowercase());
            mistakes.push((self.line.get(), cause));
        }
    }

    fn set_current_line(&self, line: u64) {
        self.line.set(line);
    }

    fn get_document(&self) -> usize {
        DOCUMENT
    }

    fn elem_name<'a>(&'a self, target: &'a usize) -> Ref<'a, QualName> {
        Ref::map(self.nodes.borrow(), |nodes| {
            nodes[*target].name.as_ref().expect("the parser asks only about elements")
        })
    }

    fn create_element(&self, name: QualName, attributes: Vec<Attribute>, _: ElementFlags) -> usize {
        self.add(Node { name: Some(name), attributes, ..Node::default() })
    }

    fn create_comment(&self, _text: StrTendril) -> usize {
        self.add(Node::default())
    }

    fn create_pi(&self, _target: StrTendril, _data: StrTendril) -> usize {
        self.add(Node::default())
    }

    fn append(&self, parent: &usize, child: NodeOrText<usize>) {
        self.insert(*parent, None, child);
    }

    fn append_before_sibling(&self, sibling: &usize, child: NodeOrText<usize>) {
        if let Some(parent) = self.parent(*sibling) {
            self.insert(parent, Some(*sibling), child);
        }
    }

    fn append_based_on_parent_node(
        &self,
        element: &usize,
        other: &usize,
        child: NodeOrText<usize>,
    ) {
        match self.parent(*element) {
            Some(_) => self.append_before_sibling(element, child),
            None => self.append(other, child),
        }
    }

    fn append_doctype_to_document(&self, _name: StrTendril, _: StrTendril, _: StrTendril) {}

    /// The script's DOM moves a template's children into its `content`.
    fn get_template_contents(&self, template: &usize) -> usize {
        *template
    }

    fn same_node(&self, first: &usize, second: &usize) -> bool {
        first == second
    }

    fn set_quirks_mode(&self, _mode: QuirksMode) {}

    fn add_attrs_if_missing(&self, target: &usize, attributes: Vec<Attribute>) {
        let own = &mut self.nodes.borrow_mut()[*target].attributes;
        for attribute in attributes {
            if own.iter().all(|other| other.name != attribute.name) {
                own.push(attribute);
            }
        }
    }

    fn remove_from_parent(&self, target: &usize) {
        let mut nodes = self.nodes.borrow_mut();
        if let Some(parent) = nodes[*target].parent.take() {
            nodes[parent].children.retain(|child| child != target);
        }
    }

    fn reparent_children(&self, node: &usize, new_parent: &usize) {
        let children = self.nodes.borrow()[*node].children.clone();
        for child in children {
            self.append(new_parent, NodeOrText::AppendNode(child));
        }
    }
}
