//! Choosing a data set from its picture.

use downhill_lab::pictures::Points;
use downhill_lab::settings::{Choice, DataSet};
use downhill_plots::charts::result::thumbnail;
use sycamore::prelude::*;

use crate::state::App;
use crate::widgets::{Chart, Icon, icon};

const FIRST_ROW: [DataSet; 4] = [DataSet::Blobs, DataSet::Ring, DataSet::Xor, DataSet::Spiral];

#[inline(never)]
pub fn picker(app: App) -> View {
    let (chosen, shows_all) = (app.watch(|settings| settings.data), create_signal(false));
    let has_own = app.watch(|settings| !settings.rows.is_empty());
    let listed = create_selector(move || match (shows_all.get(), chosen.get()) {
        (true, _) => DataSet::all().filter(|&data| data != DataSet::Own || has_own.get()).collect(),
        (false, chosen) if FIRST_ROW.contains(&chosen) => FIRST_ROW.to_vec(),
        (false, chosen) => [&FIRST_ROW[..3], &[chosen]].concat(),
    });
    view! {
        div(class="data-sets", role="group", aria-label="Data set") {
            Keyed(list=listed, key=|data| data.name(), view=move |data| tile(app, data, chosen))
        }
        button(class="more", aria-expanded=shows_all.get().to_string(), on:click=move |_| shows_all.set(!shows_all.get())) {
            (icon(if shows_all.get() { Icon::Minus } else { Icon::Plus })) "More data sets"
        }
        p(class="hint", hidden=chosen.get().credit().is_none()) { (chosen.get().credit().unwrap_or_default()) }
    }
}

fn tile(app: App, data: DataSet, chosen: ReadSignal<DataSet>) -> View {
    let points = Points::preview(data);
    let (picture, label) = (
        Chart::new(app).view(*create_signal(String::new()), move |sketch| thumbnail(sketch, &points)),
        data.label(),
    );
    view! {
        button(class="data-set", aria-pressed=(chosen.get() == data).to_string(), on:click=move |_| app.edit("data", data.name())) {
            span(class="thumbnail") { (picture) }
            span { (label) }
        }
    }
}
