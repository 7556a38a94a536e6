//! Sizes past which the answer is a quick refusal.

pub const HIDDEN_LAYERS: usize = 16;
pub const UNITS: usize = 1024;
/// Over all compared or averaged networks.
pub const WEIGHTS: usize = 2_000_000;
/// The largest size of a given weight, input or target. Its square still fits 32-bit arithmetic.
pub const MAGNITUDE: f64 = 1e15;

pub const ROWS: usize = 500_000;
pub const COLUMNS: usize = 2000;
/// The solver cannot be paused, and its time grows faster than the number of examples.
pub const LINEAR_PROGRAM_ROWS: usize = 5000;

pub const EPOCHS: u32 = 10_000_000;
pub const RACERS: usize = 6;
pub const CHANGES: usize = 1000;

pub const LINK_BYTES: usize = 1_000_000;
pub const INFLATED_LINK_BYTES: usize = 10_000_000;

/// Panels on the stage.
pub const PANELS: usize = 6;

pub const FORMULA_CHARACTERS: usize = 200;
pub const FORMULA_NESTING: usize = 16;
/// Points on a sheet that is drawn on.
pub const DRAWN_POINTS: usize = 2000;
/// Of a table that is edited in place.
pub const TYPED_ROWS: usize = 64;
pub const TYPED_COLUMNS: usize = 16;
