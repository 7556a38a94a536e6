//! Code that is not in the page's first download. `cargo xtask stamp` moves whatever can be reached only through a
//! [`deferred!`](crate::deferred) pointer into the part that it names. Everywhere else, the pointer is simply there.

use std::hint::black_box;

/// A function, or a reference to a table of them, that is missing until its part has been loaded.
pub struct Deferred<T: 'static> {
    part: &'static str,
    cell: &'static Option<T>,
}

/// With the name of the part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NotLoaded(pub &'static str);

impl<T> Clone for Deferred<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Deferred<T> {}

impl<T: Copy> Deferred<T> {
    #[doc(hidden)]
    pub const fn new(part: &'static str, cell: &'static Option<T>) -> Self {
        // Only a lone pointer is sure to read as `None` while its bytes are zeros.
        assert!(size_of::<T>() == size_of::<usize>() && size_of::<Option<T>>() == size_of::<usize>());
        Self { part, cell }
    }

    pub const fn part(self) -> &'static str {
        self.part
    }

    pub fn get(self) -> Result<T, NotLoaded> {
        // The compiler must not see through it, or it would call the function directly.
        (*black_box(self.cell)).ok_or(NotLoaded(self.part))
    }
}

/// `deferred!(steps: fn(App) -> View = panel)` puts `panel` in the part `steps`, with all that only it uses.
#[macro_export]
macro_rules! deferred {
    ($part:ident: $type:ty = $value:expr) => {{
        // The build knows the static by this function's name.
        const fn deferred_part() -> &'static Option<$type> {
            #[allow(non_upper_case_globals)]
            static $part: Option<$type> = Some($value);
            &$part
        }
        const { $crate::Deferred::new(stringify!($part), deferred_part()) }
    }};
}

/// `in_part!(steps, write(data))` puts the code of an expression in the part `steps`. Unlike [`deferred!`](crate::deferred), it
/// can be generic. It traps if the part is not loaded, so use it only on a value that the part itself has made.
#[macro_export]
macro_rules! in_part {
    ($part:ident, $expression:expr) => {{
        // The build knows the function by this module's name.
        mod deferred_part {
            #[inline(never)]
            pub fn $part<R>(evaluate: impl FnOnce() -> R) -> R {
                // This keeps the compiler from merging it with a function that does the same elsewhere.
                std::hint::black_box(stringify!($part));
                evaluate()
            }
        }
        $crate::call_by_pointer(deferred_part::$part, || $expression)
    }};
}

#[doc(hidden)]
#[inline(always)]
pub fn call_by_pointer<A, R>(function: fn(A) -> R, argument: A) -> R {
    black_box(function)(argument)
}
