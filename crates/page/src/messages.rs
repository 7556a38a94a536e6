//! What the page says to the author's program and the student's, and they to it. They share one window, each with its
//! own copy of the document, and their messages are DOM events.

use std::cell::RefCell;
use std::rc::Rc;
use std::thread::LocalKey;

use downhill_document::Document;
use downhill_document::homework::{HandIn, Work};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, CustomEventInit, EventTarget};

use crate::browser::{listen, when_settled};
use crate::state::App;

/// The keys and texts that turn one document into another.
pub type Edits = Vec<(String, String)>;

/// A `subject` is the selector of an element on the page.
#[derive(Serialize, Deserialize)]
pub enum ToAuthor {
    Edits(Edits),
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

/// `work` is the text of a hand-in, if the work has changed.
#[derive(Serialize, Deserialize)]
pub struct ToStudent {
    pub edits: Edits,
    pub work: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub enum ToPage {
    Replace {
        edits: Edits,
        is_gesture: bool,
    },
    EndGesture,
    Open(Edits),
    /// Opens a lecture in the editor, and lists it among the user's.
    OpenMarkdown(String),
    /// Shows a document for a picture to be made of it. Nothing is saved or can be undone until [`Self::Restore`].
    Pose(Edits),
    Restore,
    Theme {
        is_dark: bool,
    },
    Click {
        is_forwards: bool,
    },
    Notify(Vec<String>),
    SaveLecture {
        is_for_students: bool,
    },
    /// Whether the page is to count as unsettled.
    Await(bool),
    /// These two are for the step with this key.
    Answer {
        key: String,
        answers: Vec<String>,
        is_done: bool,
    },
    GoalMet {
        key: String,
        run: String,
    },
    Identify(String),
    RestartStep,
    HandIn,
    OpenHandIn(String),
    DeleteWork,
}

pub const TO_AUTHOR: &str = "downhill-to-author";
pub const TO_STUDENT: &str = "downhill-to-student";
pub const TO_PAGE: &str = "downhill-to-page";
/// The name of the window that shows a lecturer's notes.
pub const NOTES_WINDOW: &str = "downhill-notes";

/// Returns the event's detail, to which its listener may have added an answer.
pub fn dispatch(target: &EventTarget, name: &str, message: &impl Serialize) -> JsValue {
    let (options, detail) = (
        CustomEventInit::new(),
        js_sys::Array::of1(&serde_wasm_bindgen::to_value(message).expect("a message is plain data")),
    );
    options.set_detail(&detail);
    let _ =
        CustomEvent::new_with_event_init_dict(name, &options).and_then(|event| target.dispatch_event(&event));
    detail.get(1)
}

/// Answers each such event until the present scope ends.
pub fn answer<Q: DeserializeOwned, A: Serialize>(
    target: &EventTarget,
    name: &'static str,
    respond: impl Fn(Q) -> A + 'static,
) {
    listen(target, name, move |event: CustomEvent| {
        let detail: js_sys::Array = event.detail().unchecked_into();
        if let Ok(Ok(answer)) = serde_wasm_bindgen::from_value(detail.get(0))
            .map(|asked| serde_wasm_bindgen::to_value(&untrack(|| respond(asked))))
        {
            detail.push(&answer);
        }
    });
}

pub fn edited(doc: &Document, edits: &Edits) -> Document {
    let mut doc = doc.clone();
    for (key, text) in edits {
        let _ = doc.set(key, text);
    }
    doc
}

#[wasm_bindgen]
extern "C" {
    /// See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = startProgram)]
    fn start_program(name: &str) -> js_sys::Promise;
}

/// What a program has been told, once it runs.
type Mirrored<T> = RefCell<Option<Rc<T>>>;

thread_local! {
    static AUTHORS: Mirrored<Document> = const { RefCell::new(None) };
    static STUDENTS: Mirrored<Document> = const { RefCell::new(None) };
    static WORK: Mirrored<Work> = const { RefCell::new(None) };
}

/// Call whenever the document or the student's work changes.
pub fn mirror(app: App) {
    let (doc, work) = (app.current(), app.work.get_clone_untracked());
    let edits = |known: &mut Option<Rc<Document>>| {
        known.as_mut().map(|known| std::mem::replace(known, doc.clone())).map(|known| doc.differences(&known))
    };
    if let Some(edits) = AUTHORS.with_borrow_mut(edits) {
        dispatch(&document(), TO_AUTHOR, &ToAuthor::Edits(edits));
    }
    if let Some(edits) = STUDENTS.with_borrow_mut(edits) {
        let is_new = WORK.replace(Some(work.clone())).is_none_or(|known| known != work);
        let work = is_new.then(|| HandIn { work: Work::clone(&work), link: String::new() }.write());
        dispatch(&document(), TO_STUDENT, &ToStudent { edits, work });
    }
}

fn start(app: App, name: &str, known: &'static LocalKey<Mirrored<Document>>, message: Option<ToAuthor>) {
    app.awaited.update(|awaited| *awaited += 1);
    when_settled(start_program(name), move |started| {
        match started {
            Ok(_) => {
                known.with_borrow_mut(|known| _ = known.get_or_insert_default());
                mirror(app);
                message.iter().for_each(|message| _ = dispatch(&document(), TO_AUTHOR, message));
            }
            Err(cause) => app.notify(vec![cause]),
        }
        app.awaited.update(|awaited| *awaited -= 1);
    });
}

/// Starts the author's program if need be, and passes on any message.
pub fn tell_author(app: App, message: Option<ToAuthor>) {
    start(app, "author", &AUTHORS, message);
}

pub fn start_student(app: App) {
    start(app, "student", &STUDENTS, None);
}

/// Asks a chart for its shapes as SVG, or a panel for its [`Caption`].
pub const TRACE: &str = "downhill-trace";

#[derive(Default, Serialize, Deserialize)]
pub struct Caption {
    /// The SVG shapes of its title and key.
    pub shapes: String,
    pub height: f64,
    /// The titles of the horizontal and the upright axis, where its chart draws none.
    pub axes: Option<(String, String)>,
}
