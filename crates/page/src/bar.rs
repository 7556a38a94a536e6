//! The top bar.

use downhill_common::{Choice, Notation};
use downhill_document::{Document, Page, Setting};
use sycamore::prelude::*;

use crate::glossary::Term;
use crate::reactive::{effect, live, selector, when};
use crate::sidebar::row;
use crate::state::App;
use crate::widgets::{Icon, button, choices, dropdown};
use crate::{export, fit, lessons, panels, share, theme};

#[inline(never)]
pub fn bar(app: App) -> View {
    let (is_menu_open, present) =
        (create_signal(false), move |_| fit::present(app, !app.is_presenting.get()));
    let symbols = dropdown(
        "icon-button",
        "Notation and glossary",
        Icon::Book.into(),
        create_signal(false),
        move || words_and_symbols(app),
    );
    let (tabs, tools, share, menu) =
        (tabs(app, is_menu_open), tools(app, symbols), share::share(app), menu(app, is_menu_open));
    let export = export::menu(app);
    let is_taught = app.watch(Document::is_being_taught);
    let giving = when(selector(move || is_taught.get() && app.is_presenting.get()), move || {
        let notes = button("button plain", "Speaker notes", move || lessons::open_speaker_notes(app));
        vec![button("button plain", "Open in playground", move || lessons::explore(app)), notes].into()
    });
    let presenting = live(move || match app.is_presenting.get() {
        true => vec![Icon::Close.into(), View::from("Stop presenting")],
        false => vec![Icon::Screen.into(), View::from("Present")],
    });
    // A link is too slow to write at every frame, so a click pauses, and that writes it.
    let mut written = None;
    let own_tab = selector(move || {
        let is_embedded = app.doc.get_clone().screen.embed;
        if (!app.is_playing() && !app.is_dragging.get()) || written.is_some() != is_embedded {
            written = is_embedded.then(|| share::whole_page(app)).flatten();
        }
        written.clone()
    });
    view! {
        header(class="bar") {
            h1(class="brand") { span(class="logo") { (Icon::Logo) } "Downhill" }
            (tabs)
            div(class="bar-actions") {
                div(class="tools") { (tools) }
                (giving)
                button(class="button plain present", on:click=present) { (presenting) }
                (export)
                (share)
                div(class="phone-only") { (menu) }
            }
            a(class="own-tab", href=own_tab.get_clone(), target="_blank", rel="noopener",
                hidden=own_tab.with(Option::is_none), on:pointerdown=move |_| app.pause(),
                on:click=move |_| app.pause()) {
                "Open in Downhill"
            }
        }
    }
}

/// What a phone keeps in its menu.
fn tools(app: App, symbols: View) -> View {
    let other_theme = move || if theme::is_dark(app) { "Light theme" } else { "Dark theme" };
    let other_sky = live(move || if theme::is_dark(app) { Icon::Sun } else { Icon::Moon });
    let add_view = panels::add_view(app);
    view! {
        button(class="icon-button", aria-label="Undo", title="Undo", on:click=move |_| app.undo(),
            disabled=app.undo.with(|undo| !undo.can_undo())) { (Icon::Undo) }
        button(class="icon-button", aria-label="Redo", title="Redo", on:click=move |_| app.redo(),
            disabled=app.undo.with(|undo| !undo.can_redo())) { (Icon::Redo) }
        button(class="icon-button", aria-label=other_theme(), title=other_theme(),
            on:click=move |_| theme::toggle(app)) {
            (other_sky)
        }
        (symbols)
        (add_view)
    }
}

fn words_and_symbols(app: App) -> View {
    let notation = app.menu("Notation", "boxed", Setting::Notation, choices::<Notation>());
    let glossary = button("button", "Glossary", move || Term("all".into()).open(app));
    vec![row("Notation", Some(Setting::Notation), notation), glossary].into()
}

fn tabs(app: App, is_menu_open: Signal<bool>) -> View {
    let current = app.watch(|doc| match doc.screen.page {
        Page::Playground | Page::Write if doc.has_lesson() => Page::Lessons,
        Page::Practice | Page::Mark => Page::Lessons,
        page => page,
    });
    let tab = |page: Page| {
        let (label, choose) = (page.label(), move |_| {
            app.open(app.current().on_page(page));
            is_menu_open.set(false);
        });
        view! {
            button(class="tab", aria-current=(current.get() == page).then_some("page"), on:click=choose) {
                (label)
            }
        }
    };
    let tabs: Vec<View> = [Page::Lessons, Page::Playground, Page::Activations].map(tab).into();
    view! { nav(class="tabs", aria-label="Pages") { (tabs) } }
}

/// A phone has no room for the tabs.
fn menu(app: App, is_open: Signal<bool>) -> View {
    // It would cover a view that has been added from it.
    effect(on(app.watch(|doc| doc.view.panels.len()), move || is_open.set(false)));
    dropdown("icon-button", "Menu", Icon::Menu.into(), is_open, move || {
        let (tabs, tools, symbols) =
            (tabs(app, is_open), tools(app, View::default()), words_and_symbols(app));
        view! { (tabs) div(class="tools") { (tools) } (symbols) }
    })
}
