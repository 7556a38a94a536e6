//! The worker with the parts that only some runs need.

fn main() {
    downhill_bindings::serve(downhill_worker::Abilities::FULL);
}
