//! The built-in data sets.

use downhill_common::choices;

use crate::shape::Origin;

choices!(enum DataSet {
    Blobs "blobs" "Blobs",
    Ring "ring" "Ring",
    Xor "xor" "XOR",
    Spiral "spiral" "Spiral",
    Moons "moons" "Moons",
    Pinwheel "pinwheel" "Pinwheel",
    AndTable "and-table" "AND table",
    OrTable "or-table" "OR table",
    XorTable "xor-table" "XOR table",
    Line "line" "Line",
    Valley "valley" "Off-centre line",
    Wave "wave" "Wave",
    Plane "plane" "Plane",
    Hills "hills" "Hills",
    Encoder "encoder" "Encoder",
    Bars "bars" "Shifted bars",
    Digits "digits" "8×8 digits",
    Mnist "mnist" "MNIST",
    Formula "formula" "Formula",
    Surface "surface" "Error surface",
    Iris "iris" "Iris",
    Penguins "penguins" "Penguins",
    Table "table" "Your table",
    Own "own" "Your own",
});

choices!(
    /// Whether a target is a class or a number.
    enum Answer {
        Auto "auto" "Automatic",
        Classes "classes" "A class",
        Number "number" "A number",
    }
);

impl DataSet {
    pub const KINDS: [&str; 5] = ["Classes", "Logic", "Regression", "Many inputs", "Your own"];

    pub fn origin(self) -> Origin {
        match self {
            Self::AndTable | Self::OrTable | Self::XorTable | Self::Encoder | Self::Own | Self::Surface => {
                Origin::Complete
            }
            Self::Digits | Self::Mnist | Self::Iris | Self::Penguins | Self::Table => Origin::Collected,
            _ => Origin::Generated,
        }
    }

    pub fn is_table(self) -> bool {
        matches!(self, Self::Iris | Self::Penguins | Self::Table)
    }

    pub fn credit(self) -> Option<&'static str> {
        Some(match self {
            Self::Digits => "Digits: E. Alpaydin and C. Kaynak, UCI Machine Learning Repository, CC BY 4.0",
            Self::Mnist => "MNIST: Y. LeCun, C. Cortes and C. Burges, CC BY-SA 3.0",
            Self::Iris => "Iris: R. A. Fisher, UCI Machine Learning Repository, CC BY 4.0",
            Self::Penguins => "Penguins: K. Gorman, Palmer Station LTER; A. Horst and A. Hill, CC0",
            _ => return None,
        })
    }
}
