//! Size limits. Anything larger is refused before work starts.

pub const HIDDEN_LAYERS: usize = 16;
pub const UNITS: usize = 1024;
/// Over all compared or averaged networks.
pub const WEIGHTS: usize = 2_000_000;
/// The largest size of a given weight, input or target. Its square still fits 32-bit arithmetic.
pub const MAGNITUDE: f64 = 1e15;

pub const TABLE_BYTES: usize = 50 << 20;
pub const ROWS: usize = 500_000;
pub const COLUMNS: usize = 2000;
/// A column with more is free text.
pub const CATEGORIES: usize = 100;
/// So is a column with a longer cell.
pub const CATEGORY_CHARACTERS: usize = 1000;
/// The solver cannot be paused, and its time grows faster than the number of examples.
pub const LINEAR_PROGRAM_ROWS: usize = 5000;

pub const EPOCHS: u32 = 10_000_000;
/// For each layer.
pub const PRETRAINING_EPOCHS: u32 = 10_000;
pub const LANES: usize = 6;
pub const CHANGES: usize = 1000;

pub const LINK_BYTES: usize = 1_000_000;
pub const INFLATED_LINK_BYTES: usize = 10_000_000;

/// A larger table stays out of links, which are deflated as often as twice a second.
pub const LINKED_TABLE_BYTES: usize = 200_000;
/// Numbers written in full can take more room than they did in their table.
pub const DEMO_BYTES: usize = 4 * TABLE_BYTES;

/// Panels open at once.
pub const PANELS: usize = 6;

/// Points in a drawing.
pub const DRAWN_POINTS: usize = 2000;
/// Of a table that is edited in place.
pub const TYPED_ROWS: usize = 64;
pub const TYPED_COLUMNS: usize = 16;

pub fn check_table_bytes(bytes: usize) -> Result<(), String> {
    match bytes {
        ..=TABLE_BYTES => Ok(()),
        _ => Err("The limit for a table is 50 MB, and this one is larger.".into()),
    }
}

pub const LECTURE_BYTES: usize = 20 << 20;
/// All the images of one lecture, as text.
pub const IMAGE_BYTES: usize = 5 << 20;
pub const IMAGES: usize = 200;
/// Larger images stay out of the address, though not out of a link that is shared.
pub const ADDRESS_IMAGE_BYTES: usize = 100_000;

pub const ID_CHARACTERS: usize = 100;
pub const ANSWER_CHARACTERS: usize = 10_000;
pub const HAND_IN_BYTES: usize = 2 << 20;
/// Of all the files that are marked at once, those inside zips included.
pub const MARKED_FILES: usize = 5000;
pub const ZIP_BYTES: usize = 200 << 20;
/// Of the hand-ins in all the zips, and of any zips inside them.
pub const UNPACKED_BYTES: usize = 200 << 20;
