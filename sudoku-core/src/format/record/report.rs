//! Rows of results for other programs.

use itertools::Itertools;

use super::output::Output;
use crate::format::Field;
use crate::support::{one_line, spreadsheet_text};

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[allow(missing_docs, reason = "comments would turn up in --help")]
pub enum ReportFormat {
    Tsv,
    Csv,
    Json,
}

impl ReportFormat {
    /// Writes the header row, if the format has one.
    pub fn header(self, out: &mut Output<'_>, names: &[&str]) {
        if self != Self::Json {
            out.line(names.join(self.separator()));
        }
    }

    /// Writes one row.
    pub fn row<const N: usize>(
        self,
        out: &mut Output<'_>,
        names: &[&str; N],
        fields: [Field<'_>; N],
    ) {
        let mut values = fields.into_iter().map(|field| self.value(field));
        if self == Self::Json {
            let members =
                names.iter().zip(values).map(|(name, value)| format!("\"{name}\":{value}"));
            out.line(format_args!("{{{}}}", members.format(",")));
        } else {
            out.line(values.join(self.separator()));
        }
    }

    fn separator(self) -> &'static str {
        if self == Self::Tsv { "\t" } else { "," }
    }

    fn value(self, field: Field<'_>) -> String {
        let text = match field {
            _ if self == Self::Json => return field.to_json(None),
            Field::Null | Field::Count(None) => return String::new(),
            Field::Text(text) | Field::Json(text) => spreadsheet_text(&one_line(text)).into_owned(),
            _ => field.to_json(None),
        };
        match self == Self::Csv && text.contains([',', ';', '"']) {
            true => format!("\"{}\"", text.replace('"', "\"\"")),
            false => text,
        }
    }
}
