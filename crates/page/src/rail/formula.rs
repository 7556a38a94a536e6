//! A box for a formula. What is refused stays in it to be mended, with the cause beneath.

use downhill_lab::settings::{Problem, Setting, Settings};
use sycamore::prelude::*;

use crate::state::App;
use crate::widgets::typed;

#[inline(never)]
pub fn formula_field(app: App, key: &'static str) -> View {
    let setting = Setting::named(key).expect("controls are made for declared settings");
    let (text, draft, problem) = (
        app.watch(|settings| setting.text(settings)),
        create_signal(String::new()),
        create_signal(String::new()),
    );
    create_effect(move || {
        draft.set(text.get_clone());
        problem.set(String::new());
    });
    let field = typed(setting.spec.label, "text", *draft, move |typed| {
        draft.set(typed.into());
        match setting.read(&mut Settings::default(), typed) {
            Err(Problem::Refused(cause)) => problem.set(format!("Not used: {cause}.")),
            _ => {
                problem.set(String::new());
                app.edit(key, typed);
            }
        }
    });
    let label = setting.spec.label;
    view! {
        div(class="formula-field", data-refused=problem.with(|problem| !problem.is_empty()).to_string()) {
            label(class="row") { span(class="label") { (label) } (field) }
            p(class="hint", role="alert") { (problem.get_clone()) }
        }
    }
}
