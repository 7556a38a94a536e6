//! The program that joins the page to write a lecture, give it or hand it out.

fn main() {
    downhill_page::author::start();
}
