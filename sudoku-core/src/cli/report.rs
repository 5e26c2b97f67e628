//! Rows of results for other programs.

use itertools::Itertools;

use super::output::Output;
use crate::support::one_line;

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[allow(missing_docs, reason = "comments would turn up in --help")]
pub enum ReportFormat {
    Tsv,
    Csv,
    Json,
}

/// One value of a row.
#[derive(Clone, Copy, Debug)]
pub enum Field<'a> {
    /// Text that may come from anyone.
    Text(&'a str),
    /// A count, unless there is none.
    Count(Option<u64>),
    /// A time.
    Seconds(f64),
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
        match (field, self) {
            (Field::Count(Some(count)), _) => count.to_string(),
            (Field::Count(None), Self::Json) => "null".into(),
            (Field::Count(None), _) => String::new(),
            (Field::Seconds(seconds), _) => format!("{seconds:.6}"),
            (Field::Text(text), Self::Json) => serde_json::Value::from(text).to_string(),
            (Field::Text(text), Self::Csv) if text.contains([',', ';', '"']) => {
                format!("\"{}\"", as_spreadsheet_text(text).replace('"', "\"\""))
            }
            (Field::Text(text), _) => as_spreadsheet_text(text),
        }
    }
}

/// A spreadsheet runs a cell that looks like a formula, unless it starts with an apostrophe.
fn as_spreadsheet_text(text: &str) -> String {
    let text = one_line(text);
    let is_formula = text.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text }
}
