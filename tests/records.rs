//! Records through several tools: nothing is lost, and each tool takes what the last one gave.

use crate::shell::{BOTH_TRUE, Folder};

/// Runs `script` with a puzzle in `$P` and its solution in `$S`, and names those in the output.
fn run(name: &str, script: &str) -> String {
    let (puzzle, solution) = ("12.....2.34.4...", "1234341223414123");
    let output = Folder::new(name).run(&format!("P={puzzle} S={solution}\n{script}"));
    output.replace(puzzle, "$P").replace(solution, "$S")
}

#[test]
fn gen_fill_check_holds_for_records_and_other_boards() {
    let script = r#"for flags in "--to jsonl" "--to table" "--box 2x8" "--variant killer" "--size 6 --to json" \
            "--size 6 --to table" "--size 36 --to jsonl" "--variant jigsaw --to jsonl"; do
            sudoku-gen --seed 1 $flags | sudoku-fill | sudoku-check
        done"#;
    assert_eq!(run("pipelines", script), BOTH_TRUE.repeat(8));
}

#[test]
fn check_judges_what_an_earlier_tool_added() {
    let script = r#"check() { printf '%s\n' "$1" | sudoku-check --summary "${@:2}" 2> /dev/null; }
        check '{"puzzle":"'$P'","filled":"'$P'","result":"solved","solution":"'$S'"}'
        check '{"puzzle":"'$P'","solution":"'$S'"}'
        check '{"puzzle":"'$P'","result":"unsolvable","solution":null}'
        check '{"puzzle":"'$P'","filled":"'$S'"}' --column puzzle
        check '{"puzzle":"'$P'","filled":"2143341212344321"}'
        check '{"puzzle":"'$P'","filled":"123"}'
        echo $P > puzzle; sudoku-fill --to table puzzle | sudoku-check --against puzzle --summary"#;
    let statuses =
        ["valid", "incomplete", "incomplete", "incomplete", "mismatch", "error", "valid"];
    assert_eq!(run("added", script), statuses.map(|status| format!("{status}\t1\n")).concat());
}

#[test]
fn a_table_comes_out_as_a_table_unless_it_is_counted() {
    let script = r#"printf 'id,puzzle,label\n007,%s,Monday\n' $P > t.csv
        sudoku-solve t.csv; sudoku-fill t.csv; sudoku-fill --grade t.csv; sudoku-convert --dedupe t.csv
        sudoku-solve --count t.csv; sudoku-solve --to line t.csv
        sudoku-convert --to pretty t.csv | head -1"#;
    let expected = "id,puzzle,label,result,solution\n007,$P,Monday,solved,$S\n\
                    id,puzzle,label,filled\n007,$P,Monday,$S\n\
                    id,puzzle,label,grade,technique,clues\n007,$P,Monday,easy,naked-single,6\n\
                    id,puzzle,label\n007,$P,Monday\n\
                    1\n$S\t007 Monday\nMonday\n";
    assert_eq!(run("tables", script), expected);
}

#[test]
fn a_replaced_value_moves_aside() {
    let script = r#"for own in '"'$S'"' null '"?"' '"?","solution_old":"!"'; do
            echo '{"puzzle":"'$P'","solution":'$own'}' | sudoku-solve
        done"#;
    let expected = [
        r#"{"puzzle":"$P","solution":"$S","result":"solved"}"#,
        r#"{"puzzle":"$P","solution":"$S","result":"solved"}"#,
        r#"{"puzzle":"$P","solution":"$S","result":"solved","solution_old":"?"}"#,
        r#"{"puzzle":"$P","solution":"$S","solution_old":"?","result":"solved","solution_old_old":"!"}"#,
    ];
    assert_eq!(run("replaced", script), expected.join("\n") + "\n");
}

#[test]
fn a_field_without_a_column_is_an_error_that_names_it() {
    let script = r#"printf '{"puzzle":"'$P'",%s}\n' '"a":1,"b":2' '"b":3,"a":4,"c":null' '"x":5,"y":6' |
        sudoku-convert --to table; echo $?"#;
    let expected = "puzzle,a,b\n$P,1,2\n$P,4,3\n$P,,\nsudoku-convert: <stdin>:3: a table has the columns \
                    of its first record, and none for 'x' or 'y'; use --to jsonl\n2\n";
    assert_eq!(run("columns", script), expected);
}

