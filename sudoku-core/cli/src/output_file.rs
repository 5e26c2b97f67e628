//! A file that a flag names for output. It keeps its old contents until the new ones are whole.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use same_file::Handle;
use sudoku_core::{Error, Format};

use crate::input::{Inputs, is_stdin, regular_file};

/// What is written goes to a nameless file, so a run that is cut short leaves nothing behind.
pub struct OutputFile {
    name: String,
    /// The path to replace; none for a device or a pipe, which is written directly.
    target: Option<PathBuf>,
    file: File,
}

impl OutputFile {
    /// Prepares to write `path` in `format`, or else in that of the input. Fails if it is stdout or
    /// among `inputs`, where `-` is standard input, or if its extension names another format.
    pub fn prepare(path: &Path, format: Option<Format>, inputs: &[PathBuf]) -> Result<Self> {
        let name = Inputs::name_of(path);
        ensure!(!is_stdin(path), "the output file cannot be -, since stdout is in use");
        check_extension(path, format).map_err(|error| anyhow!("{name}: {error}"))?;
        let failure = |error: io::Error| anyhow!("{name}: {}", Error::from(error));
        if let Some(existing) = regular_file(path) {
            let is_input = |input: &PathBuf| regular_file(input).as_ref() == Some(&existing);
            ensure!(!inputs.iter().any(is_input), "{name}: it is also an input");
            ensure!(
                Handle::stdout().ok() != Some(existing),
                "{name}: it is also the standard output"
            );
        }
        if path.exists() {
            // Opening it shows that it may be written, which a rename would not ask.
            let file = File::options().write(true).open(path).map_err(failure)?;
            if !path.is_file() {
                return Ok(Self { name, target: None, file });
            }
        }
        // A link stays a link, and the file behind it is replaced.
        let behind = fs::read_link(path).map_or(path.into(), |link| folder_of(path).join(link));
        let target =
            fs::canonicalize(path).or_else(|_| std::path::absolute(behind)).map_err(failure)?;
        let file = tempfile::tempfile_in(folder_of(&target)).map_err(failure)?;
        Ok(Self { name, target: Some(target), file })
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Replaces the file with what has been written, unless that is nothing.
    pub fn commit(&mut self) -> io::Result<()> {
        let Some(target) = self.target.take() else { return Ok(()) };
        if self.file.stream_position()? == 0 {
            return Ok(());
        }
        // Created in the usual way, so that it gets the usual permissions.
        let create = |path: &Path| File::create_new(path);
        let mut named = tempfile::Builder::new().make_in(folder_of(&target), create)?;
        self.file.rewind()?;
        io::copy(&mut self.file, named.as_file_mut())?;
        if let Ok(old) = fs::metadata(&target) {
            named.as_file().set_permissions(old.permissions())?;
        }
        named.persist(target).map(drop).map_err(|failure| failure.error)
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// An extension that names no format, such as `.txt`, suits any.
fn check_extension(path: &Path, format: Option<Format>) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let suited: &[Format] = match extension.as_str() {
        "svg" => &[Format::Svg],
        "html" | "htm" => &[Format::Html],
        "pdf" => &[Format::Pdf],
        "cnf" => &[Format::Cnf],
        "csv" => &[Format::Csv, Format::Table],
        "json" | "jsonl" | "ndjson" => &[Format::Json, Format::Jsonl],
        "png" | "jpg" | "jpeg" | "gif" | "webp" | "eps" | "ps" | "xlsx" | "docx" | "xml" => &[],
        _ => return Ok(()),
    };
    let actual = match format {
        Some(format) if !suited.contains(&format) => format.name(),
        None if !suited.iter().any(|format| format.is_readable()) => "the input's",
        _ => return Ok(()),
    };
    bail!("the name ends in .{extension}, but the file would be in {actual} format");
}
