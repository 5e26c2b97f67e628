//! The examples of the manual, and the tools' own help.

use crate::shell::{Folder, TOOL_NAMES, root};

#[test]
fn the_manuals_book_is_a_sound_pdf() {
    let script = r#"sed -n '/^section()/,/> book.pdf/p' "$ROOT/docs/printing.md" | sh
        qpdf --check book.pdf > /dev/null && pdfinfo book.pdf | grep ^Pages | tr -d ' '"#;
    assert_eq!(Folder::new("book").run(script), "Pages:24\n");
}

#[test]
fn each_tool_describes_itself() {
    let folder = Folder::new("help");
    for tool in TOOL_NAMES {
        let brief = folder.run(&format!("COLUMNS=80 {tool} -h"));
        assert!(brief.lines().count() <= 30 && brief.contains("Examples:"), "{brief}");
        let help = folder.run(&format!("{tool} --help"));
        assert!(
            help.split_once("Examples:\n")
                .unwrap()
                .1
                .lines()
                .all(|line| line.starts_with("  sudoku-"))
        );
        assert_eq!(
            folder.run(&format!("{tool} --version")),
            format!("{tool} {}\n", env!("CARGO_PKG_VERSION"))
        );
        for kind in ["man", "bash", "zsh", "fish"] {
            assert!(
                folder.run(&format!("{tool} --generate {kind}")).contains("box"),
                "{tool} {kind}"
            );
        }
    }
}

/// A `console` block holds commands after `$ `, each followed by its output. Times may differ.
#[test]
fn the_manual_shows_what_the_tools_do() {
    let without_times = |text: &str| {
        let lines = text.lines().map(|line| line.split(" seconds=").next().unwrap().trim_end());
        lines.collect::<Vec<_>>().join("\n")
    };
    let pages = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let (mut examples, mut differences) = (0, String::new());
    for page in pages.filter(|path| path.is_file()).chain([root().join("README.md")]) {
        let (text, folder) = (std::fs::read_to_string(&page).unwrap(), Folder::new("manual"));
        for block in
            text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0)
        {
            for example in block.split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let output = folder.run(command);
                if without_times(&output) != without_times(shown) {
                    differences += &format!("{}: $ {command}\n{output}\n", page.display());
                }
                examples += 1;
            }
        }
    }
    assert!(examples > 10 && differences.is_empty(), "{differences}");
}
