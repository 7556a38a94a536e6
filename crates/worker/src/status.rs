//! Whether the picture on screen is the one that the document asks for. Every panel obeys this.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Download {
    /// Code that the first download lacks.
    Part,
    /// With the share that has arrived.
    Mnist(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Current,
    /// The picture is of these runs, and a later one is on its way. With the share of the work that is done.
    Advancing(f64),
    /// The picture is of other runs, or there is none. Short work has no share to give.
    Computing(Option<f64>),
    Downloading(Download),
    /// With the cause.
    Failed(String),
}

impl Status {
    /// Whether what is on screen could be mistaken for the answer.
    pub fn is_stale(&self) -> bool {
        !matches!(self, Self::Current | Self::Advancing(_))
    }

    pub fn progress(&self) -> Option<f64> {
        match *self {
            Self::Advancing(share) | Self::Downloading(Download::Mnist(share)) => Some(share),
            Self::Computing(share) => share,
            Self::Current | Self::Downloading(Download::Part) | Self::Failed(_) => None,
        }
    }
}
