//! Pictures and books. `qpdf` and poppler's tools read the PDF files.

use std::path::{Path, PathBuf};
use std::process::Command;

use assert_cmd::assert::Assert;

const SMALL: &str = "4......2.1.....3";
const CLASSIC: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn convert(args: &[&str], input: &str) -> Assert {
    assert_cmd::cargo::cargo_bin_cmd!("sudoku-convert").args(args).write_stdin(input).assert()
}

fn stdout(run: Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// A small puzzle for each label.
fn labelled(labels: &[&str]) -> String {
    labels.iter().map(|label| format!("{SMALL}\t{label}\n")).collect()
}

/// A file that `qpdf` has found sound.
struct Pdf(PathBuf);

impl Pdf {
    fn new(name: &str, run: Assert) -> Self {
        let pdf = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("pdf"));
        std::fs::write(&pdf.0, &run.get_output().stdout).unwrap();
        pdf.read_with("qpdf", &["--check"]);
        pdf
    }

    fn read_with(&self, program: &str, args: &[&str]) -> String {
        let output = Command::new(program).arg(&self.0).args(args).output();
        let output = output.unwrap_or_else(|error| panic!("these tests need {program}: {error}"));
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The words of each page in the order in which they are drawn.
    fn pages(&self) -> Vec<String> {
        let text = self.read_with("pdftotext", &["-raw", "-"]);
        let words = |page: &str| page.split_whitespace().collect::<Vec<_>>().join(" ");
        text.split_terminator('\x0C').map(words).collect()
    }

    /// The same, without the boards of `SMALL`.
    fn outline(&self) -> Vec<String> {
        self.pages().iter().map(|page| page.replace(" 4 2 1 3", "")).collect()
    }
}

#[test]
fn a_section_has_its_own_pages_and_a_heading() {
    let input = labelled(&["a", "a", "a", "a", "b", "b", "x", "y", "c", "c", "z"]);
    let run = convert(&["--to=pdf", "--per-page=3", "--title=T"], &input).success();
    let pages = [
        "T a 1 a 2 a 3 a 1",
        "T 4 a 2",
        "T b 5 b 6 b 3",
        "T 7 x 8 y 4",
        "T c 9 c 10 c 5",
        "T z 11 z 6",
    ];
    assert_eq!(Pdf::new("sections", run).outline(), pages);
}

#[test]
fn pages_hold_as_many_puzzles_in_pdf_as_in_html() {
    let input = format!("{SMALL}\n").repeat(7) + &format!("{CLASSIC}\n").repeat(5) + "16\n0\n";
    let html = stdout(convert(&["--to=html"], &input).success());
    let figures = html.split("<section>").skip(1).map(|page| page.matches("<figure>").count());
    assert_eq!(figures.collect::<Vec<_>>(), [6, 1, 4, 1, 1]);
    assert_eq!(Pdf::new("sizes", convert(&["--to=pdf"], &input).success()).pages().len(), 5);
}

#[test]
fn paper_has_a_name_or_a_size() {
    let sizes = [
        ("a4", "595.28 x 841.89"),
        ("Letter", "612 x 792"),
        ("152x229", "430.87 x 649.13"),
        ("6x9in", "432 x 648"),
    ];
    for (paper, points) in sizes {
        let pdf = Pdf::new("paper", convert(&["--to=pdf", "--paper", paper], SMALL).success());
        assert!(pdf.read_with("pdfinfo", &[]).contains(points), "{paper}");
    }
    let html = stdout(convert(&["--to=html", "--paper=152x229"], SMALL).success());
    assert!(html.contains("size: 152mm 229mm"));
    for paper in ["6x9", "a0", "nanx100", "100x", "infx100", "6x9cm", "-6x9in"] {
        convert(&["--to=pdf", &format!("--paper={paper}")], SMALL).code(2).stdout("");
    }
    convert(&["--to=svg", "--paper=a4"], SMALL)
        .code(2)
        .stderr("sudoku-convert: --paper needs --to pdf or --to html\n");
}

#[test]
fn text_stays_text() {
    let title = r"(Œuvre) \) Tj “€5” — ñ";
    let run = convert(&["--to=pdf", "--title", title], &labelled(&["<é>(", "%%EOF"])).success();
    assert_eq!(Pdf::new("text", run).outline(), [format!("{title} 1 <é>( 2 %%EOF 1")]);
}

#[test]
fn long_text_is_cut_short_on_any_paper() {
    let long = "word ".repeat(100);
    for (paper, per_page) in [("50x50", "48"), ("2000x50", "48"), ("a4", "1")] {
        let args = ["--to=pdf", "--answers", "--paper", paper, "--per-page", per_page];
        let run = convert(&[&args[..], &["--title", &long]].concat(), &labelled(&[&long]));
        assert!(Pdf::new("long", run.success()).pages()[0].contains('…'), "{paper}");
    }
}

#[test]
fn any_alphabet_of_the_font_is_embedded_and_can_be_copied() {
    for title in
        ["Łamigłówki Σουντόκου Судоку", "Zo\u{301}łty е\u{308}ж, за\u{301}мок, ó o ё", "office"]
    {
        let run = convert(&["--to=pdf", "--symbols=αβγδ", "--title", title], ".β.....β.γδ.δ...");
        let pdf = Pdf::new("alphabets", run.success());
        assert_eq!(pdf.pages(), [format!("{title} 1 β β γ δ δ 1")]);
        let fonts = pdf.read_with("pdffonts", &[]);
        let fonts: Vec<_> = fonts.lines().skip(2).collect();
        assert!(
            matches!(fonts[..], [font] if font.contains("+DejaVu") && font.contains("yes yes yes"))
        );
        assert!(pdf.0.metadata().unwrap().len() < 20_000);
    }
}

#[test]
fn characters_that_the_font_lacks_are_never_printed() {
    convert(&["--to=pdf", "--title=数独 1"], SMALL).code(2).stdout("").stderr(
        "sudoku-convert: the font lacks '数独', so the title cannot be printed; \
         pass --font FILE for another\n",
    );
    convert(&["--to=pdf", "--answers=答"], SMALL).code(2).stdout("");
    let run = convert(&["--to=pdf"], &labelled(&["数独", "数独"])).code(2).stderr(
        "sudoku-convert: <stdin>:1: the font lacks '数独', so the label cannot be printed; \
         pass --font FILE for another\n",
    );
    assert_eq!(Pdf::new("lacking", run).outline(), ["1 2 1"]);
    let puzzle = ".二.....二.三四.四...";
    convert(&["--to=pdf", "--symbols=一二三四"], puzzle).code(2).stdout("");
    let html =
        stdout(convert(&["--to=html", "--symbols=一二三四", "--title=数独"], puzzle).success());
    assert!(html.contains(">三</text>") && html.contains("<h1>数独</h1>"));
}

#[test]
fn another_font_can_be_given() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("serif.ttf");
    let args = ["--to=pdf", "--title=Łódź", "--font", path.to_str().unwrap()];
    let font = dejavu::serif::regular();
    std::fs::write(&path, font).unwrap();
    let pdf = Pdf::new("serif", convert(&args, SMALL).success());
    assert!(pdf.read_with("pdffonts", &[]).contains("+DejaVuSerif "));
    assert_eq!(pdf.outline(), ["Łódź 1 1"]);
    for broken in [&b"no font"[..], b"", &font[..font.len() / 2]] {
        std::fs::write(&path, broken).unwrap();
        convert(&args, SMALL).code(2).stdout("");
    }
}

