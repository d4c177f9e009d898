//! `khanjar variants`.

use std::io::{Write, stdout};

use clap::Args;
use khanjar_rules::Variant;

use super::Failure;
use super::game_args::CatalogueArgs;
use crate::presentation::xboard;

/// List the games: name, board, whether XBoard can play it, title, and else why not
#[derive(Args)]
#[command(after_help = "Example:\n  khanjar variants --variants my-games.ini")]
pub struct VariantsArgs {
    #[command(flatten)]
    file: CatalogueArgs,
}

pub fn run(args: &VariantsArgs) -> Result<(), Failure> {
    let catalogue = args.file.catalogue()?;
    let width = catalogue.variants().iter().map(|variant| variant.name().chars().count()).max().unwrap_or(0);
    let mut out = stdout().lock();
    for game in catalogue.variants().iter().map(Variant::description) {
        let (files, ranks) = (game.geometry.files(), game.geometry.ranks());
        let obstacle = xboard::obstacle(game).map(|words| format!("(XBoard {words})"));
        let gui = if obstacle.is_none() { "XBoard" } else { "" };
        let title = if game.title == game.name { "" } else { &game.title };
        let title = format!("{title} {}", obstacle.unwrap_or_default());
        let title = title.trim_start();
        writeln!(out, "{}", format!("{:width$}  {files:>2} x {ranks:<2}  {gui:6}  {title}", game.name).trim_end())?;
    }
    Ok(())
}
