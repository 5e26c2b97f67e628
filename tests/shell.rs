//! Runs shell commands with all the tools and scripts on the path, in a folder of their own.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

pub(crate) const BOTH_TRUE: &str = "Complete puzzle? true\nValid puzzle? true\n";
pub(crate) const TOOL_NAMES: [&str; 5] =
    ["sudoku-check", "sudoku-fill", "sudoku-solve", "sudoku-gen", "sudoku-convert"];

pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The folder of the tools. A run filtered to this package would find them stale or absent,
/// so they are built first.
pub(crate) static TOOL_FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    // This program is in `deps`, beside them.
    let folder = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned();
    // Building their tests too keeps the features the same, so that nothing in use is relinked.
    let mut build = Command::new(env!("CARGO"));
    build.current_dir(root()).args(["test", "--no-run", "--quiet", "--workspace", "--test", "*"]);
    build.args(folder.ends_with("release").then_some("--release"));
    assert!(build.arg("--target-dir").arg(folder.parent().unwrap()).status().unwrap().success());
    folder
});

pub(crate) struct Folder(PathBuf);

impl Folder {
    /// A fresh folder, with the scripts installed beside links to the tools.
    pub(crate) fn new(name: &str) -> Self {
        let folder = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("with space").join(name));
        let _ = std::fs::remove_dir_all(&folder.0);
        std::fs::create_dir_all(folder.0.join("bin")).unwrap();
        for tool in TOOL_NAMES {
            std::os::unix::fs::symlink(TOOL_FOLDER.join(tool), folder.0.join("bin").join(tool))
                .unwrap();
        }
        // Copied by another process: a file that this one has open for writing cannot be run.
        folder.run("cd \"$ROOT/scripts\" && cp -R sudoku grade-* sudoku_grading \"$OLDPWD/bin\"");
        folder
    }

    /// What `script` writes to stdout and stderr together.
    pub(crate) fn run(&self, script: &str) -> String {
        let path = format!("{}:{}", self.0.join("bin").display(), std::env::var("PATH").unwrap());
        let mut bash = Command::new("bash");
        bash.args(["-c", &format!("exec 2>&1\n{script}")]).current_dir(&self.0);
        let output =
            bash.env("PATH", path).env("ROOT", root()).env("LC_ALL", "C").output().unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    }
}
