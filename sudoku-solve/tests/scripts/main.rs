//! The scripts that are installed with the tools.
#![cfg(unix)]

mod answers;
mod class;
mod program;
#[path = "../workspace/mod.rs"]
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
fn the_scripts_work_wherever_the_package_is_unpacked() {
    // Wrappers of the tools that are already built stand in for a release build.
    let script = r#"mkdir -p target/release fake tests unpacked; ln -s "$(type -P true)" fake/cargo
        for tool in bin/sudoku-*; do
            printf '#!/bin/sh\nexec "%s" "$@"\n' "$(readlink $tool)" > target/release/${tool#bin/}
        done
        archive=$(PATH=$PWD/fake:$PATH CARGO_TARGET_DIR=$PWD/target "$ROOT/scripts/package" . 2> /dev/null)
        tar -xzf "$archive" -C unpacked; rm -r bin; hash -r; bin=$(echo "$PWD"/unpacked/*/bin)
        "$bin/grade-suite" --sizes 4 all; mv all/04-fill-rows.txt tests
        ln -s "$bin/grade-program" linked; ./linked "$bin/sudoku" tests | cut -d, -f2
        "$bin/grade-class" --run "'$bin/sudoku'" tests tests | cut -d, -f2
        "$bin/grade-answers" tests/* tests | cut -d, -f2; rm -r unpacked "$archive""#;
    assert_eq!(
        Folder::new("package").run(script),
        "result\npass\nresult\npass\nstatus\nincomplete\n"
    );
}
