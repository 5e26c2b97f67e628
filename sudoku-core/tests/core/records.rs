//! Which field of a record is its puzzle, and which fields are its rules.

use itertools::Itertools;
use sudoku_core::Reader;

const PUZZLE: &str = "12.....2.34.4...";
const OTHER: &str = "..2..4.....31...";
const SOLUTION: &str = "1234341223414123";

/// Each turn as a line or a message. `<P>`, `<Q>` and `<S>` stand for the grids above.
fn read(text: &str) -> Vec<String> {
    let names = [("<P>", PUZZLE), ("<Q>", OTHER), ("<S>", SOLUTION)];
    let text = names.iter().fold(text.to_owned(), |text, (name, grid)| text.replace(name, grid));
    let turns = Reader::new(text.as_bytes()).puzzles().map(|turn| match turn {
        Ok(puzzle) => puzzle.to_string(),
        Err(error) => error.to_string(),
    });
    turns
        .map(|turn| names.iter().fold(turn, |turn, (name, grid)| turn.replace(grid, name)))
        .collect()
}

fn assert_refused((record, cause): (&str, &str)) {
    let turns = read(record);
    assert!(matches!(&turns[..], [error] if error.contains(cause)), "{record}: {turns:?}");
}

#[test]
fn the_puzzle_is_found_among_the_fields() {
    let records = [
        r#"{"solution":"<S>","quiz":"<P>"}"#,
        r#"{"attempt":"<Q>","Initial_Board":"<P>"}"#,
        r#"{"grid":"<S>","task":"<P>"}"#,
        r#"{"a":"<S>","b":"<P>"}"#,
        r#"{"puzzle":"<P>","half a pair \ud83d":1}"#,
        r#"{"history":[{"board":"<Q>"}],"board":"<P>"}"#,
        r#"{"id":"1234567890123456","note":"order 1200340021004300 shipped","b":"<P>"}"#,
        r#"{"puzzle":17,"data":"<P>"}"#,
        r#"{"question":"Solve this one.","data":"<P>"}"#,
        r#"{"question":"Solve 1200000203404000 for me.","answer":"<S>"}"#,
        r#"{"prompt":"Use 1 to 4.\n1 2 0 0\n0 0 0 2\n0 3 4 0\n4 0 0 0\nGo!","ideal":"<S>"}"#,
        r#"{"messages":[{"content":"Solve: <P>"},{"content":"<S>"}]}"#,
        r#"{"new":{"grids":[{"value":"<P>","solution":"<S>"}]}}"#,
        r#"{"x":"<P>","filled":"<Q>","x_old":"<Q>"}"#,
        r#"{"puzzle":"<P>","cages":[],"diagonal":false,"variant":"classic","region":"EU"}"#,
        "{'board': '<P>', 'solved': False}",
        "x,y\n<P>,<S>",
        "Weekly report,\n,\nquiz,note\n<P>,<S>",
        "Weekly report,,,,\n,,,,\nquiz,note,,,\n<P>,<S>,,,",
        "#,Puzzle\n#1,<P>",
        "puzzle\n<P>",
    ];
    for record in records {
        assert_eq!(read(record), ["<P>"], "{record}");
    }
    assert_eq!(read(r#"{"id":1,"data":"<S>"}"#), ["<S>"]);
}

#[test]
fn a_solution_never_takes_the_place_of_a_broken_puzzle() {
    let cases = [
        (r#"{"board":"n/a","full":"<S>"}"#, "field 'board'"),
        (r#"{"question":"Solve it.","full":"<S>"}"#, "field 'question'"),
        (r#"{"input":null,"output":"<S>"}"#, "no field of this record"),
        (r#"{"a":"12.....2.34.4..","b":"<S>"}"#, "15 symbols"),
        (r#"{"ground_truth":"<S>"}"#, "no field of this record"),
        (r#"{"start":{"grid":"<P>"},"end":{"grid":"<S>"}}"#, "could each be"),
        (r#"{"a":"<P>","b":"<Q>"}"#, "'a' and 'b' could each be"),
        ("quiz,full\n,<S>", "field 'quiz'"),
        ("id,quiz,full\n<P>,<S>", "the row has 2 fields"),
    ];
    cases.into_iter().for_each(assert_refused);
}

#[test]
fn rules_in_fields_are_read_or_refused() {
    let records = [
        r#"{"puzzle":"<P>","Variant":["diagonal"]}"#,
        r#"{"game":{"puzzle":"<P>","variant":"@diagonal"}}"#,
        r#"{"variant":"diagonal","game":{"puzzle":"<P>"}}"#,
        r#"{"puzzle":"<P>","diagonal":true}"#,
        "puzzle,VARIANT\n<P>,['diagonal']",
        "puzzle,diagonal\n<P>,True",
        r#"{"puzzle":"@diagonal <P>"}"#,
        r#"{"prompt":"Solve this.\n@diagonal\n12..\n...2\n.34.\n4..."}"#,
        "name\tpuzzle\tsolution\nX\t@diagonal <P>\t<S>",
    ];
    for record in records {
        assert_eq!(read(record), ["@diagonal <P>"], "{record}");
    }
    let cases = [
        (r#"{"puzzle":"<P>","variant":"diagonl"}"#, "diagonal"),
        (r#"{"puzzle":"@diagonl <P>","other":"<Q>"}"#, "diagonal"),
        (r#"{"puzzle":"<P>\n@diagonal"}"#, "no puzzle follows"),
        (r#"{"puzzle":"<P>","variant":"killer"}"#, "field 'variant'"),
        (r#"{"puzzle":"<P>","cages":[[3,[0,1]]]}"#, "'cages'"),
        (r#"{"puzzle":"<P>","regions":"1122112233443344"}"#, "'regions'"),
        (r#"{"puzzle":"<P>","visual_elements":"[{\"type\":\"arrow\"}]"}"#, "'visual_elements'"),
        (r#"{"puzzle":"<P>","main_diagonals":true}"#, "'main_diagonals'"),
        (r#"{"killer":[{"quiz":"<P>"},{"quiz":"<Q>"}]}"#, "'killer'"),
        (r#"{"thermo":true,"games":["<P>","<Q>"]}"#, "'thermo'"),
        ("puzzle,Killer Cages\n<P>,\"[[3,0,1]]\"", "'Killer Cages'"),
    ];
    cases.into_iter().for_each(assert_refused);
}

#[test]
fn an_object_gives_all_of_its_list() {
    assert_eq!(read(r#"{"count":2,"all":["<P>","<Q>"]}"#), ["<P>", "<Q>"]);
    let collections = [
        r#"{"easy":[{"quiz":"<P>"}],"version":2,"hard":[{"quiz":"<Q>"}]}"#,
        r#"{"0":"<P>","1":"<Q>"}"#,
        r#"{"single_solution_puzzles":["<P>","<Q>"]}"#,
        r#"{"levels":{"easy":{"1":{"puzzle":"<P>"}},"hard":{"1":{"puzzle":"<Q>"}}}}"#,
        r#"{"easy":{"grids":[{"value":"<P>"}]},"last":{"value":"<Q>"}}"#,
    ];
    for collection in collections {
        assert_eq!(read(collection), ["<P>", "<Q>"], "{collection}");
    }
    let turns =
        read(r#"{"variant":"diagonal","a":{"games":[{"quiz":"<P>"},{"quiz":""},{"quiz":"<Q>"}]}}"#);
    assert!(
        matches!(&turns[..], [a, b, c] if a == "@diagonal <P>" && b.contains("in 'games': in '1': field 'quiz'") && c == "@diagonal <Q>"),
        "{turns:?}"
    );
}

#[test]
fn a_stray_number_or_an_odd_label_lets_no_other_puzzle_out() {
    let cases = [
        ("@diagonal\n7\n<P>", "3:1"),
        ("@diagonal\n4\n16\n16\n1 1 1", "5:1"),
        ("@diagonal\n4\n4\n1\n1 1 1", "5:1"),
    ];
    for (text, place) in cases {
        let turns = read(&format!("<Q>\n{text}\n\n<Q>"));
        assert!(
            matches!(&turns[..], [_, error, last] if error.starts_with(place) && last == "<Q>"),
            "{turns:?}"
        );
    }
    let word = "1..".repeat(27);
    for label in ["C++ at 12: 30", "from https://sudokupad.app/8bNmDd4J9G"] {
        let line = format!("{word}\t{label}");
        assert_eq!(read(&line), [line]);
    }
}

#[test]
fn a_damaged_row_costs_only_itself() {
    for row in ["<P>,\"open", "<P>", "<P>,a,b", "<P>,\"a\"\"", "12,a"] {
        let turns = read(&format!("puzzle,note\n{row}\n<Q>,\"two\nlines\"\n<P>,b\n"));
        assert!(turns[0].starts_with("2:1: ") && turns[1..] == ["<Q>", "<P>"], "{row}: {turns:?}");
    }
}

#[test]
fn joined_tables_keep_their_own_columns() {
    let turns =
        read("quiz,solution\n<P>,<S>\nsolution,quiz\n<S>,<Q>\nsolution,quiz\n<S>,<P>\n\n<Q>\n");
    assert_eq!(turns.iter().join(" "), "<P> <Q> <P> <Q>");
}
