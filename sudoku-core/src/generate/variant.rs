//! The rules that a series of puzzles is asked to have.

use std::str::FromStr;

use super::kinds::Kind;
use super::request::Request;
use crate::model::{Boxes, Shape, Variant};
use crate::rules::{CAGE, REGION_SUM, VariantWords, split_list};
use crate::support::Error;

/// A variant's words, and those such as `jigsaw` or `thermo`, which ask for new regions or clues
/// each time.
#[derive(Clone, Debug, Default)]
pub(crate) struct RequestedVariant {
    /// Those that hold for every puzzle.
    pub(crate) fixed: VariantWords,
    is_jigsaw: bool,
    kinds: Vec<Kind>,
}

impl FromStr for RequestedVariant {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        let mut words: Vec<&str> =
            split_list(list).map(|word| word.trim_start_matches('@')).collect();
        let mut take =
            |name| words.extract_if(.., |word| word.eq_ignore_ascii_case(name)).count() > 0;
        let is_jigsaw = take("jigsaw");
        let kinds = Kind::all().filter(|kind| take(kind.name())).collect();
        let mut rules = Self { fixed: words.join(" ").parse()?, is_jigsaw, kinds };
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

impl RequestedVariant {
    /// Whether they say what the boxes or regions are, or that there are none.
    pub(crate) fn divide_board(&self) -> bool {
        self.fixed.size().is_some() || self.fixed.is_latin()
    }

    /// A request for any puzzle of `size`, with the `usual` boxes unless the rules give others.
    pub(crate) fn request(&self, size: usize, usual: Option<Shape>) -> Result<Request, Error> {
        let (shape, variant) = self.fixed.fit(size, || usual.map_or(Shape::square(size), Ok))?;
        let (is_jigsaw, kinds) = (self.is_jigsaw, self.kinds.clone());
        for kind in &kinds {
            let (name, rule) = (kind.name(), kind.rules()[0]);
            if size > rule.max_size() {
                let limit = rule.max_size();
                return Err(Error::unsupported(format!(
                    "{name} ends at size {limit}, and this is a {shape}"
                )));
            }
            if *rule == REGION_SUM && !is_jigsaw && variant.boxes == Boxes::Absent {
                return Err(Error::malformed("region-sum needs boxes or regions"));
            }
        }
        if kinds.contains(&Kind::Killer) && variant.clues.iter().any(|clue| *clue.rule == CAGE) {
            return Err(Error::malformed(
                "killer makes its own cages, so it does not go with cage",
            ));
        }
        let variant = (variant != Variant::default()).then_some(variant);
        Ok(Request { variant, is_jigsaw, kinds, ..Request::new(shape, None) })
    }
}
