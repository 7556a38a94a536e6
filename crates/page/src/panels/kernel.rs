//! A kernel that slides over an example: by its slider, under the pointer, or by itself.

use downhill_core::Numbering;
use downhill_document::{Document, SliderScale};
use downhill_views::{Panel, kernel};
use sycamore::prelude::*;

use super::Parts;
use crate::browser::after;
use crate::reactive::{effect, fixed, live, selector};
use crate::state::App;
use crate::widgets::{Chart, button, maths, slider, stepper, toggle};

/// Milliseconds at each position.
const DWELL: i32 = 400;

fn positions(doc: &Document) -> u32 {
    let architecture = doc.run.architecture();
    architecture.convolution.map_or(1, |convolution| convolution.map_shape(architecture.inputs).len() as u32)
}

fn slide_while(app: App, is_on: Signal<bool>) {
    let position = app.watch(|doc| doc.view.options.kernel.position);
    effect(on((is_on, position), move || {
        // It is disposed of when this effect runs again.
        let wait = create_signal(());
        if is_on.get() {
            after(DWELL, move || {
                if wait.is_alive() {
                    app.adjust(|doc| {
                        doc.view.options.kernel.position =
                            doc.view.options.kernel.position % positions(doc) + 1
                    });
                }
            });
        }
    }));
}

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let (chart, is_sliding) = (Chart::new(app), create_signal(false));
    let place = move |position: u32| app.adjust(|doc| doc.view.options.kernel.position = position);
    slide_while(app, is_sliding);
    effect(on(chart.pointer, move || {
        let shown = app.shown.get_clone();
        let data =
            shown.as_ref().and_then(|shown| shown.snapshot.views.kernel.as_ref()).zip(chart.pointer.get());
        if let Some(position) =
            data.and_then(|(data, at)| kernel::chart::position_at(chart.area.get(), data, at))
        {
            is_sliding.set(false);
            place(position as u32 + 1);
        }
    }));

    let summary = app.describe(|shown| {
        let (column, row) = shown.snapshot.views.kernel.as_ref()?.corner;
        Some(format!(
            "The kernel at row {} and column {} of its input, and its feature map.",
            row + 1,
            column + 1
        ))
    });
    let working = app.describe(|shown| Some(shown.snapshot.views.kernel.as_ref()?.working.clone()));
    let working = live(move || maths::prose(&working.get_clone()));
    let scale = app.watch(|doc| SliderScale::counting(positions(doc)));
    let position = app.watch(|doc| doc.view.options.kernel.position.to_string());
    let position = slider(fixed("Kernel position".into()), scale, position, move |text| {
        place(text.parse().unwrap_or(1))
    });
    let slide = toggle("chip", "Slide", move || is_sliding.get(), move || is_sliding.set(!is_sliding.get()));
    let next = button("chip", "Next example", move || app.adjust(|doc| doc.view.options.kernel.image += 1));

    let filter = app.observe(|shown| Some(shown.snapshot.views.kernel.as_ref()?.filter));
    let (number, count) =
        (selector(move || filter.get().map_or(1, |(at, _)| at as u32 + 1)), app.watch(|doc| doc.run.filters));
    let choose = move |text: &str| {
        app.with_count("filter", text, (1, count.get() as usize), |number| {
            app.adjust(|doc| {
                doc.view.selected.unit =
                    Numbering::new(&doc.run.architecture()).number(0, number as usize - 1) as u32
            })
        })
    };
    let chooser = live(move || {
        let count = count.get();
        untrack(|| stepper("Selected filter".into(), (1, count), number, View::default(), choose))
    });
    let chart = chart.of_view(summary, Panel::Kernel);
    Parts {
        head: view! { span(class="choosers") { "Filter" (chooser) } },
        body: view! { (chart) div(class="footing kernel-controls") { (slide) (position) (next) } p(class="kernel-working", tabindex="0", role="group", aria-label="Working") { (working) } },
    }
}
