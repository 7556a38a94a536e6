//! What the browser keeps. Any of it can be refused, as in a sandboxed frame, and then lasts as long as the page.

pub mod blobs;
pub mod drafts;
pub mod images;
pub mod withheld;
pub mod workspace;
