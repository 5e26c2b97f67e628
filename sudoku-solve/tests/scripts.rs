//! The scripts that are installed with the tools.
#![cfg(unix)]

mod workspace;

use crate::workspace::Folder;

#[test]
fn sudoku_prints_a_verdict_and_succeeds_whichever_it_is() {
    let script = r"printf '4\n3 0 0 1\n2 1 0 0\n0 0 0 2\n4 2 1 0\n' > '-a b'; sudoku '-a b'; echo $?
        sudoku <(echo 223.341223414123) 2> /dev/null | sed -n 1,2p; echo ${PIPESTATUS[0]}
        sudoku absent; echo $?";
    assert_eq!(
        Folder::new("sudoku").run(script),
        "Complete puzzle? true\nValid puzzle? true\n4\n3 4 2 1 \n2 1 3 4 \n1 3 4 2 \n4 2 1 3 \n\n0\n\
         Complete puzzle? true\nValid puzzle? false\n0\n\
         sudoku-fill: absent: No such file or directory\n2\n"
    );
}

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

const PUZZLES: &str = r#"mkdir puzzles
    echo 1234341223414123 > puzzles/-valid; echo 1234234134124123 > 'puzzles/in valid'
    echo .2.....2.34.4... > puzzles/=stuck; echo 123....4........ > puzzles/none
    program() { printf '#!/bin/bash\n%s\n' "$1" > program; chmod +x program; }
    grade() { grade-program "$@" puzzles | cut -d, -f2 | tail -n +2 | xargs; echo ${PIPESTATUS[0]}; }
"#;

#[test]
fn right_programs_pass_and_wrong_ones_fail() {
    let script = r#"grade sudoku; grade --solver sudoku-solve
        program 'sudoku-solve "$1" | sudoku-check'; grade ./program
        program 'echo "Complete puzzle? true"; echo "Valid puzzle? true"'; grade ./program
        program 'echo 1234341223414123'; grade --solver ./program
        grade --solver cat; grade-program sudoku puzzles | cut -d, -f1 | tr '\n' ' '"#;
    let all_pass = "pass pass pass pass\n0\n".repeat(3);
    assert_eq!(
        Folder::new("programs").run(&format!("{PUZZLES}{script}")),
        all_pass
            + "pass pass fail fail\n1\npass pass pass fail\n1\npass fail pass pass\n1\nfile '-valid '=stuck in valid none "
    );
}

#[test]
fn a_program_that_misbehaves_costs_only_its_row_and_leaves_nothing_running() {
    let script = r#"program 'case $1 in
            *stuck) sleep 1000 & echo $! >> started; setsid sleep 1000 & echo $! >> started; wait ;;
            *in\ valid) yes ;;
            *none) kill -SEGV $$ ;;
            *) sleep 1000 & echo $! >> started; sudoku "$1" ;;
        esac'
        grade --timeout 3 ./program; wc -l < started
        for pid in $(cat started); do kill -0 $pid 2> /dev/null && echo $pid is running; done"#;
    assert_eq!(
        Folder::new("misbehaving").run(&format!("{PUZZLES}{script}")),
        "pass timeout flood crash\n1\n3\n"
    );
}
