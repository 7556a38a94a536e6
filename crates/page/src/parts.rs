//! Loads the parts of the page that its first download lacks. See [`Deferred`].

use std::cell::RefCell;

use downhill_common::Deferred;
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;

use crate::browser::when_settled;
use crate::reactive::{effect, live};
use crate::state::App;

#[wasm_bindgen]
extern "C" {
    /// Adds a part's code and styles to this window. See `www/start.js`.
    #[wasm_bindgen(js_namespace = downhill, js_name = loadPart)]
    fn load_part(name: &str) -> js_sys::Promise;
}

thread_local! {
    static LOADED: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

type Then = Box<dyn FnOnce(Result<(), String>)>;

/// Does not wait for a part that is here already.
pub fn load(part: &'static str, then: Then) {
    if LOADED.with_borrow(|loaded| loaded.contains(&part)) {
        return then(Ok(()));
    }
    when_settled(load_part(part), move |outcome| {
        LOADED.with_borrow_mut(|loaded| loaded.extend(outcome.is_ok().then_some(part)));
        then(outcome.map(drop));
    });
}

/// The page is not settled meanwhile.
fn await_part(app: App, part: &'static str, then: Then) {
    let counts = [app.awaited, app.awaited_parts];
    counts.iter().for_each(|count| count.update(|count| *count += 1));
    load(
        part,
        Box::new(move |outcome| {
            then(outcome);
            counts.iter().for_each(|count| count.update(|count| *count -= 1));
        }),
    );
}

/// Does something with deferred code, or says why it cannot.
pub fn with<T: Copy>(app: App, code: Deferred<T>, then: impl FnOnce(T) + 'static) {
    await_part(
        app,
        code.part(),
        Box::new(move |outcome| match (outcome, code.get()) {
            (Ok(()), Ok(code)) => then(code),
            (outcome, _) => app.notify(outcome.err().into_iter().collect()),
        }),
    );
}

#[inline(never)]
fn once_loaded(app: App, part: &'static str, build: Box<dyn Fn() -> View>) -> View {
    let outcome = create_signal(LOADED.with_borrow(|loaded| loaded.contains(&part).then_some(Ok(()))));
    effect(on(app.retries, move || {
        if outcome.with(|outcome| *outcome != Some(Ok(()))) {
            await_part(
                app,
                part,
                Box::new(move |now| {
                    if outcome.is_alive() && outcome.with_untracked(|old| old.as_ref() != Some(&now)) {
                        outcome.set(Some(now));
                    }
                }),
            );
        }
    }));
    live(move || match outcome.get_clone() {
        None => View::default(),
        Some(Ok(())) => untrack(&build),
        Some(Err(cause)) => view! {
            p(class="missing", role="alert") { (cause) button(class="button", on:click=move |_| app.retry()) { "Try again" } }
        },
    })
}

/// A view that is built with deferred code, once that is here.
pub fn view<T: Copy>(app: App, code: Deferred<T>, build: impl Fn(T) -> View + 'static) -> View {
    once_loaded(app, code.part(), Box::new(move || code.get().map_or_default(&build)))
}

/// `lazy!(app, menus, list)` is the view `list(app)`, whose code is in the part `menus`. Any further arguments go with their types,
/// and must be `Copy`.
macro_rules! lazy {
    ($app:expr, $part:ident, $build:expr $(, $argument:ident: $type:ty)*) => {{
        let app = $app;
        let code = downhill_common::deferred!($part: fn($crate::state::App $(, $type)*) -> sycamore::prelude::View = $build);
        $crate::parts::view(app, code, move |build| build(app $(, $argument)*))
    }};
}
pub(crate) use lazy;
