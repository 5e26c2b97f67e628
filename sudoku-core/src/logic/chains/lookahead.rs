//! Tells that a puzzle's rating will rise no more, long before its steps would.
//!
//! What a single, a formation or a simple chain strikes out, it or easier steps still strike out
//! once other candidates have gone. So if those up to some rating finish a board in any order, the
//! scale needs no harder step either, whichever it takes. Here many are taken at once.

use super::closure::struck_by_formations;
use super::reach::{Network, Reach, with_reach};
use super::selection::{Kind, Rank};
use crate::logic::classic::board::Board;
use crate::logic::geometry::CandidateSet;
use crate::logic::rating::Rating;
use crate::logic::technique::Technique;

/// The board at which the steps up to a rating were stuck.
#[derive(Default)]
pub(in crate::logic) struct Lookahead(Option<(Board, Rating)>);

impl Lookahead {
    /// Whether steps up to `rating` are sure to finish a board that has one solution and no single.
    /// It can only have lost candidates since the last call.
    pub(in crate::logic) fn finishes(&mut self, board: &Board, rating: Rating) -> bool {
        // Below that, the steps that are left are too quick to be worth saving.
        if rating < Technique::XyChain.least_rating() {
            return false;
        }
        let (ahead, tried) = self.0.get_or_insert_with(|| (board.clone(), Rating::default()));
        let mut struck = *ahead.candidates() - board.possible();
        if std::mem::replace(tried, rating) == rating && struck.is_empty() {
            return false;
        }
        loop {
            ahead.strike_with_singles(struck);
            if ahead.cells_with_counts(2, 9) == 0 {
                return true;
            }
            struck = struck_by_formations(ahead);
            if struck.is_empty() {
                struck = struck_by_chains(ahead, rating);
            }
            if struck.is_empty() {
                return false;
            }
        }
    }
}

fn struck_by_chains(board: &Board, most: Rating) -> CandidateSet {
    let rating =
        |links: u32| Rank::new(Technique::XyChain.least_rating(), 2 * links + 2, Kind::Xy).rating;
    let network = &Network::new(board);
    with_reach!(network, reach => {
        let mut links = 1;
        while rating(links) <= most && reach.advance() {
            links += 1;
        }
        reach.refuted(board)
    })
}
