//! Every rule.

use super::{
    arrow, between, cage, chess, classes, dots, equal, houses, index, inequality, little_killer,
    parity, quad, region_sum, renban, sandwich, skyscraper, thermo, whisper, x_sum, zipper,
};
use crate::model::Rule;

/// The words without a value are written first, in this order.
pub(crate) static RULES: &[&Rule] = &[
    &cage::CAGE,
    &houses::DIAGONAL,
    &houses::WINDOKU,
    &houses::DISJOINT,
    &chess::ANTI_KNIGHT,
    &chess::ANTI_KING,
    &dots::NON_CONSECUTIVE,
    &dots::ALL_WHITE,
    &dots::ALL_BLACK,
    &dots::ALL_XV,
    &dots::WHITE,
    &dots::BLACK,
    &dots::X,
    &dots::V,
    &thermo::THERMO,
    &thermo::SLOW_THERMO,
    &arrow::ARROW,
    &arrow::DOUBLE_ARROW,
    &whisper::WHISPER,
    &renban::RENBAN,
    &renban::NABNER,
    &little_killer::LITTLE_KILLER,
    &cage::SUM,
    &sandwich::SANDWICH,
    &x_sum::X_SUM,
    &skyscraper::SKYSCRAPER,
    &parity::ODD,
    &parity::EVEN,
    &quad::QUAD,
    &equal::PALINDROME,
    &equal::CLONE,
    &between::BETWEEN,
    &between::LOCKOUT,
    &region_sum::REGION_SUM,
    &zipper::ZIPPER,
    &inequality::GREATER,
    &inequality::MAX,
    &inequality::MIN,
    &classes::ENTROPIC,
    &classes::MODULAR,
    &index::COLUMN_INDEX,
    &index::ROW_INDEX,
];

/// The rule that has this word, in any case.
pub(crate) fn rule_named(word: &str) -> Option<&'static Rule> {
    RULES.iter().copied().find(|rule| rule.word.eq_ignore_ascii_case(word))
}
