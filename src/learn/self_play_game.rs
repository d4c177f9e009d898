//! One game of self-play, as a file of games holds it.

use bytes::Buf;
use khanjar_rules::board::{Color, PieceKind};
use khanjar_rules::notation::fen;
use khanjar_rules::{GenType, Move, MoveKind, Position, Variant};
use khanjar_search::eval::Score;

use crate::storage::Malformed;

/// In place of the score of a random move.
const NO_SCORE: i16 = i16::MIN;
const SIGNATURE_BYTES: usize = 6;
const MOVE_BYTES: usize = SIGNATURE_BYTES + size_of::<i16>();
const WINNERS: [Option<Color>; 3] = [Some(Color::White), Some(Color::Black), None];

/// Which game of which run. It seeds the game's random numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId {
    pub seed: u64,
    pub number: u64,
}

#[derive(Clone, Debug)]
pub struct RecordedMove {
    pub before: Position,
    pub mv: Move,
    /// For the side that moved; none for a random move.
    pub score: Option<Score>,
}

#[derive(Clone, Debug)]
pub struct SelfPlayGame {
    pub id: GameId,
    pub moves: Vec<RecordedMove>,
    pub winner: Option<Color>,
}

impl SelfPlayGame {
    pub fn encode(&self) -> Vec<u8> {
        let start = self.moves.first().map_or_else(String::new, |first| fen::format(&first.before));
        let mut bytes = [self.id.seed, self.id.number].map(u64::to_le_bytes).concat();
        bytes.push(self.winner.map_or(2, |winner| winner.index() as u8));
        bytes.extend((start.len() as u16).to_le_bytes());
        bytes.extend(start.bytes());
        for RecordedMove { mv, score, .. } in &self.moves {
            bytes.extend(&mv.signature().to_le_bytes()[..SIGNATURE_BYTES]);
            bytes.extend(score.map_or(NO_SCORE, |score| score.to_bits() as i16).to_le_bytes());
        }
        bytes
    }
}

/// A stored game whose moves have not been replayed yet.
pub struct PackedGame<'a> {
    pub id: GameId,
    winner: Option<Color>,
    start: &'a [u8],
    moves: &'a [[u8; MOVE_BYTES]],
}

impl<'a> PackedGame<'a> {
    pub fn parse(record: &'a [u8]) -> Result<Self, Malformed> {
        let mut bytes = record;
        let id = GameId { seed: bytes.try_get_u64_le()?, number: bytes.try_get_u64_le()? };
        let winner = *WINNERS.get(usize::from(bytes.try_get_u8()?)).ok_or(Malformed("a game has no result"))?;
        let length = bytes.try_get_u16_le()?;
        let (start, moves) = bytes.split_at_checked(length.into()).ok_or(Malformed::TOO_SHORT)?;
        let (moves, []) = moves.as_chunks() else { return Err(Malformed("a game ends within a move")) };
        Ok(Self { id, winner, start, moves })
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    /// The game up to its first illegal move. An earlier release may have allowed one by a rule since corrected.
    pub fn replay(&self, variant: &Variant) -> Result<SelfPlayGame, Malformed> {
        let mut position = str::from_utf8(self.start).ok().and_then(|text| fen::parse(variant, text).ok());
        let mut moves = Vec::new();
        for packed in self.moves {
            let before = position.ok_or(Malformed("a game starts from no valid position"))?;
            let word = u64::from_le_bytes(*packed);
            let (signature, score) = (word % (1 << (8 * SIGNATURE_BYTES)), (word >> (8 * SIGNATURE_BYTES)) as u16);
            let Some(mv) = find_move(&before, signature) else { break };
            position = Some(before.play(mv));
            moves.push(RecordedMove { before, mv, score: (score as i16 != NO_SCORE).then(|| Score::from_bits(score)) });
        }
        Ok(SelfPlayGame { id: self.id, moves, winner: self.winner })
    }
}

fn find_move(position: &Position, signature: u64) -> Option<Move> {
    let (game, from) = (position.description(), Move::origin_in(signature));
    let is_held = |kind: PieceKind| game.allows(MoveKind::DROP) && kind.index() < game.pieces.len();
    if !from.hand_kind().map_or_else(|| game.geometry.exists(from), is_held) {
        return None;
    }
    position.moves(GenType::From(from)).into_iter().find(|mv| mv.signature() == signature)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;

    use super::*;
    use crate::arena::openings::random_move;
    use crate::variants::Catalogue;

    #[test]
    fn a_stored_game_of_every_variant_replays_whole() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for variant in Catalogue::shipped().variants() {
            let (mut position, mut moves) = (fen::start_position(variant).unwrap(), Vec::new());
            while let Some(mv) =
                random_move(&position, &mut rng).filter(|_| moves.len() < 200 && position.outcome().is_none())
            {
                let after = position.play(mv);
                moves.push(RecordedMove { before: std::mem::replace(&mut position, after), mv, score: None });
            }
            let game = SelfPlayGame { id: GameId { seed: 1, number: 2 }, moves, winner: None };
            let replayed = PackedGame::parse(&game.encode()).unwrap().replay(variant).unwrap();
            let line = |game: &SelfPlayGame| game.moves.iter().map(|played| played.mv).collect::<Vec<_>>();
            assert_eq!(line(&replayed), line(&game), "{}", variant.name());
        }
    }
}
