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
});
