//! Charts drawn without a browser.

mod drawing;
mod pinned;
