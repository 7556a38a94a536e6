//! A count that may be “all”.

/// A count, or all that there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Of(u32),
    All,
}

impl Amount {
    pub fn out_of(self, total: usize) -> usize {
        match self {
            Self::Of(count) => total.min(count as usize),
            Self::All => total,
        }
    }
}
