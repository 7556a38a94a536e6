//! Charts drawn without a browser.

mod drawing;
mod labels;
mod pinned;
