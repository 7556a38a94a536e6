//! The engine's tests, as one program so that they build quickly.

mod pytorch;
mod support;
