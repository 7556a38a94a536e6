//! The top bar.

use downhill_lab::settings::{Choice, Page, Settings};
use sycamore::prelude::*;

use crate::state::App;
use crate::widgets::{Icon, icon, popup};
use crate::{export, fit, panels, share, theme};

#[inline(never)]
pub fn bar(app: App) -> View {
    let (is_menu_open, present) =
        (create_signal(false), move |_| fit::present(app, !app.is_presenting.get()));
    let (tabs, tools, share, menu) =
        (tabs(app, is_menu_open), tools(app), share::share(app), menu(app, is_menu_open));
    let own_tab =
        create_selector(move || app.setup.get_clone().embed.then(|| share::whole_page(app)).flatten());
    view! {
        header(class="bar") {
            h1(class="brand") { span(class="logo") { (icon(Icon::Logo)) } "Downhill" }
            (tabs)
            div(class="bar-actions") {
                div(class="tools") { (tools) }
                button(class="button plain present", on:click=present) {
                    (icon(if app.is_presenting.get() { Icon::Close } else { Icon::Screen }))
                    span { (if app.is_presenting.get() { "Stop presenting" } else { "Present" }) }
                }
                (export::menu(app))
                (share)
                div(class="phone-only") { (menu) }
            }
            a(class="own-tab", href=own_tab.get_clone(), target="_blank", rel="noopener", hidden=own_tab.with(Option::is_none)) {
                "Open in Downhill"
            }
        }
    }
}

/// What a phone keeps in its menu.
fn tools(app: App) -> View {
    let other_theme = move || if theme::is_dark(app) { "Light theme" } else { "Dark theme" };
    let add_view = panels::add_view(app);
    view! {
        button(class="icon-button", aria-label="Undo", title="Undo", on:click=move |_| app.undo(),
            disabled=app.undo.with(|undo| !undo.can_undo())) { (icon(Icon::Undo)) }
        button(class="icon-button", aria-label="Redo", title="Redo", on:click=move |_| app.redo(),
            disabled=app.undo.with(|undo| !undo.can_redo())) { (icon(Icon::Redo)) }
        button(class="icon-button", aria-label=other_theme(), title=other_theme(), on:click=move |_| theme::toggle(app)) {
            (icon(if theme::is_dark(app) { Icon::Sun } else { Icon::Moon }))
        }
        (add_view)
    }
}

fn tabs(app: App, is_menu_open: Signal<bool>) -> View {
    let current = app.watch(|settings| match settings.page {
        Page::Playground | Page::Write if settings.has_lesson() => Page::Lessons,
        page => page,
    });
    let tab = |page: Page| {
        let (label, choose) = (page.label(), move |_| {
            app.open(Settings { page, ..app.current().without_lesson() });
            is_menu_open.set(false);
        });
        view! { button(class="tab", aria-current=(current.get() == page).then_some("page"), on:click=choose) { (label) } }
    };
    let tabs: Vec<View> = [Page::Lessons, Page::Playground, Page::Activations].map(tab).into();
    view! { nav(class="tabs", aria-label="Pages") { (tabs) } }
}

/// A phone has no room for the tabs.
fn menu(app: App, is_open: Signal<bool>) -> View {
    let button = view! {
        button(class="icon-button", aria-label="Menu", aria-expanded=is_open.get().to_string(),
            on:click=move |_| is_open.set(!is_open.get())) { (icon(Icon::Menu)) }
    };
    popup(is_open, button, move || {
        let (tabs, tools) = untrack(|| (tabs(app, is_open), tools(app)));
        view! { (tabs) div(class="tools") { (tools) } }
    })
}
