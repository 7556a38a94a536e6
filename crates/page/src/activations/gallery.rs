//! Every activation as a tile, in families.

use downhill_core::{Activation, Family};
use downhill_views::curves;
use sycamore::prelude::*;

use crate::browser::next_frame;
use crate::reactive::selector;
use crate::state::App;
use crate::widgets::{Chart, Icon, rich};

#[inline(never)]
pub fn gallery(app: App) -> View {
    let family = |(family, name, remark): (Family, &'static str, &'static str)| {
        let members = Activation::ALL.iter().filter(|activation| activation.about().family == family);
        let tiles: Vec<View> = members.map(|&activation| tile(app, activation)).collect();
        view! {
            div(class="family", role="group", aria-label=name) {
                p { strong { (name) } span(class="wide-only") { (remark) } }
                div(class="tiles") { (tiles) }
            }
        }
    };
    let families = Vec::from(Family::ALL.map(family));
    next_frame(show_chosen);
    view! {
        section(class="gallery", aria-label="Gallery") {
            h2(class="wide-only") { "Activation functions" }
            div(class="gallery-lead wide-only") {
                p { "Click one to study it. Pin up to two more to compare." }
                span(class="key") {
                    span(class="key-value") { "value" } span(class="key-slope") { "derivative ±" }
                }
            }
            div(class="families") { (families) }
        }
    }
}

/// On a phone the gallery is one long strip.
fn show_chosen() {
    let find = |selector| document().query_selector(selector).ok().flatten();
    if let (Some(strip), Some(chosen)) = (find(".families"), find(".tile > [aria-current]")) {
        let offset = chosen.get_bounding_client_rect().left() as i32;
        strip.set_scroll_left(offset - (strip.client_width() - chosen.client_width()) / 2);
    }
}

#[inline(never)]
fn tile(app: App, activation: Activation) -> View {
    let (name, label, summary) = (activation.name(), activation.label(), activation.about().summary);
    if activation == Activation::Softmax {
        return view! { p(class="tile aside") { strong { (label) } " " (summary) } };
    }
    let is_chosen = app.watch(move |doc| doc.study.study.name() == name);
    let is_pinned = app.watch(move |doc| doc.study.versus.like(activation).is_some());
    let curve =
        selector(move || app.study.get_clone()?.gallery.iter().find(|curve| curve.name == name).cloned());
    let picture = Chart::new(app).unlabelled(move |sketch| {
        if let Some(curve) = curve.get_clone() {
            curves::chart::tile(sketch, &curve, is_chosen.get());
        }
    });
    let stand_in = if activation == Activation::Custom { rich("$f(x) = …$") } else { View::default() };
    let choose = move |_| app.change(|doc| doc.study.study = doc.study.as_tuned(activation));
    let pin = move |_| app.change(|doc| doc.study.toggle_pin(activation));
    view! {
        div(class="tile", data-pinned=is_pinned.get().to_string()) {
            button(aria-label=label, aria-current=is_chosen.get().then_some("true"), on:click=choose) {
                span { (label) }
                (picture)
                span(class="stand-in", hidden=curve.with(Option::is_some)) { (stand_in) }
            }
            button(class="icon-button", aria-label=format!("Pin {label}"), title="Pin to compare",
                aria-pressed=is_pinned.get().to_string(), on:click=pin) { (Icon::Pin) }
        }
    }
}