#[test]
fn the_gutter_widens_the_inner_margin() {
    let left_edges = |gutter| -> Vec<f32> {
        let args = ["--to=pdf", "--paper=6x9in", "--per-page=1", "--gutter", gutter];
        let pdf = Pdf::new("gutter", convert(&args, &labelled(&["", ""])).success());
        let words = pdf.read_with("pdftotext", &["-bbox", "-"]);
        let edge = |word: &str| word.split('"').next().unwrap().parse::<f32>().unwrap();
        let least = |page: &str| page.split("xMin=\"").skip(1).map(edge).fold(f32::MAX, f32::min);
        words.split("<page").skip(1).map(least).collect()
    };
    let (plain, bound) = (left_edges("0mm"), left_edges("0.5in"));
    assert_eq!([bound[0] - plain[0], bound[1] - plain[1]].map(f32::round), [36.0, 0.0]);
    for gutter in ["--gutter=5in", "--gutter=-1mm", "--gutter=nan", "--gutter=1cm"] {
        convert(&["--to=pdf", "--paper=6x9in", gutter], SMALL).code(2).stdout("");
    }
}

#[test]
fn text_is_large_enough_for_a_print_shop() {
    /// The height of a line of the built-in font, at size 1.
    const LINE: f32 = 1.164;
    let input = format!("{CLASSIC}\n@cage=8:r1c1,r1c2 {CLASSIC}\n@thermo=r1c2,r1c1 {CLASSIC}\n");
    for paper in ["--paper=a4", "--paper=a5", "--paper=6x9in"] {
        let run = convert(&["--to=pdf", "--answers", "--gutter=0.375in", paper], &input).success();
        let words = Pdf::new("sizes-of-text", run).read_with("pdftotext", &["-bbox", "-"]);
        let height = |word: &str| {
            let numbers: Vec<f32> = word.split('"').filter_map(|part| part.parse().ok()).collect();
            numbers[3] - numbers[1]
        };
        let least = words.split("<word").skip(1).map(height).fold(f32::MAX, f32::min);
        assert!((7.0..10.0).contains(&(least / LINE)), "{paper}: {least}");
    }
}

