//! The changes made during the run, marked under the timeline.

use downhill_common::{WeightNames, format};
use downhill_core::Numbering;
use downhill_document::Document;
use downhill_run::{Change, Edit};
use sycamore::prelude::*;

use super::timeline::share_along;
use crate::reactive::live;
use crate::state::App;
use crate::widgets::dropdown;

/// Changes within this share of the timeline have one mark.
const NEAR: f64 = 0.12;

pub fn marks(app: App) -> View {
    let changes = app.watch(|doc| doc.run.changes_in_effect());
    let marks = live(move || {
        let mut groups: Vec<(f64, Vec<Change>)> = Vec::new();
        for change in changes.get_clone().iter() {
            let at = share_along(app, change.at);
            match groups.last_mut() {
                Some((first, group)) if at - *first < NEAR => group.push(*change),
                _ => groups.push((at, vec![*change])),
            }
        }
        groups.into_iter().map(|(at, group)| mark(app, at, group)).collect::<Vec<View>>()
    });
    view! { div(class="marks") { (marks) } }
}

/// A lone change is removed by its mark. Several are listed first.
fn mark(app: App, at: f64, group: Vec<Change>) -> View {
    let mark = if let [change] = &group[..] {
        remover(app, change, "mark")
    } else {
        let name = format!("{} changes from epoch {}", group.len(), group[0].at.epoch);
        dropdown("mark", name, group.len().to_string().into(), create_signal(false), move || {
            group.iter().map(|change| remover(app, change, "menu-item")).collect::<Vec<View>>().into()
        })
    };
    view! { div(style=format!("--at: {at}")) { (mark) } }
}

fn remover(app: App, change: &Change, class: &'static str) -> View {
    let (name, change) = (describe(change, &app.current()), *change);
    let title = name.clone();
    let remove = move |_| app.change(|doc| doc.run.changes.retain(|other| *other != change));
    view! { button(class=class, title=title, on:click=remove) { span { (name) } } }
}

fn describe(change: &Change, doc: &Document) -> String {
    let what = match &change.edit {
        Edit::Weight { index, value } => {
            let name = doc.symbols().plain(&Numbering::new(&doc.run.architecture()).label(*index));
            format!("{name} = {}", format::short(*value))
        }
        &edit => Document::default().enact(edit).map_or_default(|(setting, text)| setting.phrase(&text)),
    };
    format!("Remove the change at epoch {}: {what}", change.at.epoch)
}
