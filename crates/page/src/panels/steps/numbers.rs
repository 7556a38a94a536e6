//! The selected unit's and weight's formulas, with the numbers in.

use downhill_views::steps::Equation;
use sycamore::prelude::*;

use super::{absence, follow, typeset};
use crate::panels::Parts;
use crate::reactive::live;
use crate::state::App;
use crate::widgets::maths::{formula, prose};
use crate::widgets::subtitle;

fn equation(Equation { left, right }: &Equation) -> View {
    let class = if left.is_empty() && !right.starts_with("${}") { "aside" } else { "worked" };
    let (left, right) = (formula(left), prose(right));
    view! { p(class=class) { (left) (right) } }
}

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let (caption, absence) = (typeset(follow(app, |data| data.caption.clone())), absence(app));
    let working = follow(app, |data| data.working.clone());
    let group = |equations: &Vec<Equation>| {
        let equations: Vec<View> = equations.iter().map(equation).collect();
        view! { div { (equations) } }
    };
    let groups = live(move || working.get_clone().iter().map(group).collect::<Vec<View>>());
    Parts {
        head: subtitle(caption),
        body: view! {
            (absence)
            div(class="working", tabindex="0", role="group", aria-label="Working") {
                (groups)
            }
        },
    }
}
