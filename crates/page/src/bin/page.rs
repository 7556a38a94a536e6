//! The program that every visitor loads.

fn main() {
    downhill_page::start();
}
