//! The Activations page: a gallery, and beside it the chosen one with those that are pinned.

mod detail;
mod formulas;
mod gallery;
mod plot;

pub use formulas::formula_table;
pub use plot::{plot, probe_field};
use sycamore::prelude::*;

use crate::state::App;

#[inline(never)]
pub fn page(app: App, add_to_lecture: View) -> View {
    let (gallery, detail) = (gallery::gallery(app), detail::detail(app, add_to_lecture));
    view! { main(class="activations") { (gallery) (detail) } }
}
