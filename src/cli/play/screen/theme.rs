//! Colours, and what stands in for them under `NO_COLOR`.

use ratatui::style::{Color, Style};

#[derive(Clone, Copy)]
pub(super) struct Theme {
    pub board: Style,
    pub panel: Style,
    pub bar: Style,
    /// These three go over any of the backgrounds above.
    pub faint: Style,
    pub strong: Style,
    pub accent: Style,
    pub tile: Style,
    /// A tile in the hand that can't be played.
    pub idle_tile: Style,
    pub latest_tile: Style,
    /// The chosen tile, and the end that it would join.
    pub chosen: Style,
    has_colour: bool,
}

const fn on(text: u8, background: u8) -> Style {
    Style::new().fg(Color::Indexed(text)).bg(Color::Indexed(background))
}

impl Theme {
    pub const COLOUR: Self = Self {
        board: on(255, 22),
        panel: on(252, 234),
        bar: on(252, 236),
        faint: Style::new().fg(Color::Indexed(248)),
        strong: Style::new().fg(Color::Indexed(231)).bold(),
        accent: Style::new().fg(Color::Indexed(221)).bold(),
        tile: on(16, 230),
        idle_tile: on(16, 246),
        latest_tile: on(16, 153),
        chosen: on(16, 221),
        has_colour: true,
    };

    pub const PLAIN: Self = Self {
        board: Style::new(),
        panel: Style::new(),
        bar: Style::new(),
        faint: Style::new(),
        strong: Style::new().bold(),
        accent: Style::new().bold(),
        tile: Style::new().reversed(),
        idle_tile: Style::new().reversed().dim(),
        latest_tile: Style::new().reversed().bold(),
        chosen: Style::new().reversed().bold(),
        has_colour: false,
    };

    pub fn from_environment() -> Self {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if is_refused { Self::PLAIN } else { Self::COLOUR }
    }

    /// `tile` with the ink of a number. As in real sets, each has its own, to be told at a glance.
    pub fn pips(&self, tile: Style, number: u8) -> Style {
        const INKS: [u8; 13] = [16, 25, 22, 160, 94, 19, 16, 90, 23, 88, 54, 58, 130];
        let is_inked = self.has_colour && tile != self.idle_tile;
        if is_inked { tile.fg(Color::Indexed(INKS[usize::from(number)])).bold() } else { tile }
    }
}
