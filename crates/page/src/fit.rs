//! Fits the page to a hall or to a frame.

use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, IntersectionObserver, IntersectionObserverEntry, MessageEvent};

use crate::browser::listen;
use crate::reactive::selector;
use crate::state::App;

const PRESENTING_ZOOM: f64 = 1.25;
/// A larger screen is no nearer to the hall, so it shows this many CSS pixels.
const SLIDE: (f64, f64) = (1280.0, 720.0);
/// The least room, in CSS pixels, that the wide layout needs without its top bar.
const WIDE_LAYOUT: (f64, f64) = (1024.0, 620.0);
/// The same for the narrow layout.
const NARROW_HEIGHT: f64 = 720.0;

pub fn root() -> Element {
    document().get_element_by_id("app").expect("index.html has an element with this id")
}

/// How much the whole page is enlarged or shrunk. It keeps the style sheet told.
pub fn zoom(app: App) -> ReadSignal<f64> {
    let measure = || {
        [window().inner_width(), window().inner_height()]
            .map(|length| length.ok().and_then(|l| l.as_f64()).unwrap_or(1.0))
    };
    let (size, is_embedded) = (create_signal(measure()), app.watch(|doc| doc.screen.embed));
    let has_sidebar = app.watch(move |doc| doc.is_being_taught() || app.left_step.with(Option::is_some));
    listen(&window(), "resize", move |_: Event| size.set(measure()));
    listen(&document(), "fullscreenchange", move |_: Event| {
        // Escape leaves the full screen whatever it was meant for. Over a dialog, it was meant for that.
        match document().query_selector("dialog[open]").ok().flatten().filter(|_| app.is_presenting.get()) {
            Some(dialog) => dialog.unchecked_into::<web_sys::HtmlDialogElement>().close(),
            None => app.is_presenting.set(document().fullscreen_element().is_some()),
        }
    });
    selector(move || {
        let [width, height] = size.get();
        let is_wide = width > height && (app.is_presenting.get() || is_embedded.get());
        let fitting = |(across, down): (f64, f64)| (width / across).min(height / down);
        let enlarged = PRESENTING_ZOOM.max(fitting(SLIDE)).min(width / 800.0);
        let zoom = match (app.is_presenting.get(), is_embedded.get()) {
            // The sidebar stays, and the panels need their room beside it.
            (true, _) if is_wide && has_sidebar.get() => enlarged.min(fitting(WIDE_LAYOUT).max(1.0)),
            (true, _) if is_wide => enlarged,
            (_, true) if is_wide => fitting(WIDE_LAYOUT).min(1.0),
            (_, true) => (height / NARROW_HEIGHT).min(1.0),
            _ => 1.0,
        };
        let zoom = zoom.max(0.1);
        let _ = root().set_attribute("style", &format!("--zoom: {zoom}"));
        let _ = root().toggle_attribute_with_force("data-wide", is_wide);
        zoom
    })
}

#[wasm_bindgen]
extern "C" {
    type Fullscreen;
    /// web-sys drops the promise, which is rejected in a frame that may not fill the screen.
    #[wasm_bindgen(method, catch, js_name = requestFullscreen)]
    fn request(this: &Fullscreen) -> Result<js_sys::Promise, JsValue>;
}

/// Large type, and the whole screen where the browser allows it.
pub fn present(app: App, is_on: bool) {
    app.is_presenting.set(is_on);
    match document()
        .document_element()
        .filter(|_| is_on)
        .map(|page| page.unchecked_into::<Fullscreen>().request())
    {
        Some(Ok(asked)) => crate::browser::when_settled(asked, |_| {}),
        None if document().fullscreen_element().is_some() => document().exit_fullscreen(),
        _ => {}
    }
}

pub fn rest_out_of_view(app: App) {
    let scope = use_current_scope();
    let on_change = Closure::<dyn Fn(Vec<IntersectionObserverEntry>)>::new(
        move |entries: Vec<IntersectionObserverEntry>| {
            let is_in_view = entries.last().is_some_and(IntersectionObserverEntry::is_intersecting);
            scope.run_in(|| {
                app.is_in_view.set(is_in_view);
                if !is_in_view {
                    app.pause();
                }
            });
        },
    );
    if let Ok(observer) = IntersectionObserver::new(on_change.into_js_value().unchecked_ref()) {
        observer.observe(&root());
    }
    // reveal.js may leave a slide in place and only make it transparent, but it tells the frames on it.
    listen(&window(), "message", move |event: MessageEvent| {
        if event.data() == "slide:stop" {
            app.pause();
        }
    });
}
