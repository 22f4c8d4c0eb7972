//! Parses an SVG, and refuses one that would swell past the limits when its references are followed.

use std::collections::HashMap;

use simplecss::{AttributeOperator, PseudoClass, Rule, StyleSheet};
use usvg::roxmltree::{self, Document, Node, NodeId, ParsingOptions};

use crate::shapes::ShapeError;
use crate::shapes::error::{Result, check_limit};
use crate::shapes::limits::{
    MAX_SVG_BYTES, MAX_SVG_CHARACTERS, MAX_SVG_DEPTH, MAX_SVG_ELEMENTS, MAX_SVG_RULE_TRIALS,
};

const ELEMENTS: &str = "elements, counting each use of one";
const LEVELS: &str = "levels of nesting, which an element that refers to itself also passes";
const BYTES: &str = "bytes, counting each use of an element or entity";

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    check_entities(text)?;
    // Spaces and comments between elements are nodes too.
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: 4 * MAX_SVG_ELEMENTS as u32, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => {
            ShapeError::TooLarge { what: ELEMENTS, limit: MAX_SVG_ELEMENTS }
        }
        error => ShapeError::NotSvg(error.to_string()),
    })?;
    let root = document.root_element();
    if !root.has_tag_name("svg") {
        return Err(ShapeError::NotSvg(format!("it starts with <{:.40}>", root.tag_name().name())));
    }
    let is_style =
        |node: &Node| node.is_text() && node.parent().is_some_and(|parent| parent.has_tag_name("style"));
    let css: String = root.descendants().filter(is_style).filter_map(|node| node.text()).collect();
    let rules = css.matches(['{', ',', ';']).count() as u64;
    let check_trials =
        |elements: u64| check_limit(rules * elements, MAX_SVG_RULE_TRIALS, "style rules times elements");
    // Reading a rule costs about as much as trying it this often.
    check_trials(root.descendants().filter(Node::is_element).count().max(200) as u64)?;

    let mut sheet = StyleSheet::parse(&css);
    sheet.rules.retain(|rule| rule.declarations.iter().any(|declaration| declaration.value.contains("url(")));
    let mut ids = HashMap::<_, Vec<_>>::new();
    for (id, node) in root.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
        // Of those that share an id, the first is used by some kinds of reference and the last by others.
        let named = ids.entry(id).or_default();
        named.truncate(1);
        named.push(node);
    }
    let weight = Scales { ids, rules: sheet.rules, known: HashMap::new() }.weigh(root, 1)?;
    check_trials(weight.elements)?;
    Ok(document)
}

/// Illustrator names its namespaces with entities, so they cannot simply be refused.
fn check_entities(text: &str) -> Result<()> {
    let mut longest = 0;
    for declaration in text.split("<!ENTITY").skip(1) {
        let Some(start) = declaration.find(['"', '\'']) else { continue };
        let (quote, rest) = declaration[start..].split_at(1);
        match rest.split_once(quote) {
            Some((value, _)) if !value.replace("&#", "").contains('&') => longest = longest.max(value.len()),
            _ => {
                return Err(ShapeError::NotSvg(
                    "one of its entities refers to another, or has no end".into(),
                ));
            }
        }
    }
    let (entities, uses) = (text.matches("<!ENTITY").count(), text.matches('&').count() as u64);
    // Each use is copied, after a search through them all.
    check_limit((longest + entities) as u64 * uses, MAX_SVG_BYTES, BYTES)
}

/// What an element comes to, with everything that it holds and refers to.
#[derive(Clone, Copy)]
struct Weight {
    elements: u64,
    bytes: u64,
    characters: u64,
    levels: u64,
}

struct Scales<'a> {
    ids: HashMap<&'a str, Vec<Node<'a, 'a>>>,
    /// Those that refer to an element.
    rules: Vec<Rule<'a>>,
    known: HashMap<NodeId, Weight>,
}

impl<'a> Scales<'a> {
    fn weigh(&mut self, node: Node<'a, 'a>, level: u64) -> Result<Weight> {
        check_limit(level, MAX_SVG_DEPTH, LEVELS)?;
        if let Some(&known) = self.known.get(&node.id()) {
            return Ok(known);
        }
        let is_text = ["text", "tspan", "textPath", "a"].iter().any(|&name| node.has_tag_name(name));
        let texts =
            node.children().filter(|child| is_text && child.is_text()).filter_map(|child| child.text());
        let mut weight = Weight {
            elements: 1,
            bytes: node.attributes().map(|attribute| attribute.value().len() as u64).sum(),
            characters: texts.map(|text| text.trim().chars().count() as u64).sum(),
            levels: 1,
        };
        for inner in node.children().filter(Node::is_element).chain(self.referred_to(node)) {
            let inner = self.weigh(inner, level + 1)?;
            weight.elements += inner.elements;
            weight.bytes += inner.bytes;
            weight.characters += inner.characters;
            weight.levels = weight.levels.max(inner.levels + 1);
            check_limit(weight.elements, MAX_SVG_ELEMENTS, ELEMENTS)?;
            check_limit(weight.bytes, MAX_SVG_BYTES, BYTES)?;
            check_limit(weight.characters, MAX_SVG_CHARACTERS, "characters of text")?;
            check_limit(weight.levels, MAX_SVG_DEPTH, LEVELS)?;
        }
        self.known.insert(node.id(), weight);
        Ok(weight)
    }

    fn referred_to(&self, node: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
        // A hyperlink draws nothing, and may well point at what holds it.
        let links =
            node.attributes().filter(|attribute| attribute.name() == "href" && !node.has_tag_name("a"));
        let linked = links.filter_map(|link| link.value().trim().strip_prefix('#'));
        let styles = self.rules.iter().filter(|rule| rule.selector.matches(&Styled(node)));
        let declared = styles.flat_map(|rule| &rule.declarations).map(|declaration| declaration.value);
        let values = node.attributes().map(|attribute| attribute.value()).chain(declared);
        let in_urls = values.flat_map(|value| value.split("url(").skip(1)).filter_map(|url| {
            url.split(')').next()?.trim_matches([' ', '\t', '\n', '"', '\'']).strip_prefix('#')
        });
        linked.chain(in_urls).filter_map(|id| self.ids.get(id)).flatten().copied().collect()
    }
}

struct Styled<'a>(Node<'a, 'a>);

impl simplecss::Element for Styled<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
