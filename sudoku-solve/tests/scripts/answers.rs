//! `grade-answers`.

use crate::workspace::Folder;

#[test]
fn a_class_of_thirty_gets_the_right_gradebook() {
    // The first puzzle has two solutions; the second has 11 blanks.
    let script = r"printf '%s\n' ..343412..434321 .2.....2.34.4... > puzzles; mkdir class; cd class
        hand_in() {
            printf '%s\n' $2 $3 > $1.line
            sudoku-convert --to grid $1.line > $1.grid
            sudoku-convert --to triples $1.line > $1.triples
            sed 's/$/\r/' $1.grid > $1.crlf
        }
        hand_in right 1234341221434321 1234341223414123
        hand_in other 2134341212434321 1234341223414123
        hand_in changed 1234341221434321 2134341212434321
        hand_in blank 1234341221434321 .234341223414123
        hand_in clash 1234341221434321 2234341223414123
        cp right.line ./-q; cp right.line 'a b'; cp right.line '=SUM(A1)'
        head -1 right.line > half; cat right.line right.line > twice; touch empty
        head -c 5000 ../bin/sudoku-check > binary; ln -s /dev/zero endless; mkfifo hang; ln -s absent dangling
        cd ..; grade-answers puzzles class | cut -d, -f1-5";
    let mut expected = vec![
        "'-q,valid,2,2,100".to_owned(),
        "'=SUM(A1),valid,2,2,100".into(),
        "a b,valid,2,2,100".into(),
        "half,mismatch,1,2,50".into(),
        "twice,mismatch,2,2,100".into(),
    ];
    expected.extend(
        ["empty", "binary", "endless", "hang", "dangling"]
            .map(|name| format!("{name},error,0,2,0")),
    );
    // A blank leaves 10 of 11 cells to their credit and this clash 9; each is averaged with 100.
    let kinds = [
        ("right", "valid,2,2,100"),
        ("other", "valid,2,2,100"),
        ("changed", "mismatch,1,2,50"),
        ("blank", "incomplete,1,2,95"),
        ("clash", "invalid,1,2,90"),
    ];
    for (name, grade) in kinds {
        expected.extend(
            ["line", "grid", "triples", "crlf"].map(|format| format!("{name}.{format},{grade}")),
        );
    }
    expected.sort();
    assert_eq!(expected.len(), 30);
    assert_eq!(
        Folder::new("class").run(script),
        format!("file,status,solved,puzzles,score\n{}\n", expected.join("\n"))
    );
}

#[test]
fn words_and_copies_around_an_answer_cost_nothing_but_a_wrong_answer_does() {
    let script = r#"echo .2.....2.34.4... > puzzle; mkdir class; cd class; touch .DS_Store
        right='1 2 3 4\n3 4 1 2\n2 3 4 1\n4 1 2 3\n'
        printf %b 'My answer:\n' "$right" 'Signed: ________________\nTimes: a 1.23, b 2.01, c 0.44, d 3.10\n' > titled
        printf %b '20261234\n' "$right" > numbered
        printf %b '4312\n1234\n3412\n2341\n4123\n' > numbered-alike
        { cat ../puzzle titled ../puzzle; } > with-copies; cp ../puzzle copy
        { yes 1234341223414123 | head -101; echo 2234341223414123; } > wrong-at-last
        { echo 2234341223414123; cat titled; } > wrong-at-first
        cd ..; grade-answers --timeout 0 puzzle class | cut -d, -f1-5
        grade-answers --last --timeout inf puzzle class | grep wrong | cut -d, -f1-5"#;
    assert_eq!(
        Folder::new("chatter").run(script),
        "file,status,solved,puzzles,score\ncopy,incomplete,0,1,0\nnumbered,valid,1,1,100\n\
         numbered-alike,valid,1,1,100\ntitled,valid,1,1,100\nwith-copies,valid,1,1,100\n\
         wrong-at-first,invalid,0,1,81\nwrong-at-last,invalid,0,1,81\n\
         wrong-at-first,valid,1,1,100\nwrong-at-last,invalid,0,1,81\n"
    );
}

#[test]
fn a_check_that_could_not_run_is_an_error() {
    let script = r#"echo .2.....2.34.4... > puzzle; mkdir class; echo 1234341223414123 > class/right
        grade-answers class/right/x class; echo $?
        echo 12 > bad; grade-answers bad class 2> /dev/null; echo $?
        mv bin/sudoku-check real
        printf '#!/bin/sh\ncase $* in *--every*) ./real "$@"; exit 101 ;; esac; exec ./real "$@"' > bin/sudoku-check
        chmod +x bin/sudoku-check; grade-answers puzzle class | tail -1"#;
    assert_eq!(
        Folder::new("unchecked").run(script),
        "grade-answers: class/right/x: Not a directory\n2\n2\n\
         right,error,0,1,0,could not be checked (sudoku-check ended with 101)\n"
    );
}
