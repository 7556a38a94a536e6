//! What the model has learned, and how well.

use downhill_common::format;
use downhill_document::Setting;
use downhill_views::prediction::{Prediction, TablePrediction};
use downhill_views::{Panel, Snapshot, batch, prediction};
use downhill_worker::Picture;
use sycamore::prelude::*;

use super::{Parts, sending};
use crate::reactive::{derived, live};
use crate::state::App;
use crate::widgets::{Chart, Layer, headline, marker, maths, only_if, toggle};

/// The headline figure, and the words after it.
fn verdict(snapshot: &Snapshot) -> (String, String) {
    let scores = snapshot.summary.scores;
    (
        scores.text(scores.judged()),
        format!(" {} {}", if scores.test.is_some() { "test" } else { "training" }, scores.name()),
    )
}

/// For a number, its error in the data's units, and its loss if no other panel gives that.
fn errors(shown: &Picture) -> String {
    let (summary, scores) = (&shown.snapshot.summary, shown.snapshot.summary.scores);
    let error = scores
        .error
        .map(|error| format!(" Typical error (RMSE) {}.", format::quantity(format::significant(error, 3))));
    let now = summary.standing.now;
    let (set, loss) = now.test.map_or(("Training", now.train.loss), |test| ("Test", test.loss));
    let is_loss_unseen = !scores.has_classes && !shown.doc.view.panels.contains(&Panel::Loss);
    let loss = is_loss_unseen.then(|| format!(" {set} loss {}.", format::reading(loss)));
    error.unwrap_or_default() + &loss.unwrap_or_default()
}

fn table(snapshot: &Snapshot) -> Option<&TablePrediction> {
    if let Prediction::Table(table) = snapshot.views.result.as_ref()? { Some(table) } else { None }
}

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let figure = app.describe(|shown| Some(verdict(&shown.snapshot).0));
    let (words, errors) =
        (app.describe(|shown| Some(verdict(&shown.snapshot).1)), app.describe(|shown| Some(errors(shown))));
    let baseline = app.describe(|shown| {
        let scores = shown.snapshot.summary.scores;
        Some(format!("{}{}", if scores.has_classes { "" } else { "R² " }, scores.text(scores.baseline)))
    });
    let points = app.observe(|shown| {
        prediction::chart::points_of(shown.snapshot.views.result.as_ref()?)
            .map(|(points, is_map)| (points.clone(), is_map))
    });
    let (chart, frame) = (Chart::new(app), create_signal(None));
    // A table's frame depends on the widths of its labels, so it is known only once it has been drawn.
    let model = app.layer(move |sketch, shown| {
        let drawn =
            shown.snapshot.views.result.as_ref().and_then(|data| prediction::chart::model(sketch, data));
        if frame.get_untracked() != drawn {
            frame.set(drawn);
        }
    });
    let examples: Layer = Box::new(move |sketch| {
        if let Some((points, is_map)) = points.get_clone() {
            prediction::chart::examples(sketch, &points, is_map);
        }
    });
    let marks: Layer = Box::new(move |sketch| {
        let (shown, frame, pointer) = (app.shown.get_clone(), frame.get(), chart.pointer.get());
        let Some((views, frame)) = shown.as_ref().map(|shown| &shown.snapshot.views).zip(frame) else {
            return;
        };
        let Some(result) = &views.result else { return };
        prediction::chart::over_examples(sketch, result, &frame);
        if let Some(batch) = views.batch() {
            batch::draw(sketch, batch, result);
        }
        prediction::pointing::draw(sketch, result, &frame, pointer);
    });
    let summary = app.describe(|shown| {
        let (figure, words) = verdict(&shown.snapshot);
        Some(format!("The model's predictions: {figure}{words}."))
    });
    let chart = sending::around(app, chart, *frame, chart.layered(summary, vec![model, examples, marks]));
    let chart = super::drawing::around(app, chart);

    let legend = app.observe(|shown| shown.snapshot.views.result.as_ref().map(prediction::chart::legend));
    let classes = live(move || legend.get_clone().map(|legend| class_key(legend.classes)));
    let switches = switches(app);
    let boundary = app.describe(|shown| match shown.snapshot.views.result.as_ref()? {
        Prediction::Map(map) => Some(format!("Boundary: ${}$", map.line.as_ref()?.equation)),
        _ => None,
    });
    let has_boundary = derived(boundary, |boundary| !boundary.is_empty());
    let boundary = live(move || maths::prose(&boundary.get_clone()));
    let remark = app.describe(|shown| {
        let remarks = [
            table(&shown.snapshot).map(|table| table.remark.as_str()),
            shown.snapshot.summary.remark.as_deref(),
        ];
        Some(remarks.into_iter().flatten().collect::<Vec<_>>().join(" "))
    });
    let slice = crate::tables::slice_menus(app);
    let equation = app.describe(|shown| match shown.snapshot.views.result.as_ref()? {
        Prediction::Fit(fit) => fit.equation.clone(),
        _ => None,
    });
    let has_equation = derived(equation, |equation| !equation.is_empty());
    let equation = live(move || maths::prose(&equation.get_clone()));
    let figure = only_if(move || !has_equation.get(), headline(figure, words.into()));
    Parts {
        head: view! {
            span(class="figure equation", hidden=!has_equation.get()) { (equation) }
            (figure)
        },
        body: view! { (slice) (chart) p(class="boundary", hidden=!has_boundary.get()) { (boundary) } div(class="legend") { (classes) (switches) p(class="remark") { "Guessing scores " (baseline) ". " (errors) " " (remark) } } },
    }
}

fn class_key(classes: Vec<(usize, String)>) -> View {
    let entry = |(class, name): (usize, String)| marker(class, view! { span { (name) } });
    // A long key scrolls.
    let tab_index = (classes.len() > 8).then_some("0");
    let entries: Vec<View> = classes.into_iter().map(entry).collect();
    view! { span(class="key wide-only", role="group", aria-label="Classes", tabindex=tab_index) { (entries) } }
}

/// The key to held-out examples is also their switch.
fn switches(app: App) -> View {
    let switch = |setting: Setting, face: View, is_of_use: ReadSignal<Option<bool>>| {
        let is_on = app.watch(move |doc| setting.text(doc) == "true");
        let switch =
            toggle("chip", face, move || is_on.get(), move || app.edit(setting, &(!is_on.get()).to_string()));
        only_if(move || is_of_use.get() == Some(true) && !app.setup.with(|doc| doc.hides(setting)), switch)
    };
    let held_out = app.watch(|doc| if doc.run.split().validation > 0 { "Held-out" } else { "Test" });
    let has_held_out = app.observe(|shown| {
        let (split, is_gallery) =
            (shown.doc.run.split(), matches!(shown.snapshot.views.result.as_ref()?, Prediction::Gallery(_)));
        Some(split.test + split.validation > 0 && !is_gallery)
    });
    let has_regions = app.observe(|shown| {
        Some(shown.snapshot.views.result.as_ref()?.is_shaded() || shown.doc.view.options.result.hard)
    });
    let held_out = switch(
        Setting::Heldout,
        view! { span(class="marker hollow") { (held_out.get()) span(class="rest") { "\u{a0}points" } } },
        has_held_out,
    );
    let (hard, clear) = (
        switch(Setting::Hard, view! { "Hard" span(class="rest") { " decisions" } }, has_regions),
        sending::clear_button(app),
    );
    view! { span(class="switches") { (clear) (held_out) (hard) } }
}
