//! A form for a new case, with the model's prediction for it.

use downhill_common::{format, limits, number_text};
use downhill_document::{Range, read_typed};
use downhill_views::case::Case;
use sycamore::prelude::*;

use super::Parts;
use crate::reactive::{fixed, live, selector};
use crate::state::App;
use crate::widgets::{menu, readout, typed};

/// As last typed, which the picture may not show yet.
fn values(app: App, case: &Case) -> Vec<f64> {
    let typed = app.setup.with(|doc| doc.view.options.case.values.clone());
    if typed.len() == case.inputs.len() {
        typed
    } else {
        case.inputs.iter().map(|input| input.value).collect()
    }
}

fn field(app: App, case: ReadSignal<Option<Case>>, at: usize, name: String, categories: Vec<String>) -> View {
    let value = selector(move || {
        case.with(|case| values(app, case.as_ref()?).get(at).copied().map(number_text)).unwrap_or_default()
    });
    let label = name.clone();
    let report = move |text: &str| {
        let Some(mut values) = case.with(|case| Some(values(app, case.as_ref()?))) else { return };
        app.attempt(|doc| {
            let notices;
            (values[at], notices) =
                read_typed(&label, text, Range::between(-limits::MAGNITUDE, limits::MAGNITUDE))?;
            doc.view.options.case.values = values;
            Ok(notices)
        });
    };
    let options: Vec<(String, String)> = (0..).map(|place: u32| place.to_string()).zip(categories).collect();
    let input = if options.is_empty() {
        typed(name.clone(), "text", value, report)
    } else {
        menu(name.clone(), "boxed", fixed(options), value, report)
    };
    let title = name.clone();
    view! { label { span(title=title) { (name) } (input) } }
}

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let case = app.observe(|shown| shown.snapshot.views.case.clone());
    // The form is built again only when its columns change, so that typing keeps its place.
    let columns = selector(move || {
        let inputs = case.get_clone().into_iter().flat_map(|case| case.inputs);
        inputs.map(|input| (input.name, input.categories)).collect::<Vec<_>>()
    });
    let fields = live(move || {
        let columns = columns.get_clone().into_iter().enumerate();
        untrack(|| {
            columns
                .map(|(at, (name, categories))| field(app, case, at, name, categories))
                .collect::<Vec<View>>()
        })
    });
    let text = move |read: fn(Case) -> String| selector(move || case.get_clone().map_or_default(read));
    let (target, prediction) = (
        text(|case| format!("Predicted {}", case.target)),
        readout("Prediction", text(|case| case.prediction)),
    );
    let probabilities = text(|case| {
        let each = case
            .probabilities
            .iter()
            .map(|(class, share)| format!("P({class}) = {}", format::fixed(*share, 3)));
        each.collect::<Vec<_>>().join(" · ")
    });
    let caution = text(|case| match &case.beyond[..] {
        [] => String::new(),
        names => format!(
            "No training row has such a value of {}, so this is an extrapolation.",
            format::list(names)
        ),
    });
    Parts {
        head: View::default(),
        body: view! {
            div(class="case-answer") { span(class="hint") { (target) } (prediction) span(class="hint") { (probabilities) } }
            p(class="remark") { (caution) }
            div(class="case-fields") { (fields) }
        },
    }
}