#[test]
fn shuffling_moves_every_grid_of_a_record_alike_and_keeps_its_form() {
    let script = r#"Z=${P//./0}; ROWS=$(echo $S | sudoku-convert --to json)
        echo '{"in":{"n":1,"puzzle":"'$Z'"},"out":{"rows":'$ROWS'}}' | sudoku-convert --shuffle --copies 20 > new
        sudoku-check --answer out.rows --summary new; sudoku-check --column in_old.puzzle --answer out_old.rows --summary new
        grep -c '^{"in":{"n":1,"puzzle":"[0-4]\{16\}"},"out":{"rows":\[\[' new
        [ $(sudoku-convert --to line new | sort -u | wc -l) -gt 10 ] && echo varied
        echo ..343412..434321 | sudoku-solve --possible --to jsonl | sudoku-convert --shuffle --seed 1 > new
        sudoku-solve --possible new | grep -c possible_old_old
        echo '{"question":"Solve '$P', please."}' | sudoku-convert --shuffle | grep -c '^{"question":"Solve [1-4.]*, please."'"#;
    assert_eq!(run("shuffled", script), "valid\t20\nvalid\t20\n20\nvaried\n0\n1\n");
}

#[test]
fn a_revised_puzzle_takes_the_place_of_the_old() {
    let script = r#"printf 'board,id\n%s,1\n' $S > full.csv; sudoku-gen --reduce full.csv > less.csv
        head -1 less.csv; tail -1 less.csv | cut -d, -f2-; sudoku-solve --spare --to line less.csv
        echo 12.............. | sudoku-solve --to jsonl | sudoku-gen --complete - -n 20 | sudoku-check --summary"#;
    assert_eq!(run("revised", script), "board,id,board_old\n1,$S\nnone\nvalid\t20\n");
}

#[test]
fn text_in_a_table_is_harmless_and_reads_back() {
    let record =
        r#"{"puzzle":"$P","a":"\u001b[31m\u009b","b":"'=1","c":"x;=1","d":"_x001B_","e":"-5"}"#;
    let script = format!(
        "cat > in <<END\n{}\nEND\nsudoku-convert --to table in | tee t | tail -1; sudoku-convert --to jsonl t",
        record.replace('\\', "\\\\")
    );
    let row = r#"$P,_x001B_[31m_x009B_,''=1,"x;=1",_x005F_x001B_,-5"#;
    assert_eq!(run("text", &script), format!("{row}\n{record}\n"));
}

#[test]
fn check_writes_a_record_for_a_malformed_one_too() {
    let script = r#"printf '{"id":%s,"puzzle":"%s"}\n' 1 123 2 $S | sudoku-check --to table 2> /dev/null | cut -d, -f1-3
        printf '%s\n' 123434122341412 $S | sudoku-check --to table 2> /dev/null | cut -d, -f1-2"#;
    let expected = "id,puzzle,status\n1,123,error\n2,$S,valid\npuzzle,status\n,error\n$S,valid\n";
    assert_eq!(run("malformed", script), expected);
}

#[test]
fn a_rating_goes_before_the_label() {
    let script = r#"sudoku-gen --difficulty trivial --to line | sudoku-fill --rate --to line |
        sudoku-fill --rate --to line | cut -f2"#;
    assert_eq!(run("rating", script), "ED=1.0/1.0/1.0 trivial\n");
}

#[test]
fn no_default_drops_marks_or_spoils_a_file() {
    let script = r#"echo 12..1234123412341234123412341234123412341234123412341234123.1234 > marked
        sudoku-convert marked 2> /dev/null; echo $?; sudoku-convert --dedupe marked | cmp - marked
        sudoku-gen -n 2 --to svg 2> /dev/null | grep -c '</svg>'; echo ${PIPESTATUS[0]}
        echo $P > a; sudoku-solve a >> a; sudoku-solve < a >> a; sudoku-check --against a marked >> a; cat a"#;
    let refusal = |tool, name| format!("sudoku-{tool}: {name}: this input is also the output\n");
    let refusals = [refusal("solve", "a"), refusal("solve", "<stdin>"), refusal("check", "a")];
    assert_eq!(run("defaults", script), format!("2\n1\n2\n{}$P\n", refusals.concat()));
}

#[test]
fn a_line_keeps_the_solution_beside_it_unless_a_format_is_named() {
    let script = r#"echo $P,$S,hard > both; sudoku-convert --dedupe both | sudoku-convert --to same
        sudoku-convert --to line both
        sudoku-convert --shuffle --copies 9 both | sudoku-check --answer solution --summary"#;
    assert_eq!(run("beside", script), "$P\t$S\thard\n$P\thard\nvalid\t9\n");
}

#[test]
fn other_formats_after_a_table_are_an_error() {
    let script = r#"printf 'id,puzzle\n1,%s\n' $P > table; echo $P > line
        sudoku-solve line table | sudoku-check --summary; sudoku-solve table line &> /dev/null; echo $?"#;
    assert_eq!(run("after-table", script), "valid\t2\n2\n");
}

#[test]
fn other_bytes_pass_into_text_and_are_refused_in_unicode() {
    let script = r#"printf 'puzzle,name\n%s,Z\xf3\xb3w\n' $P > polish
        sudoku-solve polish | sudoku-convert --encoding windows-1250 --to line
        sudoku-check --to jsonl polish 2> /dev/null | grep -c '"status":"error".*--encoding'"#;
    assert_eq!(run("bytes", script), "$P\tZółw solved\n1\n");
}
