//! What the model has learned, and how well.

use downhill_common::format;
use downhill_views::prediction::chart::Legend;
use downhill_views::prediction::{Prediction, TablePrediction};
use downhill_views::{Snapshot, batch, prediction};
use sycamore::prelude::*;

use super::Parts;
use crate::reactive::{derived, live};
use crate::state::App;
use crate::widgets::{Chart, Layer, headline, marker, maths, only_if};

/// The headline figure, the examples that it is of, and whether it is the share of them that are right.
fn verdict(snapshot: &Snapshot) -> (String, &'static str, bool) {
    let now = snapshot.summary.standing.now;
    let (score, set) = now.test.map_or((now.train, "training"), |test| (test, "test"));
    (score.right.map_or_else(|| format::reading(score.loss), format::percent), set, score.right.is_some())
}

/// The words after that figure. A narrow panel leaves out the fillers: “98% test right”.
fn words((set, is_share): (&'static str, bool)) -> View {
    let filler = |word: &'static str| view! { span(class="filler") { (word) } };
    match is_share {
        true => vec![filler(" of"), " ".into(), set.into(), filler(" points"), " right".into()].into(),
        false => format!(" {set} loss").into(),
    }
}

fn table(snapshot: &Snapshot) -> Option<&TablePrediction> {
    if let Prediction::Table(table) = snapshot.views.result.as_ref()? { Some(table) } else { None }
}

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let figure = app.describe(|shown| Some(verdict(&shown.snapshot).0));
    let kind = app.observe(|shown| Some(verdict(&shown.snapshot)).map(|(_, set, is_share)| (set, is_share)));
    let points = app.observe(|shown| {
        prediction::chart::points_of(shown.snapshot.views.result.as_ref()?)
            .map(|(points, is_map)| (points.clone(), is_map))
    });
    let model = app.layer(|sketch, shown| {
        if let Some(data) = &shown.snapshot.views.result {
            prediction::chart::model(sketch, data);
        }
    });
    let examples: Layer = Box::new(move |sketch| {
        if let Some((points, is_map)) = points.get_clone() {
            prediction::chart::examples(sketch, &points, is_map);
        }
    });
    let batch = app.layer(|sketch, shown| {
        if let (Some(batch), Some(result)) = (shown.snapshot.views.batch(), &shown.snapshot.views.result) {
            batch::draw(sketch, batch, result);
        }
    });
    let summary = app.describe(|shown| {
        Some(match verdict(&shown.snapshot) {
            (figure, set, true) => format!("The model's answers: {figure} of {set} points right."),
            (figure, set, false) => format!("The model's answers: {figure} {set} loss."),
        })
    });
    let chart = Chart::new(app).layered(summary, vec![model, examples, batch]);
    let chart = super::drawing::around(app, chart);

    let legend = app.observe(|shown| shown.snapshot.views.result.as_ref().map(prediction::chart::legend));
    let held_out = app.watch(|doc| if doc.run.split().validation > 0 { "held out" } else { "test" });
    let key = live(move || {
        Some(key(legend.get_clone().filter(|legend| *legend != Legend::default())?, held_out.get()))
    });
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
    let figure = only_if(move || !has_equation.get(), headline(figure, live(move || kind.get().map(words))));
    Parts {
        head: view! {
            span(class="figure equation", hidden=!has_equation.get()) { (equation) }
            (figure)
        },
        body: view! { (slice) (chart) (key) p(class="remark") { (remark) } },
    }
}

fn key(Legend { classes, has_test }: Legend, held_out: &'static str) -> View {
    let entry = |(class, name): (usize, String)| marker(class, view! { span { (name) } });
    // A long key scrolls.
    let tab_index = (classes.len() > 8).then_some("0");
    let entries: Vec<View> = classes.into_iter().map(entry).collect();
    view! {
        div(class="legend wide-only") {
            span(class="key", role="group", aria-label="Classes", tabindex=tab_index) { (entries) }
            span(class="key", hidden=!has_test) {
                span(class="marker") { "train" } span(class="marker hollow") { (held_out) }
            }
        }
    }
}
