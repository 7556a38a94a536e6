//! Compiles only while neither the engine nor any of its dependencies links `std`, whose panic handler would
//! clash with this one.
#![no_std]

extern crate downhill_core;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
