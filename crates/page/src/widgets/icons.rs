//! Line icons on a 20-unit square.

use sycamore::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    Logo,
    Menu,
    Play,
    Pause,
    Step,
    StepBack,
    Rewind,
    Dice,
    Pencil,
    Move,
    Eraser,
    Undo,
    Redo,
    Moon,
    Sun,
    Share,
    Download,
    Pin,
    Flag,
    Plus,
    Minus,
    Close,
    Down,
    Sliders,
    Screen,
    Tick,
    Arrow,
    Help,
    Book,
}

impl Icon {
    fn path(self) -> &'static str {
        match self {
            Self::Logo => "M3 6c4 0 4.5 9 10.5 9H16M13 7.4a1.3 1.3 0 1 0 .01 0m0 .8v1",
            Self::Menu => "M3.5 5.5h13M3.5 10h13M3.5 14.5h13",
            Self::Play => "M6.5 4v12l10-6z",
            Self::Pause => "M5.5 4.5h2.5v11H5.5zM12 4.5h2.5v11H12z",
            Self::Step => "M4 4.5v11l8.5-5.5zM16 4.5v11",
            Self::StepBack => "M16 4.5v11L7.5 10zM4 4.5v11",
            Self::Rewind => "M3.5 4v4h4M3.9 8A6.5 6.5 0 1 1 4 12.5",
            Self::Dice => {
                "M6 3.5h8A2.5 2.5 0 0 1 16.5 6v8a2.5 2.5 0 0 1-2.5 2.5H6A2.5 2.5 0 0 1 3.5 14V6A2.5 2.5 0 0 1 6 3.5M7 7h.1M10 10h.1M13 13h.1M13 7h.1M7 13h.1"
            }

            Self::Pencil => "m3.5 16.5 1-4 9-9 3 3-9 9zM11.5 5.5l3 3",
            Self::Move => "M10 3v14M3 10h14M8 5l2-2 2 2M8 15l2 2 2-2M5 8l-2 2 2 2M15 8l2 2-2 2",
            Self::Eraser => "M16.5 16h-10L3 12.5 11.5 4 17 9.5 10.5 16M7 8.5l5.5 5.5",
            Self::Undo => "M7.5 4.5 4 8l3.5 3.5M4 8h8a4 4 0 0 1 0 8H9",
            Self::Redo => "M12.5 4.5 16 8l-3.5 3.5M16 8H8a4 4 0 0 0 0 8h3",
            Self::Moon => "M16.3 12A6.7 6.7 0 1 1 8 3.7 5.9 5.9 0 0 0 16.3 12",
            Self::Sun => {
                "M10 7a3 3 0 1 0 .01 0M10 2.5V4m0 12v1.5M2.5 10H4m12 0h1.5M4.7 4.7l1 1m8.6 8.6 1 1m0-10.6-1 1m-8.6 8.6-1 1"
            }
            Self::Share => {
                "M10 12.5V3M6.5 6.3 10 3l3.5 3.3M4 10v5.5A1.5 1.5 0 0 0 5.5 17h9a1.5 1.5 0 0 0 1.5-1.5V10"
            }
            Self::Download => {
                "M10 3v9.5M6.5 9.2 10 12.5l3.5-3.3M4 13v2.5A1.5 1.5 0 0 0 5.5 17h9a1.5 1.5 0 0 0 1.5-1.5V13"
            }
            Self::Pin => "M7 3.5h6M8 3.5v4.5L5.5 12h9L12 8V3.5M10 12v5",
            Self::Flag => "M5 17V3.5M5 4h10.5L13 7.5l2.5 3.5H5",
            Self::Screen => {
                "M4 4h12a1 1 0 0 1 1 1v7a1 1 0 0 1-1 1H4a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1m6 9v3.5m-3 0h6"
            }
            Self::Tick => "m6 10.5 2.8 2.7L14 7.3",
            Self::Arrow => "M4.5 10h11m-4-4 4 4-4 4",
            Self::Help => {
                "M10 3.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M8.2 8.3a1.8 1.8 0 1 1 2.7 1.6c-.6.3-.9.6-.9 1.2M10 13.3v.1"
            }
            Self::Book => {
                "M10 6v10M10 6C8.5 4.6 6 4.2 3 4.5v10c3-.3 5.5.1 7 1.5 1.5-1.4 4-1.8 7-1.5v-10c-3-.3-5.5.1-7 1.5"
            }
            Self::Plus => "M10 5.5v9M5.5 10h9",
            Self::Minus => "M5.5 10h9",
            Self::Close => "m6 6 8 8m0-8-8 8",
            Self::Down => "m6 8.3 4 4 4-4",
            Self::Sliders => "M3 6.5h7m3 0h4M3 13.5h3m3 0h8M11.5 4v5M7.5 11v5",
        }
    }
}

#[inline(never)]
pub fn icon(icon: Icon) -> View {
    let (outline, class) =
        (icon.path(), if matches!(icon, Icon::Play | Icon::Pause) { "icon solid" } else { "icon" });
    view! { svg(class=class, viewBox="0 0 20 20", aria-hidden="true") { path(d=outline) } }
}

impl From<Icon> for View {
    fn from(symbol: Icon) -> Self {
        icon(symbol)
    }
}
