//! Practice, and the tasks of a homework. It is a part of its own, which other visitors never download.

mod answers;
mod diagram;
mod goal;
mod homework;
mod practice;

pub use homework::homework;
pub use practice::page as practice;
