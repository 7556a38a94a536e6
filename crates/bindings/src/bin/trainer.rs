//! The worker that every visitor loads.

fn main() {
    downhill_bindings::serve(downhill_lab::Extras::NONE);
}
