//! A file that a flag names for output. It keeps its old contents until the new ones are whole.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::input::Inputs;
use crate::format::Format;
use crate::support::describe_io;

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
        ensure!(path.as_os_str() != "-", "the output file cannot be -, since stdout is in use");
        check_extension(path, format).map_err(|error| anyhow!("{name}: {error}"))?;
        let failure = |error: io::Error| anyhow!("{name}: {}", describe_io(&error));
        let existing = fs::metadata(path).ok();
        // Any number of writers can share a device such as /dev/null.
        if let Some(existing) = existing.as_ref().filter(|existing| !identity::is_device(existing))
        {
            let is_input = |input: &PathBuf| identity::is_input(path, existing, input);
            ensure!(!inputs.iter().any(is_input), "{name}: it is also an input");
            ensure!(!identity::is_stdout(existing), "{name}: it is also the standard output");
        }
        if existing.is_some() {
            // Opening it shows that it may be written, which a rename would not ask.
            let file = File::options().write(true).open(path).map_err(failure)?;
            if existing.is_some_and(|existing| !existing.is_file()) {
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

#[cfg(unix)]
mod identity {
    use std::fs::{self, File, Metadata};
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    use std::path::Path;

    pub(super) fn is_device(file: &Metadata) -> bool {
        file.file_type().is_char_device()
    }

    pub(super) fn is_input(_: &Path, file: &Metadata, input: &Path) -> bool {
        match input.as_os_str() == "-" {
            true => is_stream(file, std::io::stdin()),
            false => fs::metadata(input).is_ok_and(|input| is_same(file, &input)),
        }
    }

    pub(super) fn is_stdout(file: &Metadata) -> bool {
        is_stream(file, std::io::stdout())
    }

    fn is_stream(file: &Metadata, stream: impl AsFd) -> bool {
        let stream = stream.as_fd().try_clone_to_owned().and_then(|own| File::from(own).metadata());
        stream.is_ok_and(|stream| is_same(file, &stream))
    }

    fn is_same(a: &Metadata, b: &Metadata) -> bool {
        (a.dev(), a.ino()) == (b.dev(), b.ino())
    }
}

/// Without inode numbers, only paths can be compared.
#[cfg(not(unix))]
mod identity {
    use std::fs::{self, Metadata};
    use std::path::Path;

    pub(super) fn is_device(file: &Metadata) -> bool {
        !file.is_file()
    }

    pub(super) fn is_input(path: &Path, _: &Metadata, input: &Path) -> bool {
        matches!((fs::canonicalize(path), fs::canonicalize(input)), (Ok(a), Ok(b)) if a == b)
    }

    pub(super) fn is_stdout(_: &Metadata) -> bool {
        false
    }
}
