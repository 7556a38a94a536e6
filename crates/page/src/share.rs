//! The Share button.

use sycamore::prelude::*;
use wasm_bindgen::prelude::*;

use crate::address;
use crate::browser::{field_of, when_settled};
use crate::state::App;
use crate::widgets::{Icon, icon, popup};

#[wasm_bindgen]
extern "C" {
    /// Throws where there is no clipboard, as on a page served without TLS.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_to_clipboard(text: &str) -> Result<js_sys::Promise, JsValue>;
}

#[inline(never)]
pub fn share(app: App) -> View {
    let (is_open, link, is_copied) =
        (create_signal(false), create_signal(Ok(String::new())), create_signal(false));
    let open = move |_| {
        let address = address::fragment(app).map(|fragment| address::base() + &fragment);
        is_copied.set(false);
        if let Some(copying) = address.as_ref().ok().and_then(|address| write_to_clipboard(address).ok()) {
            when_settled(copying, move |outcome| is_copied.set(outcome.is_ok()));
        }
        link.set(address);
        is_open.set(true);
    };
    let button = view! {
        button(class="button", aria-label="Share", aria-expanded=is_open.get().to_string(), on:click=open) {
            (icon(Icon::Share)) span(class="wide-only") { "Share" }
        }
    };
    popup(is_open, button, move || match link.get_clone() {
        Ok(address) => view! {
            p(class="popup-title", role="status") { (if is_copied.get() { "Link copied" } else { "Select this link and copy it" }) }
            input(r#type="text", class="link", readonly=true, aria-label="Link to this run", value=address,
                on:focus=|event: web_sys::FocusEvent| field_of(&event).select())
            p(class="hint") { "It opens this exact run, paused at this place." }
        },
        Err(refusal) => view! { p(role="alert") { (refusal) } },
    })
}
