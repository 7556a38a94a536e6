//! Trains each link to its position, and prints a line of its weights' bits, as f64 in hexadecimal:
//!
//! ```sh
//! cargo run --package downhill-lab --example weights -- '#data=ring&hidden=4&epoch=100'
//! ```

use downhill_lab::run::Run;
use downhill_lab::{Extras, link};

fn main() -> Result<(), String> {
    for address in std::env::args().skip(1) {
        let link::Reading { settings, notices } = link::read(&address);
        if !notices.is_empty() {
            return Err(format!("{address}: {}", notices.join(" ")));
        }
        let mut run = Run::new(&settings, Extras::ALL)?;
        run.go_to(settings.position())?;
        let bits: Vec<String> =
            run.weights().iter().map(|weight| format!("{:x}", weight.to_bits())).collect();
        println!("{}", bits.join(" "));
    }
    Ok(())
}
