//! Which keys a search shows.

use crate::window::form::{Field, Kind, SCENE, join};

pub struct Search {
    words: Vec<String>,
    /// Only when no key's name matches, since most words are in many descriptions.
    reads_descriptions: bool,
}

impl Search {
    pub fn new(query: &str) -> Self {
        let query = query.to_lowercase().replace("colour", "color");
        let words = query.split([' ', '.', '_']).filter(|word| !word.is_empty()).map(String::from).collect();
        let by_name = Self { words, reads_descriptions: false };
        Self { reads_descriptions: !by_name.finds(&SCENE, ""), ..by_name }
    }

    pub fn is_on(&self) -> bool {
        !self.words.is_empty()
    }

    /// Whether this key, or one inside it, has every word.
    pub fn finds(&self, field: &Field, key: &str) -> bool {
        if !self.is_on() {
            return true;
        }
        match &field.kind {
            Kind::Section(fields) => fields.iter().any(|inner| self.finds(inner, &join(key, &inner.name))),
            Kind::List { item, .. } => self.finds(item, key),
            kind => {
                let color = if matches!(kind, Kind::Color | Kind::Colors(_)) { "color" } else { "" };
                let description = if self.reads_descriptions { field.description.as_str() } else { "" };
                let text = format!("{key} {color} {description}").to_lowercase().replace("colour", "color");
                self.words.iter().all(|word| text.contains(word))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finds(query: &str, key: &str) -> bool {
        Search::new(query).finds(SCENE.find(key).unwrap(), key)
    }

    #[test]
    fn names_come_before_descriptions() {
        assert!(finds("Wind strength", "wind") && finds("wind.str", "wind.strength"));
        assert!(!finds("wind strength", "wind.speed") && !finds("wind strength", "look"));
        assert!(finds("look colour", "look.background") && finds("petals", "flowers.species"));
        assert!(!finds("wind", "props.0.bend") && finds("anticlockwise", "host.rotation"));
    }
}
