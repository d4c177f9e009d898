//! The conversation: the engine moves while it is its turn, then a person is asked.

use std::io::{self, BufRead, Write};
use std::path::Path;

use super::board::{Look, Marks};
use super::command::{Command, HELP, parse_move};
use super::table::{Opponent, Table};
use super::{rules, status, storage};
use crate::board::Color;
use crate::cli::Failure;
use crate::games::{Move, Selection};
use crate::notation::coordinates::MoveError;
use crate::protocol::input::{Line, all_lines};
use crate::variants::Catalogue;

/// One run of `khanjar play`.
pub struct Session<W> {
    pub table: Table,
    pub opponent: Opponent,
    /// For games that are loaded.
    pub catalogue: Catalogue,
    pub look: Look,
    /// Whether to repeat each line of input, which no terminal has shown.
    pub echoes_input: bool,
    pub out: W,
}

/// The answer to a command.
enum Reply {
    Text(String),
    /// The game has changed, and is shown after these words.
    Changed(String),
}

impl<W: Write> Session<W> {
    /// Goes on until `quit` or the end of input, also after the game has ended, so that it can be saved or taken back.
    pub fn run(mut self, input: impl BufRead) -> io::Result<()> {
        writeln!(self.out, "{}", status::welcome(&self.table, self.opponent.skill))?;
        self.advance()?;
        let mut lines = all_lines(input);
        while let Some(line) = self.ask(&mut lines)? {
            let Some(command) = Command::parse(&line.text) else { continue };
            match if line.is_cut { Err(Line::too_long().into()) } else { self.obey(command) } {
                Ok(None) => break,
                Ok(Some(Reply::Text(text))) => writeln!(self.out, "{text}")?,
                Ok(Some(Reply::Changed(text))) => writeln!(self.out, "{text}").and_then(|()| self.advance())?,
                Err(refusal) => writeln!(self.out, "{}", status::wrap(&refusal.to_string()))?,
            }
        }
        Ok(())
    }

    fn ask(&mut self, lines: &mut impl Iterator<Item = Line>) -> io::Result<Option<Line>> {
        let side = self.table.game().side_name(self.table.position().side());
        write!(self.out, "{}> ", if self.table.outcome().is_some() { "Game over" } else { side })?;
        self.out.flush()?;
        let line = lines.next();
        if self.echoes_input || line.is_none() {
            writeln!(self.out, "{}", line.as_ref().map_or("", |line| &line.text))?;
        }
        Ok(line)
    }

    /// Lets the engine move for as long as it is its turn, and shows the game.
    fn advance(&mut self) -> io::Result<()> {
        let is_watched = !Color::BOTH.into_iter().any(|side| self.table.is_person(side));
        while self.table.awaits_engine() {
            if is_watched {
                writeln!(self.out, "{}", self.picture())?;
            }
            let Some(mv) = self.opponent.choose(&self.table.record) else { break };
            let announcement = self.make(mv);
            writeln!(self.out, "{announcement}")?;
        }
        writeln!(self.out, "{}", self.picture())
    }

    /// None to leave.
    fn obey(&mut self, command: Command) -> Result<Option<Reply>, Failure> {
        if matches!(command, Command::Move(_) | Command::Moves(_) | Command::Hint | Command::Resign)
            && self.table.outcome().is_some()
        {
            return Err("The game is over. You can still undo, save, load or quit.".into());
        }
        Ok(Some(match command {
            Command::Move(text) => Reply::Changed(self.enter(text)?),
            Command::Moves("") => {
                Reply::Text(status::move_list(self.table.position(), &self.table.position().legal_moves()))
            }
            Command::Moves(square) => Reply::Text(self.moves_from(square)?),
            Command::Rules(piece) => Reply::Text(rules::explain(self.table.position().variant(), piece)?),
            Command::Save("") | Command::Load("") => return Err("Name the file too, as in: save game.pgn".into()),
            Command::Save(path) => Reply::Text(self.save(Path::new(path))?),
            Command::Load(path) => Reply::Changed(self.load(Path::new(path))?),
            Command::Board => Reply::Text(self.picture()),
            Command::Hint => Reply::Text(self.hint()?),
            Command::Undo if self.table.undo() => Reply::Changed("Taken back.".to_owned()),
            Command::Undo => return Err("You have no move to take back.".into()),
            Command::Resign => Reply::Changed(self.resign()),
            Command::Help => Reply::Text(HELP.to_owned()),
            Command::Quit => return Ok(None),
        }))
    }

    fn picture(&self) -> String {
        let board = self.board(&Marks::of_last_move(&self.table.record));
        format!("\n{board}\n\n{}", status::report(&self.table))
    }

    fn board(&self, marks: &Marks) -> String {
        self.look.draw(self.table.position(), self.table.viewpoint(), marks)
    }

    fn enter(&mut self, text: &str) -> Result<String, Failure> {
        let position = self.table.position();
        match parse_move(position, text) {
            Ok(mv) => Ok(self.make(mv)),
            Err(MoveError::Unreadable(_)) => {
                let example = position.legal_moves().first().map(|&mv| status::spell(position, mv)).unwrap_or_default();
                Err(format!("'{text}' is no move, such as {example}, and no command: 'help' lists those.").into())
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Makes a move, and returns the words that announce it.
    fn make(&mut self, mv: Move) -> String {
        let announcement = status::announce(self.table.position(), mv);
        self.table.record.push(mv);
        announcement
    }

    fn moves_from(&self, name: &str) -> Result<String, Failure> {
        let (position, game) = (self.table.position(), self.table.game());
        let square = game.geometry.parse_square(&name.to_ascii_lowercase());
        let square = square.ok_or_else(|| format!("'{name}' is no square of this board."))?;
        let piece = position.piece_at(square).ok_or_else(|| format!("There is no piece on {name}."))?;
        let piece_name = &game.piece(piece.kind()).name;
        let moves = position.moves(Selection::From(square));
        if piece.color() != position.side() {
            let owner = game.side_name(piece.color());
            Err(format!("The {piece_name} on {name} is {owner}'s: 'rules {piece_name}' shows how it moves.").into())
        } else if moves.is_empty() {
            Ok(format!("The {piece_name} on {name} has no move."))
        } else {
            let board = self.board(&Marks::of_choices(position, square, &moves));
            Ok(format!("\n{board}\n\n{piece_name} on {name}:\n{}", status::move_list(position, &moves)))
        }
    }

    fn hint(&mut self) -> Result<String, Failure> {
        let mv = self.opponent.advise(&self.table.record).ok_or("There is no move.")?;
        Ok(format!("Hint: {}", status::spell(self.table.position(), mv)))
    }

    fn resign(&mut self) -> String {
        self.table.resign();
        format!("{} resigns.", self.table.game().side_name(self.table.position().side()))
    }

    fn save(&self, path: &Path) -> Result<String, Failure> {
        storage::save(&self.table, self.opponent.skill, path)?;
        Ok(format!("Saved as the last game of {}.", path.display()))
    }

    fn load(&mut self, path: &Path) -> Result<String, Failure> {
        self.table.replace(storage::load(&self.catalogue, path)?);
        Ok(format!("Loaded a game of {} from {}.", self.table.game().title, path.display()))
    }
}
