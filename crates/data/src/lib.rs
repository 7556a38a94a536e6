//! Generators, tables, splits and scaling. Knows no run or view.

mod amount;
mod columns;
mod drawing;
mod features;
mod generate;
mod giveaway;
mod load;
pub mod mnist;
pub mod playground;
mod rows;
mod scaling;
mod selection;
mod sets;
mod shape;
mod spec;
mod split;
mod table;
mod tabulate;
mod target;
mod typed_table;

pub use amount::*;
pub use drawing::*;
pub use features::*;
pub use generate::*;
pub use giveaway::*;
pub use rows::*;
pub use scaling::*;
pub use selection::*;
pub use sets::*;
pub use shape::*;
pub use spec::*;
pub use split::*;
pub use table::*;
pub use tabulate::*;
pub use typed_table::*;
