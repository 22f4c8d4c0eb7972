//! Shortens linked WGSL for the web: no spare spaces, and short names for all but the entry points.

use std::collections::{BTreeMap, BTreeSet};

/// A name is the same in every shader, so that a declaration which they share compresses well.
pub fn minified(shaders: &[String]) -> Vec<String> {
    let all: Vec<_> = shaders.iter().flat_map(|shader| tokens(shader)).collect();
    let (names, shared) = short_names(&all);
    let shorten = |declaration: &str| {
        let (mut text, tokens) = (String::new(), tokens(declaration));
        let locals = local_names(&tokens, &shared);
        for token in tokens {
            let local = locals.get(token).filter(|_| !text.ends_with('.'));
            let token = local.or(names.get(token)).map_or(token, String::as_str);
            let would_join = |class: fn(char) -> bool| text.ends_with(class) && token.starts_with(class);
            let needs_space = would_join(is_in_word) || would_join(is_in_operator);
            text.extend([if needs_space { " " } else { "" }, token]);
        }
        text
    };
    shaders.iter().map(|shader| shader.split("\n\n").map(shorten).collect::<Vec<_>>().join("\n\n")).collect()
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn is_in_operator(letter: char) -> bool {
    "+-*/%<>=!&|^".contains(letter)
}

/// Words, runs of operators, and single marks.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let class = [is_in_word, is_in_operator].into_iter().find(|class| class(first));
        let end =
            class.map_or(first.len_utf8(), |class| text.find(|letter| !class(letter)).unwrap_or(text.len()));
        tokens.extend((!first.is_whitespace()).then_some(&text[..end]));
        text = &text[end..];
    }
    tokens
}

/// For a function's parameters and variables, which are lettered in order so that functions look alike.
fn local_names<'a>(tokens: &[&'a str], shared: &BTreeSet<&str>) -> BTreeMap<&'a str, String> {
    let letters = || ('a'..='z').map(String::from);
    let numbered = (0..).flat_map(|number| letters().map(move |letter| format!("{letter}{number}")));
    let mut short = letters().chain(numbered).filter(|name| !shared.contains(name.as_str()));
    let mut names = BTreeMap::new();
    for window in tokens.windows(3).filter(|_| tokens.contains(&"fn")) {
        let is_declared = ["let", "var"].contains(&window[0]) || window[2] == ":";
        if is_declared && window[1].starts_with(char::is_alphabetic) && !shared.contains(window[1]) {
            names.entry(window[1]).or_insert_with(|| short.next().unwrap_or_default());
        }
    }
    names
}

/// For what the shaders declare, unless the word also has a meaning of WGSL's own, as `step` and `position` do. Also gives
/// the words that mean something outside any one function.
fn short_names<'a>(tokens: &[&'a str]) -> (BTreeMap<&'a str, String>, BTreeSet<&'a str>) {
    let (mut functions, mut values, mut called, mut kept) = <[BTreeSet<&str>; 4]>::default().into();
    let (mut is_entry, mut is_in_attribute, mut depth, mut outer) = (false, false, 0, BTreeSet::new());
    for window in tokens.windows(3) {
        let &[before, token, after] = window else { continue };
        is_entry |= before == "@" && ["vertex", "fragment", "compute"].contains(&token);
        depth += i32::from(token == "{" || token == "(") - i32::from(token == "}" || token == ")");
        outer.extend((depth == 0).then_some(token));
        // The `diagnostic` directive takes WGSL's own words, as an attribute does.
        let opens_attribute = (before == "@" || token == "diagnostic") && after == "(";
        is_in_attribute = (is_in_attribute || opens_attribute) && token != ")";
        match (before, after) {
            ("@", _) => kept.insert(token),
            _ if is_in_attribute => kept.insert(token),
            ("fn", _) if std::mem::take(&mut is_entry) => kept.insert(token),
            ("fn" | "struct", _) => functions.insert(token),
            ("let" | "var" | "const", _) | (_, ":") => values.insert(token),
            (_, "(") => called.insert(token),
            _ => false,
        };
    }
    let is_swizzle =
        |word: &str| ["xyzw", "rgba"].iter().any(|lanes| word.chars().all(|lane| lanes.contains(lane)));
    let is_ours = |word: &str| functions.contains(word) || (values.contains(word) && !called.contains(word));
    let mut uses = BTreeMap::<&str, usize>::new();
    for &word in tokens.iter().filter(|word| word.starts_with(char::is_alphabetic) && is_ours(word)) {
        *uses.entry(word).or_default() += 1;
    }
    let mut words: Vec<_> =
        uses.keys().copied().filter(|word| !kept.contains(word) && !is_swizzle(word)).collect();
    words.sort_by_key(|word| usize::MAX - uses[word]);
    // No keyword is so short and starts with a capital.
    let seconds = || ('a'..='z').chain('A'..='Z').chain('0'..='9').map(String::from);
    let short = [String::new()]
        .into_iter()
        .chain(seconds())
        .flat_map(|second| ('A'..='Z').map(move |first| format!("{first}{second}")));
    let names = words.into_iter().zip(short.filter(|name| !tokens.contains(&name.as_str()))).collect();
    (names, [outer, called, kept].into_iter().flatten().collect())
}
