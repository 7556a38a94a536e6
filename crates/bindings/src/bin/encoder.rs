//! The worker that encodes animations.

fn main() {
    let mut animation = downhill_worker::figures::Animation::default();
    downhill_bindings::answer(move |frame| animation.add(frame));
}
