//! The glossary's card, and the labels and links that open it.

use downhill_common::Choice;
use downhill_document::{CATALOGUE, Setting};
use downhill_views::Panel;
use downhill_worker::typesetting::TypesetJob;
use sycamore::prelude::*;
use web_sys::MouseEvent;

use crate::browser::{field_of, listen};
use crate::parts::lazy;
use crate::reactive::{effect, live};
use crate::state::App;
use crate::widgets::{Icon, dialog, icon_button};
use crate::workers::typesetter;

/// The name of an entry.
#[derive(Clone)]
pub struct Term(pub String);

impl Term {
    pub fn of(setting: Setting) -> Self {
        Self(format!("setting:{}", setting.key()))
    }

    pub fn open(&self, app: App) {
        app.adjust(|doc| doc.screen.term.clone_from(&self.0));
    }
}

/// A label that opens its explanation.
#[inline(never)]
pub fn explained(term: Term, label: View) -> View {
    let app = use_context::<App>();
    view! {
        button(class="label explained", aria-haspopup="dialog", title="What this means", on:click=move |_| term.open(app)) {
            (label)
        }
    }
}

pub fn about_panel(app: App, panel: Panel) -> View {
    icon_button(Icon::Help, "About this panel", move || Term(format!("view:{}", panel.name())).open(app))
}

/// Links to a term, or from the card to a lesson, keep the rest of the page as it is.
fn follow_links(app: App) {
    listen(&document(), "click", move |event: MouseEvent| {
        let link =
            field_of(&event).closest("a[href^='#term='], .glossary a[href^='#lesson=']").ok().flatten();
        let Some(address) = link.and_then(|link| link.get_attribute("href")) else { return };
        event.prevent_default();
        let (key, name) = address.split_once('=').unwrap_or_default();
        match CATALOGUE.iter().position(|lesson| lesson.name == name).filter(|_| key == "#lesson") {
            Some(index) => {
                Term(String::new()).open(app);
                app.open(app.current().in_lesson(index, 1));
            }
            None => Term(name.into()).open(app),
        }
    });
}

#[inline(never)]
pub fn card(app: App) -> View {
    follow_links(app);
    let (term, is_open) = (app.watch(|doc| doc.screen.term.clone()), create_signal(false));
    effect(move || is_open.set(!term.with(String::is_empty)));
    effect(on(is_open, move || {
        if !is_open.get() && !term.with(String::is_empty) {
            Term(String::new()).open(app);
        }
    }));
    dialog("Glossary", is_open, move || untrack(|| lazy!(app, menus, entry, term: ReadSignal<String>)))
}

fn entry(app: App, term: ReadSignal<String>) -> View {
    let notation = app.current().view.notation.name();
    let written =
        typesetter::written(move || TypesetJob::Term { name: term.get_clone(), notation: notation.into() });
    let contents = live(move || match written.get_clone().map(<[String; 3]>::try_from) {
        Ok(Ok([title, text, list])) => {
            let is_list = text.is_empty();
            view! {
                h2 { (title) }
                div(class="prose", dangerously_set_inner_html=text)
                details(open=is_list) { summary { "All terms" } div(class="prose terms", dangerously_set_inner_html=list) }
            }
        }
        Ok(Err(_)) => view! { p(class="hint", aria-busy="true") { "Loading…" } },
        Err(cause) => view! { p(role="alert") { (cause) } },
    });
    view! { div(class="glossary", aria-live="polite") { (contents) } }
}
