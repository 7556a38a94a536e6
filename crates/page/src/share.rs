//! The Share button.

use downhill_lab::lesson::scribe::{LONGEST_QR_LINK, Order};
use downhill_lab::link;
use downhill_lab::settings::{Page, Settings};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;

use crate::browser::{field_of, when_settled};
use crate::reactive::live;
use crate::state::App;
use crate::widgets::{Icon, button, dialog, popup};
use crate::{address, engine, single_file, tables};

#[wasm_bindgen]
extern "C" {
    /// Throws where there is no clipboard, as on a page served without TLS.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_to_clipboard(text: &str) -> Result<js_sys::Promise, JsValue>;
}

/// The present run as others should get it: a lesson that is being written opens as a lesson.
fn shared(app: App) -> Settings {
    let mut settings = Settings { embed: false, ..app.current().tidied() };
    if settings.page == Page::Write {
        settings.rewrite_lesson(|_, _| {});
        settings = Settings { page: Page::Playground, ..settings }.at_step(1);
    }
    settings
}

fn address_of(app: App, embed: bool) -> Result<String, String> {
    link::write(&Settings { embed, ..shared(app) }).map(|fragment| address::base() + &fragment)
}

/// For leaving a frame.
pub fn whole_page(app: App) -> Option<String> {
    address_of(app, false).ok()
}

#[inline(never)]
pub fn share(app: App) -> View {
    let (is_open, link, is_copied) =
        (create_signal(false), create_signal(Ok(String::new())), create_signal(false));
    let open = move |_| {
        let address = address_of(app, false);
        is_copied.set(false);
        if let Some(copying) = address.as_ref().ok().and_then(|address| write_to_clipboard(address).ok()) {
            when_settled(copying, move |outcome| is_copied.set(outcome.is_ok()));
        }
        link.set(address);
        is_open.set(true);
    };
    let button = view! {
        button(class="button", aria-label="Share", aria-expanded=is_open.get().to_string(), on:click=open) {
            (Icon::Share) span(class="wide-only") { "Share" }
        }
    };
    popup(is_open, button, move || {
        let ways = live(move || match link.get_clone() {
            Ok(address) => untrack(|| ways(app, address, *is_copied)),
            Err(refusal) => {
                view! {
                    p(role="alert") {
                        (refusal) " A demo file holds the whole run, and opens by drop or pick."
                    }
                }
            }
        });
        vec![ways, tables::demo_button(app), single_file::button(app, shared)].into()
    })
}

fn selectable(name: &'static str, text: String) -> View {
    view! {
        input(r#type="text", class="link", readonly=true, aria-label=name, value=text,
            on:focus=|event: web_sys::FocusEvent| field_of(&event).select())
    }
}

fn ways(app: App, address: String, is_copied: ReadSignal<bool>) -> View {
    let source = address_of(app, true).unwrap_or_default().replace('&', "&amp;").replace('"', "&quot;");
    let frame = format!(
        r#"<iframe src="{source}" title="Downhill" width="960" height="600" style="border: 0; max-width: 100%"></iframe>"#
    );
    let (link, code, frame) = (
        selectable("Link to this run", address.clone()),
        qr_code(address),
        selectable("Code for a frame", frame),
    );
    let status = live(move || if is_copied.get() { "Link copied" } else { "Select this link and copy it" });
    view! {
        p(class="popup-title", role="status") { (status) }
        (link)
        (code)
        label(class="hint") { "For slides or a course page" (frame) }
    }
}

fn qr_code(address: String) -> View {
    if address.len() > LONGEST_QR_LINK {
        return view! { p(class="hint") { "This link is too long for a QR code that a hall could scan." } };
    }
    let (code, is_large) = (engine::written(move || Order::QrCode(address.clone())), create_signal(false));
    let picture = move || match &code.get_clone().unwrap_or_default()[..] {
        [width, squares] => {
            let side = width.parse::<u32>().unwrap_or(0) + 8;
            let (frame, squares) = (format!("-4 -4 {side} {side}"), squares.clone());
            view! {
                svg(class="qr", viewBox=frame, "role"="img", aria-label="QR code of the link") {
                    path(d=squares)
                }
            }
        }
        _ => view! { span(class="qr") },
    };
    let (large, picture) = (dialog("QR code", is_large, picture), live(picture));
    let enlarge = button("button", view! { (Icon::Screen) "Show the hall" }, move || is_large.set(true));
    view! {
        div(class="qr-row") {
            (picture)
            div {
                p(class="hint") { "It opens this exact run, paused at this place." }
                (enlarge)
            }
        }
        (large)
    }
}
