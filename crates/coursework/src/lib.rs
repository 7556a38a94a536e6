//! Claims about runs, problems to work by hand, tasks and their marking. Knows no browser.
//!
//! ```
//! use downhill_coursework::claims::{Claim, Evidence};
//!
//! let doc = downhill_document::link::read("#data=ring&hidden=4&epoch=100").doc;
//! let claim = Claim::parse("test_accuracy > 90%")?;
//! assert!(Evidence::default().weigh(&doc, &claim)?.holds);
//! # Ok::<(), String>(())
//! ```

pub mod claims;
pub mod goal;
pub mod marking;
pub mod practice;
pub mod tasks;

/// A homework for each of the two lectures, with its keys.
pub const READY_HOMEWORK: [&str; 2] = [
    include_str!("../../../www/homework/1-learning.md"),
    include_str!("../../../www/homework/2-generalising.md"),
];