#[test]
fn html_has_sections_and_the_answers_a_heading_of_choice() {
    let run = convert(&["--to=html", "--answers=Lösungen <2>"], &labelled(&["a", "a", "b", "b"]));
    let html = stdout(run.success());
    let headings = html.split("<h2>").skip(1).map(|rest| rest.split('<').next().unwrap());
    assert_eq!(headings.collect::<Vec<_>>(), ["a", "b", "Lösungen &lt;2&gt;"]);
}

/// The texts of the first group in `svg` that has this attribute.
fn texts(svg: &str, attribute: &str) -> Vec<String> {
    let group =
        svg.split_once(attribute).map_or("", |(_, rest)| rest.split("</g>").next().unwrap());
    let ends = group.split_terminator("</text>");
    ends.map(|piece| piece.rsplit('>').next().unwrap().to_owned()).collect()
}

#[test]
fn answers_stand_at_the_back_with_the_givens_in_bold() {
    let html = stdout(convert(&["--to=html", "--answers"], SMALL).success());
    let (puzzles, answers) = html.split_once("<h2>Answers</h2>").unwrap();
    assert_eq!(puzzles.matches("<text").count(), 4);
    assert_eq!(texts(answers, "font-weight=\"bold\"").concat(), "4213");
    assert_eq!(texts(answers, "fill=\"#333333\"").concat(), "231134324241");
}

#[test]
fn answers_that_outgrow_memory_keep_their_order() {
    let run = convert(&["--to=pdf", "--answers"], &format!("{CLASSIC}\n").repeat(600)).success();
    let pages = Pdf::new("large", run).pages();
    assert_eq!(pages.len(), 150 + 50);
    assert!(pages[150].starts_with("Answers 1 2 3 "), "{}", pages[150]);
    assert!(pages[199].starts_with("589 590 ") && pages[199].ends_with(" 200"));
}

#[test]
fn a_puzzle_without_one_answer_is_printed_and_reported() {
    let input = format!("11..............\n1...............\n{SMALL}\n");
    let run = convert(&["--to=pdf", "--answers"], &input).code(1).stderr(
        "sudoku-convert: <stdin>:1: no solution\n\
         sudoku-convert: <stdin>:2: more than one solution\n",
    );
    let answers = &Pdf::new("flawed", run).pages()[1];
    assert!(answers.starts_with("Answers 1 no solution 2 more than one solution 3 "), "{answers}");
}

const EMPTY: &str = "................";

fn picture(puzzle: &str) -> String {
    stdout(convert(&["--to=svg"], puzzle).success())
}

