//! The rules that a series of puzzles is asked to have.

use std::str::FromStr;

use super::request::Request;
use crate::model::{Shape, Variant};
use crate::rules::{VariantWords, split_list};
use crate::support::Error;

/// A variant's words, and `jigsaw` or `killer`, which ask for new regions or cages each time.
#[derive(Clone, Debug, Default)]
pub struct NewRules {
    /// Those that hold for every puzzle.
    pub fixed: VariantWords,
    is_jigsaw: bool,
    is_killer: bool,
}

impl FromStr for NewRules {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        let mut words: Vec<&str> =
            split_list(list).map(|word| word.trim_start_matches('@')).collect();
        let mut take =
            |name| words.extract_if(.., |word| word.eq_ignore_ascii_case(name)).count() > 0;
        let (is_jigsaw, is_killer) = (take("jigsaw"), take("killer"));
        let mut rules = Self { fixed: words.join(" ").parse()?, is_jigsaw, is_killer };
        if is_jigsaw {
            if rules.divide_board() {
                return Err(Error::malformed(
                    "jigsaw makes its own regions, so it does not go with box, latin or regions",
                ));
            }
            // Until a puzzle gets its regions, its board has no boxes.
            rules.fixed = format!("latin {}", words.join(" ")).parse()?;
        }
        Ok(rules)
    }
}

impl NewRules {
    /// Whether they say what the boxes or regions are, or that there are none.
    pub fn divide_board(&self) -> bool {
        self.fixed.size().is_some() || self.fixed.is_latin()
    }

    /// Whether every puzzle has the same.
    pub fn are_fixed(&self) -> bool {
        !self.is_jigsaw && !self.is_killer
    }

    /// A request for any puzzle of `size`, with the `usual` boxes unless the rules give others.
    pub fn request(&self, size: usize, usual: Option<Shape>) -> Result<Request, Error> {
        let (shape, variant) = self.fixed.fit(size, || usual.map_or(Shape::square(size), Ok))?;
        let Self { is_jigsaw, is_killer, .. } = *self;
        if is_killer && variant.names().contains(&"killer") {
            return Err(Error::malformed(
                "killer makes its own cages, so it does not go with cage",
            ));
        }
        let variant = (variant != Variant::default()).then_some(variant);
        Ok(Request { variant, is_jigsaw, is_killer, ..Request::new(shape, None) })
    }
}
