//! Errors that show the line they are about.

use std::ops::Range;

/// What is wrong with a scene. It prints as several lines, with the place marked where there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{report}")]
pub struct SceneError {
    report: String,
    is_in_setting: bool,
}

/// A fault, before it is tied to the text it was found in.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub message: String,
    pub hint: Option<String>,
    pub span: Range<usize>,
}

impl Fault {
    pub fn new(message: String, span: Range<usize>) -> Self {
        Self { message, hint: None, span }
    }

    pub fn hint(self, hint: impl Into<Option<String>>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    /// On one line, since a page has no terminal to draw in and every kilobyte counts.
    #[cfg(target_family = "wasm")]
    pub fn shown_in(self, name: &str, text: &str) -> SceneError {
        let line = 1 + text.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count();
        let hint = self.hint.map(|hint| format!("; {hint}")).unwrap_or_default();
        let place = if text.contains('\n') { format!("{name}:{line}") } else { name.into() };
        SceneError::plain(format!("{place}: {}{hint}", self.message))
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn shown_in(self, name: &str, text: &str) -> SceneError {
        use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

        let span = text.floor_char_boundary(self.span.start)..text.ceil_char_boundary(self.span.end);
        let mark = AnnotationKind::Primary.span(span).label(self.hint);
        let place = Snippet::source(text).path(name).annotation(mark);
        let report = Renderer::plain().render(&[Level::ERROR.primary_title(self.message).element(place)]);
        // Callers put their own word in front.
        SceneError::plain(report.trim_start_matches("error: ").to_owned())
    }
}

impl SceneError {
    /// Whether the fault is in a `KEY=VALUE` setting, and not in a file or a preset.
    pub fn is_in_setting(&self) -> bool {
        self.is_in_setting
    }

    pub(crate) fn plain(report: String) -> Self {
        Self { report, is_in_setting: false }
    }

    pub(super) fn in_setting(self, is_in_setting: bool) -> Self {
        Self { is_in_setting, ..self }
    }
}
