//! The student's program.

fn main() {
    downhill_page::student::start();
}
