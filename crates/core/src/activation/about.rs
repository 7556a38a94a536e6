//! The description of an activation: its family, summary and formulas.

/// Activations with a similar shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Squashing,
    Rectifier,
    Smooth,
    Other,
}

impl Family {
    /// Each family with its name, and what its members share.
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::Squashing, "S-shaped", "squash the input, and saturate at both ends"),
        (Self::Rectifier, "Rectifiers", "keep their derivative for positive inputs"),
        (Self::Smooth, "Smooth rectifiers", "the same idea without the corner"),
        (Self::Other, "Linear, step, shrink and your own", ""),
    ];
}

/// An activation's description.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct About {
    pub family: Family,
    pub summary: &'static str,
    /// f(x) in TeX, with each parameter inside `\accent`. Empty where there is no fixed formula in one x.
    pub value: &'static str,
    /// f′(x), likewise.
    pub slope: &'static str,
    /// What a low and a high value of its parameter do, or nothing.
    pub ends: &'static [&'static str],
}
