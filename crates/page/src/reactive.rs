//! Sycamore's computations, behind a box. Its own are compiled afresh for every closure, which a visitor
//! would have to download.
//!
//! An update visits only what already depended on its source. A computation that first reads a selector *of a
//! selector* during an update can get the old value and never hear of the new one. So read such a signal on every
//! run, or derive it directly from the source.

use sycamore::prelude::*;

/// A value that follows the signals it reads, and wakes its own readers only when it changes.
pub fn selector<T: PartialEq + 'static>(read: impl FnMut() -> T + 'static) -> ReadSignal<T> {
    #[inline(never)]
    fn boxed<T: PartialEq + 'static>(read: Box<dyn FnMut() -> T>) -> ReadSignal<T> {
        create_selector(read)
    }
    boxed(Box::new(read))
}

/// Runs now, and again whenever a signal that it read changes.
pub fn effect(run: impl FnMut() + 'static) {
    #[inline(never)]
    fn boxed(run: Box<dyn FnMut()>) {
        create_effect(run);
    }
    boxed(Box::new(run));
}

/// A view that is built again whenever a signal that it read changes.
pub fn live<V: Into<View>>(mut build: impl FnMut() -> V + 'static) -> View {
    #[inline(never)]
    fn boxed(build: Box<dyn FnMut() -> View>) -> View {
        View::from_dynamic(build)
    }
    boxed(Box::new(move || build().into()))
}

/// A view that exists only while a condition holds, and is not built again meanwhile.
pub fn when(holds: ReadSignal<bool>, build: impl Fn() -> View + 'static) -> View {
    live(move || if holds.get() { untrack(&build) } else { View::default() })
}

/// A signal that never changes.
pub fn fixed<T: 'static>(value: T) -> ReadSignal<T> {
    *create_signal(value)
}
