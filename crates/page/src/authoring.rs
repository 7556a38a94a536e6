//! How the rest of the page asks for one of the author's tools, which are a part of their own.

use sycamore::prelude::*;

/// A `subject` is the selector of an element on the page.
#[derive(Clone, PartialEq)]
pub enum Tool {
    Handout,
    /// Opens one in the editor.
    ReadyHomework(usize),
    SpeakerNotes,
    Png {
        subject: String,
    },
    Svg {
        subject: String,
    },
    FigureDialog {
        subject: String,
    },
    Latex {
        subject: String,
    },
}

/// The tool that has been asked for and not yet opened.
#[derive(Clone, Copy)]
pub struct Wanted(pub Signal<Option<Tool>>);

pub fn ask_for(tool: Tool) {
    // The menu that asks may have closed, and its scope with it.
    use_global_scope().run_in(use_context::<Wanted>).0.set(Some(tool));
}
