//! Every activation's formula and derivative, in one table.

use downhill_core::{Activation, Family};
use sycamore::prelude::*;

use crate::widgets::maths::{formula, prose};

fn row(activation: &Activation) -> View {
    let (name, about) = (activation.label(), activation.about());
    let (value, derivative) = (formula(about.value), formula(about.slope));
    view! { tr { th(scope="row") { (name) } td { (value) } td { (derivative) } } }
}

#[inline(never)]
pub fn formula_table() -> View {
    let family = |(family, ..): (Family, &str, &str)| {
        let is_listed = |activation: &&Activation| {
            activation.about().family == family && **activation != Activation::Custom
        };
        let rows: Vec<View> = Activation::ALL.iter().filter(is_listed).map(row).collect();
        view! { tbody { (rows) } }
    };
    let (families, value, derivative) =
        (Vec::from(Family::ALL.map(family)), prose("Value $f(x)$"), prose("Derivative $f'(x)$"));
    view! {
        div(class="formula-table", tabindex="0", role="group", aria-label="Every activation") {
            table { thead { tr { th { "Activation" } th { (value) } th { (derivative) } } } (families) }
        }
    }
}
