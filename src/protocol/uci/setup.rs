//! The commands that choose the dialect, the options, the game and the position.

use std::error::Error;

use super::dialect::Dialect;
use super::options::UciOption;
use super::{Uci, position, replies};
use crate::engine::{OptionId, OptionType, OptionWarnings, StartError, parse_check};
use crate::protocol::dispatch::Protocol;
use crate::protocol::input::split_word;
use crate::protocol::replies::ENGINE_NAME;

impl Uci {
    pub(super) fn greet(&mut self, dialect: Dialect) {
        // A GUI of the Cyclone dialect greets with `uci` as well.
        if (self.dialect, dialect) != (Dialect::Cyclone, Dialect::Uci) {
            self.switch_to(dialect);
        }
        self.output.line(format_args!("id name {ENGINE_NAME}"));
        self.output.line("id author the Khanjar developers");
        for option in UciOption::listed(self.dialect) {
            let mut option_type = match option {
                UciOption::Engine(id) => self.engine.option_type(id),
                UciOption::Cyclone => OptionType::Check { default: self.dialect == Dialect::Cyclone },
                UciOption::UseMillisec => OptionType::Check { default: true },
            };
            if let OptionType::Combo { default, .. } = &mut option_type {
                *default = self.dialect.first_game();
            }
            self.output.line(replies::option(self.dialect, &option.name(self.dialect), option_type));
        }
        self.output.line(self.dialect.ok());
    }

    /// Goes on in another dialect and, unless the client has named a game, in the game of that dialect.
    pub(super) fn switch_to(&mut self, dialect: Dialect) {
        if dialect == self.dialect {
            return;
        }
        self.stop();
        self.dialect = dialect;
        if !self.is_game_chosen
            && let Err(error) = self.set_engine_option(OptionId::Variant, dialect.first_game())
        {
            self.info_string(error);
        }
    }

    pub(super) fn set_option(&mut self, name: &str, value: &str) -> Result<(), Box<dyn Error>> {
        let option = UciOption::find(self.dialect, name).ok_or_else(|| format!("there is no option '{name}'"))?;
        let value = match (self.dialect, option, value) {
            (_, _, replies::EMPTY) => "",
            (Dialect::Ucci, _, "on") => "true",
            (Dialect::Ucci, _, "off") => "false",
            // The engine is to choose, and keeps what it has.
            (Dialect::Ucci, UciOption::Engine(OptionId::Hash | OptionId::Threads), "0") => return Ok(()),
            _ => value,
        };
        let is_on = || parse_check(&option.name(Dialect::Uci), value);
        match option {
            UciOption::Engine(id) => {
                self.set_engine_option(id, value)?;
                self.is_game_chosen |= id == OptionId::Variant;
            }
            UciOption::Cyclone => self.switch_to(if is_on()? { Dialect::Cyclone } else { Dialect::Uci }),
            UciOption::UseMillisec => self.clock_unit_ms = if is_on()? { 1 } else { 1000 },
        }
        Ok(())
    }

    fn set_engine_option(&mut self, option: OptionId, value: &str) -> Result<(), Box<dyn Error>> {
        let OptionWarnings { variant_files, unused_eval_file, book } = self.engine.set(option, value)?;
        variant_files.encoding_warnings.iter().for_each(|warning| self.info_string(warning));
        variant_files.diagnostics.iter().for_each(|problem| self.info_string(problem));
        book.iter().for_each(|warning| self.info_string(warning));
        unused_eval_file.iter().for_each(|error| self.info_string(error));
        Ok(())
    }

    pub(super) fn set_position(&mut self, arguments: Result<String, String>) {
        let record = arguments.map_err(Into::into).and_then(|text| {
            position::parse(self.dialect, self.engine.variant(), &text).or_else(|error| {
                // Many xiangqi GUIs greet with `uci` and name no game.
                if !self.is_game_chosen && split_word(&text).0 == "fen" && self.detect_cyclone(&text) {
                    position::parse(self.dialect, self.engine.variant(), &text)
                } else {
                    Err(error)
                }
            })
        });
        if let Err(cause) = &record {
            self.info_string(cause);
        }
        self.engine.set_record(record.ok());
    }

    /// A line that starts with `fen` or `startpos`.
    pub(super) fn set_bare_position(&mut self, text: String) {
        if self.dialect == Dialect::Cyclone || self.detect_cyclone(&text) {
            self.set_position(Ok(text));
        } else {
            self.info_string(format_args!("unknown command '{}'", split_word(&text).0));
        }
    }

    /// Turns from UCI to the Cyclone dialect if `arguments` give a position of xiangqi, and no other game was named.
    fn detect_cyclone(&mut self, arguments: &str) -> bool {
        let game = Dialect::Cyclone.first_game();
        let is_cyclone = self.dialect == Dialect::Uci
            && (!self.is_game_chosen || self.engine.variant().name() == game)
            && self
                .engine
                .catalogue()
                .find(game)
                .is_ok_and(|game| position::starts_in(Dialect::Cyclone, &game, arguments));
        if is_cyclone {
            self.switch_to(Dialect::Cyclone);
            self.info_string("playing xiangqi in the Cyclone dialect, with ranks from 0");
        }
        is_cyclone
    }

    /// Bans the legal ones of `moves`, and complains of the first other.
    pub(super) fn ban_moves(&mut self, moves: &str) -> Result<(), Box<dyn Error>> {
        let (position, spelling) = (self.engine.position().ok_or(StartError::NoPosition)?, self.dialect.spelling());
        let parsed: Vec<_> = moves.split_whitespace().map(|text| spelling.parse(position, text)).collect();
        self.engine.ban_moves(parsed.iter().flatten().copied().collect());
        parsed.into_iter().find_map(Result::err).map_or(Ok(()), |cause| Err(cause.into()))
    }
}
