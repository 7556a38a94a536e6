//! What the model has learned, and how well.

use downhill_lab::format;
use downhill_lab::pictures::{ResultPicture, Snapshot, TablePicture};
use downhill_plots::charts::result;
use sycamore::prelude::*;

use super::Parts;
use crate::state::App;
use crate::widgets::{Chart, Layer, maths};

/// The headline figure, and the words after it.
fn verdict(snapshot: &Snapshot) -> (String, String) {
    let now = snapshot.standing.now;
    let (score, set) = now.test.map_or((now.train, "training"), |test| (test, "test"));
    match score.right {
        Some(right) => (format::percent(right), format!(" of {set} points right")),
        None => (format::reading(score.loss), format!(" {set} loss")),
    }
}

fn table(snapshot: &Snapshot) -> Option<&TablePicture> {
    if let ResultPicture::Table(table) = snapshot.result.as_ref()? { Some(table) } else { None }
}

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let (figure, words) = (
        app.describe(|shown| Some(verdict(&shown.snapshot).0)),
        app.describe(|shown| Some(verdict(&shown.snapshot).1)),
    );
    let points = app.observe(|shown| {
        result::points_of(shown.snapshot.result.as_ref()?).map(|(points, is_map)| (points.clone(), is_map))
    });
    let model: Layer = Box::new(move |sketch| {
        if let Some(picture) = app.shown.get_clone().as_ref().and_then(|shown| shown.snapshot.result.as_ref())
        {
            result::model(sketch, picture);
        }
    });
    let examples: Layer = Box::new(move |sketch| {
        if let Some((points, is_map)) = points.get_clone() {
            result::examples(sketch, &points, is_map);
        }
    });
    let batch: Layer = Box::new(move |sketch| {
        if let Some(shown) = app.shown.get_clone()
            && shown.snapshot.step.is_none()
            && let Some(ResultPicture::Fit(fit)) = &shown.snapshot.result
        {
            result::batch(sketch, fit, &shown.snapshot.insights.batch);
        }
    });
    let summary =
        create_selector(move || format!("The model's answers: {}{}.", figure.get_clone(), words.get_clone()));
    let chart =
        Chart::new(app).layered(summary, vec![model, examples, batch, super::steps::batch_layer(app)]);
    let chart = super::drawing::around(app, chart);

    let legend = app.observe(|shown| {
        let table = table(&shown.snapshot);
        let (points, _) =
            result::points_of(table.map(|table| &table.slice).or(shown.snapshot.result.as_ref())?)?;
        let names = table.map(|table| table.target.categories.clone()).unwrap_or_default();
        Some((points.classes, names, !points.held_out.is_empty()))
    });
    let key = move || {
        legend
            .get_clone()
            .map_or_else(View::default, |(classes, names, has_test)| key(classes, &names, has_test))
    };
    let remark = app.describe(|shown| {
        let remarks =
            [table(&shown.snapshot).map(|table| table.remark.as_str()), shown.snapshot.remark.as_deref()];
        Some(remarks.into_iter().flatten().collect::<Vec<_>>().join(" "))
    });
    let slice = crate::tables::slice_menus(app);
    let equation = app.describe(|shown| match shown.snapshot.result.as_ref()? {
        ResultPicture::Fit(fit) => fit.equation.clone(),
        _ => None,
    });
    let has_equation = equation.map(|equation| !equation.is_empty());
    let equation = move || maths::prose(&equation.get_clone());
    Parts {
        head: view! { span(class="figure equation", hidden=!has_equation.get()) { (equation) } span(class="figure", hidden=has_equation.get()) { strong { (figure.get_clone()) } span { (words.get_clone()) } } },
        body: view! { (slice) (chart) (key) p(class="remark") { (remark.get_clone()) } },
    }
}

fn key(classes: usize, names: &[String], has_test: bool) -> View {
    let entry = |class: usize| {
        let (style, name) = (
            format!("marker marker-{class}"),
            names
                .get(class)
                .cloned()
                .unwrap_or_else(|| if classes > 3 { class.to_string() } else { format!("Class {class}") }),
        );
        view! { span(class=style) { (name) } }
    };
    let entries: Vec<View> =
        if classes == 2 { vec![entry(1), entry(0)] } else { (0..classes.min(6)).map(entry).collect() };
    view! {
        div(class="legend wide-only") {
            span(class="key") { (entries) }
            span(class="key", hidden=!has_test) { span(class="marker") { "train" } span(class="marker hollow") { "test" } }
        }
    }
}
