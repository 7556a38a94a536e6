//! The Share button.

use downhill_common::format;
use downhill_document::{Document, Page, link};
use downhill_worker::typesetting::{LONGEST_QR_LINK, TypesetJob};
use sycamore::prelude::*;

use crate::browser::{field_of, when_settled, write_to_clipboard};
use crate::reactive::{effect, live, selector};
use crate::state::App;
use crate::widgets::{Icon, button, dialog, popup};
use crate::workers::typesetter;
use crate::{address, offline, single_file, tables};

/// Some programs cut a longer one.
const LONGEST_SAFE_LINK: usize = 2000;

/// The present run as others should get it: a lesson that is being written or previewed opens at its start.
fn shared(app: App) -> Document {
    let mut doc = app.current().tidied();
    doc.screen.embed = false;
    let is_previewed = app.draft.with_untracked(Option::is_some) && !app.is_presenting.get_untracked();
    if doc.screen.page == Page::Write || is_previewed {
        doc.screen.page = Page::Playground;
        doc = doc.at_step(1);
    }
    doc
}

fn address_of(app: App, embed: bool) -> Result<String, String> {
    let mut doc = shared(app).for_students();
    doc.screen.embed = embed;
    link::write(&doc).map(|fragment| address::base() + &fragment)
}

/// For leaving a frame.
pub fn whole_page(app: App) -> Option<String> {
    address_of(app, false).ok()
}

#[inline(never)]
pub fn share(app: App) -> View {
    let (is_open, copied) = (create_signal(false), create_signal(None));
    let open = move |_| {
        if is_open.get() {
            return is_open.set(false);
        }
        app.pause();
        copied.set(None);
        if let Ok(address) = address_of(app, false)
            && let Ok(copying) = write_to_clipboard(&address)
        {
            when_settled(copying, move |outcome| copied.set(outcome.is_ok().then_some(address)));
        }
        is_open.set(true);
    };
    // No link could keep up with playback.
    effect(move || {
        if app.is_playing() {
            is_open.set(false);
        }
    });
    let button = view! {
        button(class="button", aria-label="Share", aria-expanded=is_open.get().to_string(), on:click=open) {
            (Icon::Share) span(class="wide-only") { "Share" }
        }
    };
    popup(is_open, button, move || crate::parts::lazy!(app, menus, card, copied: Signal<Option<String>>))
}

fn card(app: App, copied: Signal<Option<String>>) -> View {
    let link = selector(on(app.doc, move || address_of(app, false)));
    let refusal = selector(move || link.get_clone().err());
    let ways = live(move || match refusal.get_clone() {
        None => untrack(|| ways(app, selector(move || link.get_clone().unwrap_or_default()), *copied)),
        Some(refusal) => {
            let code = untrack(|| code_of_run(app));
            view! {
                p(role="alert") {
                    (refusal) " A demo file holds the run, and opens by drop or pick."
                }
                (code)
            }
        }
    });
    let sent = selector(on(app.doc, move || shared(app).data_sent()));
    let sent = view! { p(class="hint sent") { (sent) } };
    vec![ways, sent, tables::demo_button(app, shared), single_file::button(app, shared), offline::line()]
        .into()
}

fn selectable(name: &'static str, text: ReadSignal<String>) -> View {
    view! {
        input(r#type="text", class="link", readonly=true, aria-label=name, value=text.get_clone(),
            on:focus=|event: web_sys::FocusEvent| field_of(&event).select())
    }
}

fn ways(app: App, address: ReadSignal<String>, copied: ReadSignal<Option<String>>) -> View {
    let frame = selector(on(address, move || {
        let source = address_of(app, true).unwrap_or_default().replace('&', "&amp;").replace('"', "&quot;");
        format!(
            r#"<iframe src="{source}" title="Downhill" width="960" height="600" style="border: 0; max-width: 100%"></iframe>"#
        )
    }));
    let is_short = selector(move || address.with(String::len) <= LONGEST_QR_LINK);
    let code = live(move || match is_short.get() {
        true => untrack(|| qr_code(address, "It opens this exact run, paused at this place.")),
        false => untrack(|| code_of_run(app)),
    });
    let (link, frame) = (selectable("Link to this run", address), selectable("Code for a frame", frame));
    let status = live(move || match copied.get_clone() == Some(address.get_clone()) {
        true => "Link copied",
        false => "Select this link and copy it",
    });
    view! {
        p(class="popup-title", role="status") { (status) }
        (link)
        p(class="hint", hidden=address.with(String::len) <= LONGEST_SAFE_LINK) {
            "It has " (format::count(address.with(String::len) as u64)) " characters, and mail or a course platform may cut it. A file is safer."
        }
        (code)
        label(class="hint") { "For slides or a course page" (frame) }
    }
}

/// For a lesson whose own link is too long.
fn code_of_run(app: App) -> View {
    let address = selector(on(app.doc, move || {
        let (mut run, is_slide) =
            (app.current().on_page(Page::Playground).tidied(), app.current().is_slide());
        // The present run may be a task's solution.
        let is_withheld = is_slide || app.current().is_homework();
        run.screen.embed = false;
        link::write(&run)
            .map(|fragment| address::base() + &fragment)
            .ok()
            .filter(|link| link.len() <= LONGEST_QR_LINK && !is_withheld)
    }));
    let is_short = selector(move || address.with(Option::is_some));
    live(move || match is_short.get() {
        true => untrack(|| {
            qr_code(
                selector(move || address.get_clone().unwrap_or_default()),
                "The lesson is too long for a QR code. This one opens the present run.",
            )
        }),
        false => view! { p(class="hint") { "This link is too long for a QR code that a hall could scan." } },
    })
}

fn qr_code(address: ReadSignal<String>, about: &'static str) -> View {
    let (code, is_large) =
        (typesetter::written(move || TypesetJob::QrCode(address.get_clone())), create_signal(false));
    let picture = move || match code.get_clone().as_deref() {
        Err(_) => view! { p(class="hint", role="alert") { "The QR code was not loaded. Trying again…" } },
        Ok([width, squares]) => {
            let side = width.parse::<u32>().unwrap_or(0) + 8;
            let (frame, squares) = (format!("-4 -4 {side} {side}"), squares.clone());
            view! {
                svg(class="qr", viewBox=frame, "role"="img", aria-label="QR code of the link") {
                    path(d=squares)
                }
            }
        }
        Ok(_) => view! { span(class="qr") },
    };
    let (large, picture) = (dialog("QR code", is_large, picture), live(picture));
    let enlarge = button("button", view! { (Icon::Screen) "Show the hall" }, move || is_large.set(true));
    view! {
        div(class="qr-row") {
            (picture)
            div {
                p(class="hint") { (about) }
                (enlarge)
            }
        }
        (large)
    }
}
