//! The Activations page.

use sycamore::prelude::*;

use crate::state::App;

#[inline(never)]
pub fn page(_app: App) -> View {
    view! { main(class="activations") { h2 { "Activation functions" } } }
}
