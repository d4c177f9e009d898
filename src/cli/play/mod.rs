//! `khanjar play`: any game on a board in the terminal.

mod board;
mod command;
mod rules;
mod session;
mod status;
mod storage;
mod table;

use std::io::{self, IsTerminal};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use clap::Args;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::board::Look;
use self::session::Session;
use self::table::{Opponent, Table};
use super::Failure;
use super::game_args::{PositionArgs, check_has_prices};
use crate::arena::limit::parse_seconds;
use crate::board::Color;
use crate::games::{Description, Record, Setup};
use crate::search::Skill;

/// Play any game on a board in the terminal
#[derive(Args)]
#[command(after_help = "Examples:
  khanjar play --variant maetakai --level 1
  khanjar play --variant jetan --side orange --stakes
  khanjar play --variant janus --side none --level 8 --time 0.5")]
pub struct PlayArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// The side that you play: south, north or its name in the game; both for two people, none to watch the engine
    #[arg(long, default_value = "south")]
    side: String,
    /// How well the engine plays, from 1 for a beginner to 8 for full strength
    #[arg(long, default_value = "3", value_parser = parse_level)]
    level: Skill,
    /// The most time that the engine takes for a move or a hint
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = parse_seconds)]
    time: Duration,
    /// The side that starts, in a game where that is drawn by lot
    #[arg(long, value_name = "SIDE", conflicts_with_all = ["fen", "moves"])]
    first: Option<String>,
    /// Fixes the lot and, below full strength, the engine's play
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keeps the account of piece prices, in a game that has them
    #[arg(long)]
    stakes: bool,
}

pub fn run(args: &PlayArgs) -> Result<(), Failure> {
    let mut rng = ChaCha8Rng::seed_from_u64(args.seed.unwrap_or_else(rand::random));
    let record = args.opening(&mut rng)?;
    let game = record.start().description();
    if args.stakes {
        check_has_prices(game)?;
    }
    let people = match args.side.to_ascii_lowercase().as_str() {
        "both" => [true; 2],
        "none" => [false; 2],
        name => parse_side(game, name, ", both or none").map(|own| Color::BOTH.map(|side| side == own))?,
    };
    let look = if AutoStream::choice(&io::stdout()) == ColorChoice::Never { Look::Plain } else { Look::Coloured };
    let session = Session {
        table: Table::new(record, people, args.stakes),
        opponent: Opponent::new(args.level, args.time, rng),
        catalogue: args.position.game.catalogue()?,
        look,
        echoes_input: !io::stdin().is_terminal(),
        out: anstream::stdout(),
    };
    Ok(session.run(io::stdin().lock())?)
}

impl PlayArgs {
    /// The position asked for, or else the start with the side that `--first` or the lot gives the move.
    fn opening(&self, rng: &mut ChaCha8Rng) -> Result<Record, Failure> {
        let record = self.position.record()?;
        let (start, game) = (record.start(), record.start().description());
        let side = match &self.first {
            Some(name) if game.starts_by_lot => parse_side(game, name, "")?,
            Some(_) => {
                return Err(format!("--first needs a game that starts by lot, and {} does not", game.title).into());
            }
            None if !game.starts_by_lot || self.position.fen.is_some() || !record.moves().is_empty() => {
                return Ok(record);
            }
            None => Color::BOTH[rng.random_range(0..2)],
        };
        Ok(Record::new(start.variant().position(&Setup { side, ..start.setup() })?))
    }
}

/// Every game's sides answer to the points of the compass too, as Jetan's Black has the place of White in chess.
fn parse_side(game: &Description, text: &str, other_choices: &str) -> Result<Color, String> {
    let names = |side: Color| [game.side_name(side), ["south", "north"][side.index()]];
    let found = Color::BOTH.into_iter().find(|&side| names(side).iter().any(|name| name.eq_ignore_ascii_case(text)));
    let choices = game.sides.join(if other_choices.is_empty() { " or " } else { ", " }).to_ascii_lowercase();
    found.ok_or_else(|| format!("'{text}' is no side of {}: choose {choices}{other_choices}", game.title))
}

fn parse_level(text: &str) -> Result<Skill, String> {
    text.parse().ok().and_then(Skill::new).ok_or_else(|| format!("the levels are {} to {}", Skill::MIN, Skill::MAX))
}
