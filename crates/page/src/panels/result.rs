//! What the model has learned, and how well.

use downhill_common::format;
use downhill_views::prediction::chart::Legend;
use downhill_views::prediction::{Prediction, TablePrediction};
use downhill_views::{Panel, Snapshot, batch, prediction};
use downhill_worker::Picture;
use sycamore::prelude::*;

use super::Parts;
use crate::reactive::{derived, live};
use crate::state::App;
use crate::widgets::{Chart, Layer, headline, marker, maths, only_if};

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
    let baseline =
        app.describe(|shown| Some(shown.snapshot.summary.scores).map(|scores| scores.text(scores.baseline)));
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
        let (figure, words) = verdict(&shown.snapshot);
        Some(format!("The model's answers: {figure}{words}."))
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
    let figure = only_if(
        move || !has_equation.get(),
        headline(
            figure,
            view! {
                (words)
                span(class="baseline", title="The score of always giving the training set's commonest class or mean") { " · guessing " (baseline) }
            },
        ),
    );
    Parts {
        head: view! {
            span(class="figure equation", hidden=!has_equation.get()) { (equation) }
            (figure)
        },
        body: view! { (slice) (chart) (key) p(class="remark") { span(class="baseline") { "Guessing scores " (baseline) ". " } (errors) " " (remark) } },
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
