//! Generic code is compiled in the crate that uses it, with that crate's settings. But the compiler reuses a
//! function that is never inlined if this crate has compiled it already.
//!
//! Naming the hot ones here lets a caller be built
//! for size, or for debugging, and still train at full speed.

use core::hint::black_box;

use crate::{Examples, Network, Real, Trainer};

fn name_hot_functions<T: Real>() {
    black_box([
        Trainer::<T>::advance as *const (),
        Trainer::<T>::trace as *const (),
        Trainer::<T>::score as *const (),
        Trainer::<T>::predict as *const (),
        Trainer::<T>::gradient as *const (),
        Trainer::<T>::readings as *const (),
        Trainer::<T>::weights as *const (),
        Trainer::<T>::member_score as *const (),
        Trainer::<T>::member_predict as *const (),
        Trainer::<T>::reconstruction_error as *const (),
        Trainer::<T>::generate as *const (),
        Network::<T>::score as *const (),
        Network::<T>::predict as *const (),
        Network::<T>::gradient as *const (),
        Network::<T>::difference as *const (),
        Examples::<T>::new as *const (),
    ]);
}

/// Never called. It exists so that this crate compiles those functions.
#[doc(hidden)]
#[inline(never)]
pub fn precompile() {
    name_hot_functions::<f32>();
    name_hot_functions::<f64>();
}
