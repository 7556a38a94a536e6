//! Formulas as MathML. [`downhill_common::maths`] says how they are written, and escapes all text.

use downhill_common::maths;
use sycamore::prelude::*;

/// Words with `$formulas$` and `*strong words*` among them.
pub fn prose(text: &str) -> View {
    markup(maths::prose(text))
}

/// A formula in display style.
pub fn formula(text: &str) -> View {
    markup(maths::mathml(text, true))
}

#[inline(never)]
fn markup(html: String) -> View {
    view! { span(class="typeset", dangerously_set_inner_html=html) }
}