/// The data of the path that has this attribute.
fn path<'a>(svg: &'a str, attribute: &str) -> &'a str {
    let (_, rest) = svg.split_once(attribute).unwrap();
    rest.split_once(" d=\"").unwrap().1.split('"').next().unwrap()
}

#[test]
fn regions_have_bold_borders_and_a_latin_square_only_its_frame() {
    let jigsaw = picture(&format!("@regions=1112/1222/3334/3444 {EMPTY}"));
    let first_region = "M4 4 124 4 124 44 44 44 44 84 4 84 4 4M";
    assert!(path(&jigsaw, "stroke-width=\"3\"").starts_with(first_region));
    let latin = picture(&format!("@latin {EMPTY}"));
    let frame = "M4 4 164 4M4 164 164 164M4 4 4 164M164 4 164 164";
    assert_eq!(path(&latin, "stroke-width=\"3\""), frame);
}

#[test]
fn diagonals_and_windows_are_shaded() {
    let both = picture(&format!("@diagonal @windoku {CLASSIC}"));
    let windows = path(&both, "fill=\"#dfdfdf\"");
    assert!(windows.starts_with("M44 44 164 44 164 164 44 164 44 44M"));
    assert_eq!(windows.matches('M').count(), 4);
    assert_eq!(path(&both, "fill=\"#c4c4c4\"").matches('M').count(), 17);
}

#[test]
fn every_rule_is_drawn_or_in_the_caption() {
    let cages = "@cage=3:r1c1,r1c2 @cage=:r4c4 @cage=7:r2c1,r3c2 @cage=5:r1c2,r2c2";
    let svg = picture(&format!("@anti-king {cages} {EMPTY}"));
    assert_eq!(path(&svg, "stroke-dasharray").matches('M').count(), 4);
    assert_eq!(texts(&svg, "font-size=\"11.5\""), ["3", "7a", "a"]);
    assert_eq!(
        texts(&svg[svg.rfind("<g").unwrap()..], "<g").join(" "),
        "Cells a king’s move apart differ. Cage of 5: r1c2, r2c2. \
         Cages with the same letter are one."
    );
}

#[test]
fn lines_are_told_apart_by_a_tag_that_the_caption_explains() {
    let svg = picture(&format!("@renban=r1c1,r1c2 @renban=r4c1,r4c2 @whisper=r2c1,r2c2 {EMPTY}"));
    assert_eq!((svg.matches(">R</text>").count(), svg.matches(">W</text>").count()), (2, 1));
    assert_eq!(
        (svg.matches(">R: A renban").count(), svg.matches(">W: Neighbours").count()),
        (1, 1)
    );
}

#[test]
fn clues_outside_the_board_widen_the_picture() {
    let width = |words: &str| -> u32 {
        picture(&format!("{words} {EMPTY}")).split('"').nth(3).unwrap().parse().unwrap()
    };
    let (above, left) = ("@sandwich=5:r1c1,r2c1", "@sandwich=5:r1c1,r1c2");
    assert_eq!(width(above), width(""));
    assert!(width(left) > width("") + 25);
    assert!(width(&format!("{left} @x-sum=1:r1c1,r1c2")) > width(left) + 25);
}

#[test]
fn marks_are_drawn_small_in_the_given_symbols() {
    let sukaku = format!("A....BC.{}", ".BCD".repeat(14));
    let svg = stdout(convert(&["--from=sukaku", "--symbols=ABCD", "--to=svg"], &sukaku).success());
    assert_eq!(texts(&svg, "font-size=\"26\""), ["A"]);
    assert_eq!(texts(&svg, "font-size=\"11.5\"")[..5].concat(), "BCBCD");
}

#[test]
fn killers_get_more_room_on_small_paper() {
    let killers = format!("@cage=8:r1c1,r1c2 {CLASSIC}\n").repeat(4);
    for (paper, pages) in [("a4", 1), ("letter", 1), ("152x229", 2)] {
        let run = convert(&["--to=pdf", "--paper", paper], &killers).success();
        assert_eq!(Pdf::new("killers", run).pages().len(), pages, "{paper}");
    }
}
