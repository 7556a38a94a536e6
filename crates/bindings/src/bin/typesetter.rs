//! The worker that typesets lessons and draws QR codes.

fn main() {
    downhill_bindings::answer(downhill_worker::typesetting::fulfil);
}
