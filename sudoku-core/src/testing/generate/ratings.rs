//! Puzzles have the rating and the hardest technique that were asked for.

use super::variants::with_rules;
use super::{checked, refusal};
use crate::Difficulty::{Easy, Expert, Hard, Medium, Trivial};
use crate::generate::{Generated, Request, Series};
use crate::logic::{Classic, Rater, Ratings, Technique};
use crate::testing::support::{boxes, generated, request};
use crate::{Budget, Shape};

fn rated(least: &str, greatest: &str) -> Request {
    let rating = Some(least.parse().unwrap()..=greatest.parse().unwrap());
    Request { rating, ..request(Shape::CLASSIC, None) }
}

fn ratings(made: &Generated) -> Ratings {
    let mut rater = Rater::default();
    rater.load(Classic::of(made.view()).unwrap(), true, Budget::default());
    while rater.step().unwrap().is_some() {}
    rater.ratings().unwrap()
}

#[test]
fn the_rating_is_in_the_range() {
    let hard = Request { difficulty: Some(Hard), ..rated("4.2", "4.4") };
    for wanted in [rated("1", "1"), rated("0", "1.5"), hard, rated("7", "7.5"), rated("9.2", "12")]
    {
        for made in checked(wanted.clone(), 1) {
            assert!(wanted.rating.clone().unwrap().contains(&ratings(&made).rating));
        }
    }
}

#[test]
fn the_technique_is_the_hardest() {
    for technique in [Technique::NakedSingle, Technique::XWing, Technique::UniqueRectangle] {
        let wanted = Request { technique: Some(technique), ..request(Shape::CLASSIC, None) };
        assert!(checked(wanted, 2).iter().all(|made| ratings(made).hardest == Some(technique)));
    }
}

#[test]
fn no_rating_that_a_grade_has_is_refused_for_it() {
    for difficulty in [Trivial, Easy, Medium, Hard, Expert] {
        for made in generated(request(Shape::CLASSIC, Some(difficulty)), 1, 60) {
            let rating = ratings(&made).rating;
            let both = Request {
                rating: Some(rating..=rating),
                ..request(Shape::CLASSIC, Some(difficulty))
            };
            Series::new(both, 1, Budget::default()).unwrap();
        }
    }
}

#[test]
fn ratings_that_cannot_be_are_refused() {
    let technique = Some(Technique::XWing);
    for (wanted, reason) in [
        (rated("3.3", "3.3"), "no technique rates 3.3"),
        (rated("6.3", "6.4"), "no technique rates 6.3 to 6.4"),
        (rated("12", "13"), "no puzzle is known to rate above 11.9"),
        (Request { technique, ..rated("7", "8") }, "x-wing rates 3.2"),
        (Request { difficulty: Some(Easy), ..rated("7", "8") }, "easy rates 1.2 to 2.3"),
        (Request { technique, ..request(boxes(2, 3), None) }, "not a 6×6"),
        (Request { technique, ..with_rules(9, "killer") }, "only an ordinary 9×9"),
        (Request { technique, ..with_rules(9, "diagonal") }, "only an ordinary 9×9"),
    ] {
        assert!(refusal(wanted).contains(reason), "{reason}");
    }
}
