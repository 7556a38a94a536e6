//! What the page does with a run, beyond its views. No worker reads any of it.

use downhill_common::choices;

use super::ControlName;

#[derive(Clone, Debug, PartialEq)]
pub struct Screen {
    pub page: Page,
    pub embed: bool,
    pub hide: Vec<ControlName>,
    pub tool: Tool,
    pub ink: u32,
    pub blank: Blank,
    pub diagnosis: Diagnosing,
    pub term: String,
    pub exercise: Exercise,
    pub problem: u32,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            page: Page::Playground,
            embed: false,
            hide: Vec::new(),
            tool: Tool::None,
            ink: 1,
            blank: Blank::None,
            diagnosis: Diagnosing::Auto,
            term: String::new(),
            exercise: Exercise::Perceptron,
            problem: 1,
        }
    }
}

choices!(enum Tool {
    None "none" "None",
    Draw "draw" "Draw",
    Move "move" "Move",
    Erase "erase" "Erase",
});

choices!(enum Blank {
    None "none" "None",
    Classes "classes" "For classes",
    Curve "curve" "For a curve",
});

choices!(enum Diagnosing {
    Auto "auto" "Automatic",
    On "on" "On",
    Off "off" "Off",
});

choices!(enum Page {
    Playground "playground" "Playground",
    Activations "activations" "Activations",
    Lessons "lessons" "Lessons",
    Write "write" "Write a lesson",
    Practice "practice" "Practice",
    Mark "mark" "Marking",
});

impl Page {
    /// Whether it is about the open run, and so must say when that is late or has failed.
    pub fn shows_run(self) -> bool {
        matches!(self, Self::Playground | Self::Activations | Self::Write)
    }
}

choices!(enum Exercise {
    Perceptron "perceptron" "Perceptron rule",
    DeltaRule "delta-rule" "Delta rule",
    Logistic "logistic" "Logistic unit",
    Forward "forward" "Forward pass",
    Backpropagation "backpropagation" "Backpropagation",
});

impl Exercise {
    /// The built-in lesson that teaches it.
    pub fn lesson(self) -> &'static str {
        match self {
            Self::Perceptron => "perceptron",
            Self::DeltaRule => "delta-rule",
            Self::Logistic => "logistic-neuron",
            Self::Forward => "xor",
            Self::Backpropagation => "backpropagation",
        }
    }
}
