//! What the page and the author's program say to each other. They are two programs in one window, each with its own
//! copy of the document, and their messages are DOM events.

use std::cell::RefCell;
use std::rc::Rc;

use downhill_document::Document;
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
    SpeakerNotes,
    Png { subject: String },
    Svg { subject: String },
    FigureDialog { subject: String },
    Latex { subject: String },
}

#[derive(Serialize, Deserialize)]
pub enum ToPage {
    Replace {
        edits: Edits,
        is_gesture: bool,
    },
    EndGesture,
    Open(Edits),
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
    SaveLecture,
}

pub const TO_AUTHOR: &str = "downhill-to-author";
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
    #[wasm_bindgen(js_namespace = downhill, js_name = startAuthor)]
    fn start_author() -> js_sys::Promise;
}

thread_local! {
    /// The author's copy of the document, once that program runs.
    static MIRRORED: RefCell<Option<Rc<Document>>> = const { RefCell::new(None) };
}

/// Call whenever the document changes.
pub fn mirror(doc: Rc<Document>) {
    if let Some(known) =
        MIRRORED.with_borrow_mut(|known| known.as_mut().map(|known| std::mem::replace(known, doc.clone())))
    {
        dispatch(&document(), TO_AUTHOR, &ToAuthor::Edits(doc.differences(&known)));
    }
}

/// Starts the author's program if need be, and passes on any message.
pub fn tell_author(app: App, message: Option<ToAuthor>) {
    app.awaited.update(|awaited| *awaited += 1);
    when_settled(start_author(), move |started| {
        match started {
            Ok(_) => {
                MIRRORED.with_borrow_mut(|known| _ = known.get_or_insert_default());
                mirror(app.current());
                message.iter().for_each(|message| _ = dispatch(&document(), TO_AUTHOR, message));
            }
            Err(cause) => app.notify(vec![cause]),
        }
        app.awaited.update(|awaited| *awaited -= 1);
    });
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
