//! Records, pencil marks and variants through `sudoku-convert`.

use assert_cmd::assert::Assert;

const PUZZLE: &str = ".2.....2.34.4...";
const SOLUTION: &str = "1234341223414123";
const OTHER: &str = "12.....2.34.4...";

fn convert(args: &str, input: &str) -> Assert {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("sudoku-convert");
    command.args(args.split(' ')).write_stdin(input).assert()
}

fn output(args: &str, input: &str) -> String {
    let done = convert(args, input).success().stderr("");
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

#[test]
fn other_fields_pass_through_untouched() {
    let record = format!(
        r#"{{"z":123456789012345678901234567890,"a":{{"k":[1.50,"x…\u00e9"],"b":null}},"p":"{PUZZLE}","z":1e3}}"#
    ) + "\n";
    assert_eq!(output("--to jsonl", &record), record);
    let indented = record.replace(",\"", ",\n  \"").replace("{\"", "{\n  \"");
    assert_eq!(output("--to same", &format!("[\n{indented},\n{indented}]")), record.repeat(2));
    assert_eq!(
        output("--to jsonl", &format!("{{'id': 7, 'ok': True, 'say': \"it's\", 'p': '{PUZZLE}'}}")),
        format!("{{\"id\":7,\"ok\":true,\"say\":\"it's\",\"p\":\"{PUZZLE}\"}}\n")
    );
}

#[test]
fn words_in_the_field_of_a_puzzle_are_stated_once() {
    let table = format!("id,puzzle\n7,'@diagonal {PUZZLE}\n");
    assert_eq!(output("--to table", &table), table);
    assert_eq!(output("--to line", &table), format!("@diagonal {PUZZLE}\t7\n"));
    let more = output("--to table --variant anti-king", &table);
    assert_eq!(more, format!("id,puzzle,variant\n7,'@diagonal {PUZZLE},anti-king\n"));
}

#[test]
fn the_puzzle_is_the_only_grid_with_blanks_or_the_one_named() {
    let record = format!(
        r#"{{"id":12345678901234567890123,"s":"{SOLUTION}","a":{{"b":"{PUZZLE}"}},"c":"{OTHER}"}}"#
    );
    for (flags, expected) in [(" --column c", OTHER), (" --column a.b", PUZZLE)] {
        assert_eq!(output(&format!("--to line{flags}"), &record), format!("{expected}\n"));
    }
    convert("--to line", &record).code(2).stdout("");
    assert_eq!(output("--to line", &format!("s,p\n{SOLUTION},{PUZZLE}")), format!("{PUZZLE}\n"));
}

#[test]
fn a_broken_record_costs_only_itself() {
    let good = format!("{{\"puzzle\":\"{PUZZLE}\"}}\n");
    for broken in ["{\"puzzle\":\"12..", "{\"a\":[1,", "{\"puzzle\":null}", "{\"a\" 1}"] {
        convert("--to jsonl", &format!("{good}{broken}\n{good}")).code(2).stdout(good.repeat(2));
    }
    let table = format!(
        "id,puzzle,solution\n1,{PUZZLE},{SOLUTION}\n2,,{SOLUTION}\n3,\"{OTHER}\n4,{OTHER},\n"
    );
    convert("--to line", &table).code(2).stdout(format!("{PUZZLE}\t1\n{OTHER}\t4\n"));
}

#[test]
fn a_table_holds_no_formula_and_reads_back() {
    let record = format!(r#"{{"=a":"=1+1","puzzle":"{PUZZLE}","n":"-5","t":"@x,\n\"y\""}}"#) + "\n";
    let table = output("--to table", &record);
    assert_eq!(table, format!("'=a,puzzle,n,t\n'=1+1,{PUZZLE},-5,\"'@x,\n\"\"y\"\"\"\n"));
    assert_eq!(output("--to jsonl", &table), record);
    assert_eq!(output("--to same", &table), table);
}

#[test]
fn a_table_keeps_the_columns_of_its_first_record() {
    let input =
        format!("{PUZZLE}\teasy\n{OTHER}\n{{\"n\":1,\"board\":\"{PUZZLE}\"}}\n@diagonal {OTHER}\n");
    let done = convert("--to table", &input).code(2);
    let messages = String::from_utf8_lossy(&done.get_output().stderr).into_owned();
    let lost = messages.lines().map(|line| line.split(['\'', ':']).collect::<Vec<_>>());
    assert_eq!(
        lost.map(|parts| [parts[2], parts[4]]).collect::<Vec<_>>(),
        [["3", "n"], ["4", "variant"]]
    );
    done.stdout(format!("puzzle,label\n{PUZZLE},easy\n{OTHER},\n{PUZZLE},\n"));
}

#[test]
fn marks_survive_every_format_that_holds_them() {
    for (size, flags) in [(4, ""), (6, " --box 2x3"), (9, ""), (16, "")] {
        // Each cell lacks one value, so none is filled.
        let symbol = |at: usize| match at % size == at / size % (size - 1) {
            true => '.',
            false => char::from_digit((at % size + 1) as u32, 36).unwrap().to_ascii_uppercase(),
        };
        let sukaku = (0..size.pow(3)).map(symbol).collect::<String>() + "\n";
        let to = |format: &str, text: &str| output(&format!("--to {format}{flags}"), text);
        let marks = to("marks", &sukaku);
        assert_eq!(to("sukaku", &marks).trim_start_matches("@box=2x3 "), sukaku);
        assert_eq!(to("marks", &to("table", &to("jsonl", &to("sukaku", &marks)))), marks);
    }
}

#[test]
fn marks_are_honoured_or_refused_or_their_loss_is_told_once() {
    let (plain, marked) = (output("--to sukaku", PUZZLE), "1234".repeat(15) + "12..\n");
    assert_eq!(output("--to line --dedupe", &format!("{plain}{PUZZLE}")), format!("{PUZZLE}\n"));
    assert_eq!(
        output("--to sukaku --dedupe", &format!("{marked}{marked}4\n0\n")).lines().count(),
        2
    );
    convert("--to line", &marked.repeat(2)).success().stderr(
        "sudoku-convert: <stdin>:1: line cannot hold pencil marks; use --to marks or --to sukaku\n",
    );
    let tasks = [
        ("--shuffle", "shuffling"),
        ("--canonical", "a canonical form"),
        ("--dedupe=equivalent", "equivalence"),
    ];
    for (flag, task) in tasks {
        let refusal = |what| format!("sudoku-convert: <stdin>:1: {task} cannot honour {what}\n");
        convert(flag, &marked).code(2).stdout("").stderr(refusal("pencil marks"));
        convert(flag, &format!("@diagonal {PUZZLE}")).code(2).stderr(refusal("diagonal rules"));
    }
}

#[test]
fn outside_forms_of_variants_become_words() {
    assert_eq!(
        output("--to line", "4jx:a2n,abbbbbbba"),
        "@regions=1122/1122/3344/3344 @diagonal .2..............\n"
    );
    let killer = format!("3x3:d:k:769:769:{}", "0:".repeat(79));
    assert_eq!(
        output("--to line", &killer),
        format!("@diagonal @cage=3:r1c1,r1c2 {}\n", ".".repeat(81))
    );
    assert_eq!(
        output("--to jsonl --variant anti-king,cage=3:r1c1,r1c2", PUZZLE),
        format!("{{\"puzzle\":\"{PUZZLE}\",\"variant\":\"anti-king cage=3:r1c1,r1c2\"}}\n")
    );
}

#[test]
fn a_solution_is_no_label_and_a_second_puzzle_is_read() {
    let input = format!("{PUZZLE} {SOLUTION} easy\n{PUZZLE} {OTHER}\n");
    assert_eq!(output("--to line", &input), format!("{PUZZLE}\teasy\n{PUZZLE}\n{OTHER}\n"));
}

#[test]
fn exclusion_and_threads_keep_the_first_of_equals() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("excluded");
    std::fs::write(&path, OTHER).unwrap();
    let copies =
        output("--shuffle --copies 9000 --seed 1 --to line", &format!("{PUZZLE}\n{OTHER}"));
    assert_eq!(
        output("--dedupe --to line -j5", &copies),
        output("--dedupe --to line -j1", &copies)
    );
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("sudoku-convert");
    command.args(["--dedupe=equivalent", "--to", "line", "-j3", "--exclude"]).arg(path);
    command.write_stdin(copies.clone()).assert().success().stdout(copies[..17].to_owned());
}

#[test]
fn a_cnf_file_holds_one_puzzle() {
    let done = convert("--to cnf", &format!("{PUZZLE}\n{OTHER}\n")).code(2);
    assert!(
        done.get_output().stderr.starts_with(b"sudoku-convert: <stdin>:2: a cnf file holds one")
    );
    done.stdout(output("--to cnf", PUZZLE));
}
