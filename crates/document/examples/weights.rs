//! Trains each link to its position, and prints a line of its weights' bits, as f64 in hexadecimal:
//!
//! ```sh
//! cargo run --package downhill-lab --example weights -- '#data=ring&hidden=4&epoch=100'
//! ```

use downhill_document::{Parsed, link};
use downhill_run::{Failure, Run};

fn main() -> Result<(), Failure> {
    for address in std::env::args().skip(1) {
        let Parsed { doc, notices } = link::read(&address);
        if !notices.is_empty() {
            return Err(format!("{address}: {}", notices.join(" ")).into());
        }
        let mut run = Run::new(&doc.run)?;
        run.go_to(doc.position())?;
        let bits: Vec<String> =
            run.weights().iter().map(|weight| format!("{:x}", weight.to_bits())).collect();
        println!("{}", bits.join(" "));
    }
    Ok(())
}
