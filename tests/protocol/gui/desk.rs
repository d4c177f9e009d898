//! A person's seat in front of XBoard: mouse, keyboard, and its log of what passes between it and the engine.

use std::time::{Duration, Instant};
use std::{fs, thread};

use super::{Running, Screen};
use crate::client::PATIENCE;

const TO_ENGINE: &str = ">first : ";
const FROM_ENGINE: &str = "<first : ";
const BOARD_WINDOW: &str = "^xboard: ";
/// The pixels above the board: menus, clocks and the message line.
const HEADER: usize = 80;
const MARGIN: usize = 2;

pub struct Desk {
    _xboard: Running,
    screen: Screen,
    /// Files and ranks.
    board: (usize, usize),
    /// The columns on each side of the board that belong to a hand.
    hand_width: usize,
    window: String,
    /// The lines of the log that have been waited for.
    lines_seen: usize,
}

impl Desk {
    pub fn new(variant: &str, board: (usize, usize), flags: &str) -> Self {
        let screen = Screen::new();
        let flags = format!("{flags} -tc 60 -autoFlipView false -debug -nameOfDebugFile log");
        let xboard = Running(screen.xboard(variant, &flags).spawn().unwrap());
        let mut desk = Self { _xboard: xboard, screen, board, hand_width: 0, window: String::new(), lines_seen: 0 };
        desk.engine_says("pong");
        desk.window = desk.xdotool(&["search", "--sync", "--onlyvisible", "--name", BOARD_WINDOW]).trim().to_owned();
        desk
    }

    pub fn with_hands(self) -> Self {
        Self { hand_width: 2, ..self }
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        String::from_utf8(self.screen.command("xdotool").args(arguments).output().unwrap().stdout).unwrap()
    }

    fn mouse(&self, (x, y): (usize, usize), actions: &str) {
        let line = format!("mousemove --window {} {x} {y} sleep 0.05 {actions}", self.window);
        self.xdotool(&line.split_whitespace().collect::<Vec<_>>());
    }

    /// The centre of a square, by Khanjar's name for it, or of a place in a hand: `W0`, `B3`.
    fn centre(&self, square: &str) -> (usize, usize) {
        let geometry = self.xdotool(&["getwindowgeometry", "--shell", &self.window]);
        let field = |name| geometry.lines().find_map(|line| line.strip_prefix(name)?.parse::<usize>().ok()).unwrap();
        let (width, height) = (field("WIDTH="), field("HEIGHT="));
        let (columns, number) = (self.board.0 + 2 * self.hand_width, square[1..].parse::<usize>().unwrap());
        let size = ((width - 2 * MARGIN) / columns).min((height - HEADER) / self.board.1);
        let (file, rank) = match square.as_bytes()[0] {
            b'W' => (columns - 1, number),
            b'B' => (0, self.board.1 - 1 - number),
            letter => (self.hand_width + usize::from(letter - b'a'), number - 1),
        };
        (MARGIN + file * size + size / 2, height - MARGIN - rank * size - size / 2)
    }

    pub fn click(&self, square: &str) {
        self.mouse(self.centre(square), "mousedown 1 sleep 0.05 mouseup 1");
    }

    /// Presses the button on a square, and pulls down by so many pixels before letting go.
    pub fn pull(&self, square: &str, pixels: usize) {
        let (x, y) = self.centre(square);
        self.mouse((x, y), "mousedown 1");
        (0..=pixels).step_by(6).for_each(|pulled| self.mouse((x, y + pulled), ""));
        self.xdotool(&["mouseup", "1"]);
    }

    /// Clicks on squares with `-` between, each time waiting for the engine's markers; returns what XBoard sends.
    pub fn enter(&mut self, squares: &str) -> String {
        let (first_clicks, last_click) = squares.rsplit_once('-').unwrap();
        for square in first_clicks.split('-') {
            self.click(square);
            self.xboard_says("lift");
            self.engine_says("highlight");
        }
        self.click(last_click);
        self.xboard_says("usermove ")
    }

    pub fn press(&self, keys: &str) {
        // Without a window manager, the keys go to the window under the pointer.
        self.mouse(self.centre("a1"), &format!("key {keys}"));
    }

    /// Moves a window that would cover the board out of the way, once it is there.
    pub fn put_aside(&self, title: &str) {
        self.xdotool(&[
            "search",
            "--sync",
            "--onlyvisible",
            "--name",
            title,
            "windowmove",
            "--sync",
            "%@",
            "700",
            "600",
        ]);
    }

    /// The rest of the next line from XBoard to the engine that starts with `prefix`.
    #[track_caller]
    pub fn xboard_says(&mut self, prefix: &str) -> String {
        // The log has `usermove` and its move as two entries on one line.
        self.log_says(&format!("{TO_ENGINE}{prefix}")).rsplit(TO_ENGINE).next().unwrap().to_owned()
    }

    #[track_caller]
    pub fn engine_says(&mut self, prefix: &str) -> String {
        self.log_says(&format!("{FROM_ENGINE}{prefix}"))
    }

    fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.screen.home.path().join("log")).unwrap_or_default()).into_owned()
    }

    pub fn assert_no_complaint(&self) {
        let log = self.log();
        let complaints = ["Illegal", "Error", "tellusererror"].map(|word| format!("{FROM_ENGINE}{word}"));
        assert!(!complaints.iter().any(|complaint| log.contains(complaint)), "{log}");
    }

    /// What follows `part` in the next line of the log that has it.
    #[track_caller]
    pub fn log_says(&mut self, part: &str) -> String {
        let start = Instant::now();
        loop {
            let log = self.log();
            let mut lines = log.split_inclusive('\n').enumerate().skip(self.lines_seen);
            if let Some((index, rest)) =
                lines.find_map(|(i, line)| Some((i, line.split_once(part)?.1.strip_suffix('\n')?)))
            {
                self.lines_seen = index + 1;
                return rest.to_owned();
            }
            assert!(start.elapsed() < PATIENCE, "no '{part}' after line {} of:\n{log}", self.lines_seen);
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// XBoard's own board, as it sends it to the engine after editing a position.
    pub fn shown_board(&mut self) -> String {
        self.press("ctrl+shift+e");
        self.press("ctrl+e");
        self.xboard_says("setboard ").split(' ').next().unwrap().to_owned()
    }

    /// Leaves both sides to the mouse.
    pub fn edit_game(&mut self) {
        self.press("ctrl+e");
        self.xboard_says("force");
    }
}
