//! Sycamore's computations, behind a box. Its own are compiled afresh for every closure, which a visitor
//! would have to download.
//!
//! Sycamore orders an update by the dependencies that existed before it. A computation that first reads a selector
//! during an update can therefore get the old value. It is then marked dirty, but not run. So every update that
//! changes a selector is followed by a second one, which reaches all readers of selectors and runs the dirty ones.

use std::cell::Cell;

use sycamore::prelude::*;

#[derive(Clone, Copy)]
struct Flush {
    trigger: Signal<()>,
    /// Every selector reads this. It follows `trigger` and never changes, so it makes nothing dirty.
    reach: ReadSignal<()>,
    schedule: fn(fn()),
}

thread_local! {
    static FLUSH: Cell<Option<Flush>> = const { Cell::new(None) };
    static IS_SCHEDULED: Cell<bool> = const { Cell::new(false) };
}

/// Call in the root scope, before any selector is made. `schedule` must run a function after the present update.
#[expect(clippy::disallowed_methods, reason = "this is the selector that the others rely on")]
pub fn start(schedule: fn(fn())) {
    let trigger = create_signal(());
    FLUSH.set(Some(Flush { trigger, reach: create_selector(move || trigger.track()), schedule }));
}

#[inline(never)]
fn join_flushes() {
    flush().reach.track();
}

fn flush() -> Flush {
    FLUSH.get().expect("`start` has been called")
}

#[inline(never)]
fn schedule_flush() {
    if !IS_SCHEDULED.replace(true) {
        (flush().schedule)(|| {
            IS_SCHEDULED.set(false);
            flush().trigger.set(());
        });
    }
}

/// A value that follows the signals it reads, and wakes its own readers only when it changes.
pub fn selector<T: PartialEq + 'static>(read: impl FnMut() -> T + 'static) -> ReadSignal<T> {
    #[inline(never)]
    #[expect(clippy::disallowed_methods, reason = "this is the safe wrapper")]
    fn boxed<T: PartialEq + 'static>(mut read: Box<dyn FnMut() -> T>) -> ReadSignal<T> {
        let tracked = move || {
            join_flushes();
            read()
        };
        create_selector_with(tracked, |new, old| {
            let is_same = new == old;
            if !is_same {
                schedule_flush();
            }
            is_same
        })
    }
    boxed(Box::new(read))
}

/// A selector of one signal.
pub fn derived<S: 'static, T: PartialEq + 'static>(
    source: ReadSignal<S>,
    read: impl Fn(&S) -> T + 'static,
) -> ReadSignal<T> {
    selector(move || source.with(&read))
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

#[cfg(test)]
mod tests {
    use super::*;

    thread_local! {
        static SCHEDULED: Cell<Option<fn()>> = const { Cell::new(None) };
    }

    type Select = fn(Box<dyn FnMut() -> i32>) -> ReadSignal<i32>;

    /// What two effects end up with. Each first reads ten times the source, through two selectors, while the source
    /// is going from 0 to 1. One is made before the selectors and one after, so one of them runs too early.
    fn seen_by_late_readers(select: Select) -> [i32; 2] {
        let mut ends = [0; 2];
        let root = create_root(|| {
            start(|run| SCHEDULED.set(Some(run)));
            let (source, tenfold) = (create_signal(0), create_signal(fixed(0)));
            let reader = move || {
                let seen = create_signal(0);
                effect(move || seen.set(if source.get() > 0 { tenfold.get_untracked().get() } else { 0 }));
                seen
            };
            let before = reader();
            let copy = select(Box::new(move || source.get()));
            tenfold.set(select(Box::new(move || 10 * copy.get())));
            let after = reader();
            source.set(1);
            while let Some(run) = SCHEDULED.take() {
                run();
            }
            ends = [before.get(), after.get()];
        });
        root.dispose();
        ends
    }

    #[test]
    #[expect(clippy::disallowed_methods, reason = "it shows the fault")]
    fn sycamores_own_selector_leaves_a_late_reader_stale() {
        assert!(seen_by_late_readers(create_selector).contains(&0));
    }

    #[test]
    fn ours_does_not() {
        assert_eq!(seen_by_late_readers(selector), [10, 10]);
    }
}
