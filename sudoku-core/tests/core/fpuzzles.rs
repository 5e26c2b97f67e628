//! The files and links of f-puzzles.

use itertools::Itertools;
use serde_json::{Value, json};
use sudoku_core::{Format, Puzzle, Reader, Solver};

const PUZZLE: &str = "12.....2.34.4...";

/// A 4×4 with a given, a player's entry and a wrong solution, and with these further fields.
fn file(fields: Value) -> String {
    let mut grid = vec![vec![json!({}); 4]; 4];
    (grid[0][0], grid[0][1]) = (json!({"value": 1, "given": true}), json!({"value": 2}));
    let mut file = json!({"size": 4, "grid": grid, "solution": [1, 2, 3, 4], "ratio": []});
    file.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    file.to_string()
}

fn read(text: &str) -> Vec<Result<String, String>> {
    let turns = Reader::new(text.as_bytes()).puzzles();
    turns.map(|turn| turn.map(|it| it.to_string()).map_err(|error| error.to_string())).collect()
}

#[test]
fn fields_become_words() {
    let cases = [
        (json!({"antiking": false, "author": "A"}), ""),
        (json!({"diagonal+": true, "diagonal-": true}), "@diagonal "),
        (json!({"diagonal+": true}), "@cage=:r4c1,r3c2,r2c3,r1c4 "),
        (json!({"killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}), "@cage=3:r1c1,r1c2 "),
        (
            json!({"arrow": [{"cells": ["R2C2"], "lines": [["R2C2", "R2C3"], ["R2C2", "R3C2"]]}]}),
            "@arrow=r2c2:r2c3 @arrow=r2c2:r3c2 ",
        ),
        (
            json!({"sandwichsum": [{"cell": "R5C2", "value": "0"}, {"cell": "R0C1"}]}),
            "@sandwich=0:r4c2,r3c2 ",
        ),
        (
            json!({"littlekillersum": [{"cell": "R0C1", "direction": "DR", "value": "7"}]}),
            "@little-killer=7:r1c2,r2c3 ",
        ),
        (json!({"size": 4.0, "killercage": [{"cells": ["R1C1"], "value": 1.0}]}), "@cage=1:r1c1 "),
        (json!({"killercage": [{"cells": ["R1C1"], "value": "1.0"}]}), "@cage=1:r1c1 "),
        (json!({"nonconsecutive": true}), "@non-consecutive "),
        (json!({"negative": ["ratio"]}), "@all-black "),
        (
            json!({"renban": [{"lines": [["R3C1", "R3C2"]]}], "line": [{"lines": [["R3C2", "R3C1"]]}]}),
            "@renban=r3c1,r3c2 ",
        ),
        (json!({"cage": [{"cells": ["R1C1"], "value": "msgcorrect: Well done"}]}), ""),
    ];
    for (fields, words) in cases {
        assert_eq!(read(&file(fields)), [Ok(format!("{words}1..............."))]);
    }
}

#[test]
fn what_may_be_a_rule_is_refused_by_name_and_spares_its_neighbours() {
    let link = PUZZLE.parse::<Puzzle>().unwrap().to_text(Format::Sudokupad).unwrap();
    let cases = [
        (file(json!({"size": 4.5})), "'4.5' is not a number"),
        (file(json!({"boxindexer": [{"cells": ["R1C1"]}]})), "'boxindexer'"),
        (file(json!({"circle": [{"cells": ["R2C2"]}]})), "the circle at r2c2 is only drawn"),
        (file(json!({"thermometer": [{"lines": [["R1C1", "R1C5"]]}]})), "r1c5 is off the board"),
        (file(json!({"killercage": [{"cells": ["R1C1"], "value": "x"}]})), "'x' is not a number"),
        (file(json!({"size": 9})), "as 'size' says"),
        ("https://sudokupad.app/8bNmDd4J9G".into(), "a name on a server"),
        (format!("https://sudokupad.app/scl{}", "N4Ig".repeat(9)), "scl format"),
        (link[..link.len() / 2].into(), "damaged or cut short"),
        (format!("https://f-puzzles.com/?load={}", "N4Ig".repeat(5000)), "over the limit"),
    ];
    for (text, cause) in cases {
        let turns = read(&format!("{PUZZLE}\n{text}\n{PUZZLE}\n"));
        assert!(
            matches!(&turns[..], [Ok(_), Err(error), Ok(_)] if error.contains(cause)),
            "{cause}: {turns:?}"
        );
    }
}

#[test]
fn a_link_survives_what_programs_do_to_it() {
    let puzzle: Puzzle = format!("@thermo=r1c1,r1c2 {PUZZLE}\tZółw").parse().unwrap();
    let link = puzzle.to_text(Format::Sudokupad).unwrap();
    let payload = link.trim().strip_prefix("https://sudokupad.app/fpuzzles").unwrap();
    assert!(payload.starts_with("N4Ig") && payload.contains('+'));
    let links = [
        format!("https://www.f-puzzles.com/?load={}", payload.replace('+', " ")),
        format!(
            "See <https://sudokupad.app/sudoku/fpuz{}?setting-nogrid=1>.",
            payload.replace('+', "%2B")
        ),
        format!("https://sudokupad.svencodes.com/?puzzleid=fpuzzles{payload}&x=1"),
    ];
    for link in links {
        assert_eq!(link.parse::<Puzzle>().unwrap(), puzzle, "{link}");
    }
}

#[test]
fn what_is_written_reads_back_with_the_same_solutions() {
    let variants = "diagonal latin regions=1112/1222/3334/3444 anti-knight disjoint cage=5:r1c1,r2c2 \
        cage=:r1c1,r3c3 thermo=r2c2,r1c1,r1c2 slow-thermo=r1c1,r2c3 arrow=r1c1:r2c2,r3c3 white=2:r1c1,r1c2 \
        black=r1c1,r1c2 v=r1c1,r1c2 whisper=r1c1,r1c2 renban=r1c1,r2c2,r3c3 little-killer=7:r1c2,r2c3 \
        little-killer=3:r4c1 sandwich=2:r1c4,r1c3 odd=r1c1,r2c3 even=r1c1 quad=1,1:r2c2 palindrome=r1c1,r2c2,r3c3 \
        between=r1c1,r1c2,r1c3 region-sum=r1c1,r1c2,r1c3 max=r2c2 min=r2c2 non-consecutive all-black all-xv \
        all-white,white=r1c1,r1c2 x-sum=3:r4c2,r3c2 skyscraper=2:r1c1,r1c2 clone=r1c1:r3c3 modular=r1c1,r1c2,r1c3 \
        zipper=r1c1,r1c2,r1c3 nabner=r1c1,r2c3 double-arrow=r1c1,r1c2,r1c3 lockout=r1c1,r1c2,r1c3 \
        column-index=r1c1 row-index=r1c2";
    let marked = format!("12..{}", "1234".repeat(15));
    let texts = variants.split_whitespace().map(|words| format!("@{words} {}", ".".repeat(16)));
    let solutions = |puzzle: &Puzzle| {
        let found = Solver::new().solutions(puzzle).map(|it| it.unwrap().cells().to_vec());
        found.sorted().collect_vec()
    };
    for (text, format) in
        texts.chain([marked]).cartesian_product([Format::Fpuzzles, Format::Sudokupad])
    {
        let puzzle: Puzzle = text.parse().unwrap();
        let again: Puzzle = puzzle.to_text(format).unwrap().parse().unwrap();
        assert_eq!(solutions(&again), solutions(&puzzle), "{text}");
    }
}

#[test]
fn a_rule_that_the_format_lacks_is_not_written() {
    for words in ["@sum=3:r1c1,r1c2", "@greater=r1c1,r1c2", "@non-consecutive @black=r1c1,r1c2"] {
        let puzzle: Puzzle = format!("{words} {PUZZLE}").parse().unwrap();
        assert!(puzzle.to_text(Format::Fpuzzles).unwrap_err().to_string().contains("has no field"));
    }
}
