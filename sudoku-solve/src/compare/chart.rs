//! A bar chart of a comparison, on a logarithmic scale.

use itertools::Itertools;
use quick_xml::escape::escape;

use crate::args::Metric;
use crate::measure::{Figure, abbreviated};
use crate::strategy::{Column, spelled};

/// The figures of one puzzle or one size, one for each column.
pub(crate) struct Group {
    pub(crate) name: String,
    pub(crate) figures: Vec<Figure>,
}

/// Okabe and Ito's palette, which people with any common colour blindness can tell apart.
const COLOURS: [&str; 8] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#555555"];
const HATCH: &str = r##"<pattern id="capped" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M3 0v6" stroke="#fff" stroke-width="2.5"/></pattern>"##;

const LEFT: f64 = 64.0;
const TOP: f64 = 48.0;
const PLOT_HEIGHT: f64 = 300.0;
const BOTTOM: f64 = TOP + PLOT_HEIGHT;
const MIN_PLOT_WIDTH: f64 = 600.0;
const MIN_BAR_WIDTH: f64 = 6.0;
/// Roughly, at the chart's font size.
const LETTER_WIDTH: f64 = 7.0;
const LINE_HEIGHT: f64 = 20.0;

struct Chart<'a> {
    columns: &'a [Column],
    groups: &'a [Group],
    metric: Metric,
    /// The powers of ten at the bottom and at the top of the plot.
    decades: (i32, i32),
    plot_width: f64,
}

pub(crate) fn draw(columns: &[Column], groups: &[Group], metric: Metric) -> String {
    let values = groups.iter().flat_map(|group| &group.figures).filter_map(|figure| figure.value);
    let (least, greatest) =
        values.filter(|&value| value > 0.0).minmax().into_option().unwrap_or((10.0, 10.0));
    // The bottom is below the least value, so that every bar shows.
    let decades = ((least.log10() - 0.1).floor() as i32, greatest.log10().ceil() as i32);
    let plot_width =
        MIN_PLOT_WIDTH.max(MIN_BAR_WIDTH * (groups.len() * (columns.len() + 2)) as f64);
    let chart = Chart { columns, groups, metric, decades, plot_width };

    let legend_width =
        text_width(columns.iter().map(|column| column.heading.as_str()).chain(["gave up here"]));
    let width = LEFT + plot_width + 56.0 + legend_width;
    let label_height = if chart.labels_fit() { 0.0 } else { 0.6 * chart.label_width() };
    let height = (BOTTOM + 36.0 + label_height).max(TOP + LINE_HEIGHT * (columns.len() + 2) as f64);
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif" font-size="12">"#
        ),
        format!(r##"<defs>{HATCH}</defs><rect width="100%" height="100%" fill="#fff"/>"##),
        format!(
            r#"<text x="{LEFT}" y="26" font-size="15" font-weight="bold">Search cost in {} (log scale)</text>"#,
            spelled(&metric)
        ),
    ];
    parts.extend(chart.scale().chain(chart.bars()).chain(chart.labels()).chain(chart.legend()));
    parts.join("\n") + "\n</svg>\n"
}

impl Chart<'_> {
    fn y(&self, value: f64) -> f64 {
        let (low, high) = (f64::from(self.decades.0), f64::from(self.decades.1));
        BOTTOM - PLOT_HEIGHT * ((value.log10() - low) / (high - low)).max(0.0)
    }

    fn group_width(&self) -> f64 {
        self.plot_width / self.groups.len() as f64
    }

    fn label_width(&self) -> f64 {
        text_width(self.groups.iter().map(|group| group.name.as_str()))
    }

    fn labels_fit(&self) -> bool {
        self.label_width() < self.group_width()
    }

    fn scale(&self) -> impl Iterator<Item = String> {
        (self.decades.0..=self.decades.1).map(|decade| {
            let value = 10_f64.powi(decade);
            let (y, width) = (self.y(value), self.plot_width);
            let is_fraction_of_count = decade < 0 && self.metric != Metric::Seconds;
            let label =
                if is_fraction_of_count { String::new() } else { abbreviated(value, self.metric) };
            let (x, baseline) = (LEFT - 8.0, y + 4.0);
            format!(r##"<path d="M{LEFT} {y:.1}h{width}" stroke="#ddd"/>"##)
                + &format!(r#"<text x="{x}" y="{baseline:.1}" text-anchor="end">{label}</text>"#)
        })
    }

    fn bars(&self) -> impl Iterator<Item = String> {
        let width = self.group_width() / (self.columns.len() + 2) as f64;
        self.groups.iter().enumerate().flat_map(move |(place, group)| {
            group.figures.iter().enumerate().filter_map(move |(column, figure)| {
                let (x, y) = (
                    LEFT + place as f64 * self.group_width() + (column + 1) as f64 * width,
                    self.y(figure.value?),
                );
                Some(bar([x, y, width * 0.9, BOTTOM - y], column, figure.is_capped))
            })
        })
    }

    fn labels(&self) -> impl Iterator<Item = String> {
        let style = if self.labels_fit() {
            r#"rotate(0)" text-anchor="middle"#
        } else {
            r#"rotate(35)" text-anchor="start"#
        };
        self.groups.iter().enumerate().map(move |(place, group)| {
            let (x, y) = (LEFT + (place as f64 + 0.5) * self.group_width(), BOTTOM + 18.0);
            format!(
                r#"<text transform="translate({x:.1} {y}) {style}">{}</text>"#,
                escape(group.name.as_str())
            )
        })
    }

    fn legend(&self) -> impl Iterator<Item = String> {
        let strategies = self
            .columns
            .iter()
            .enumerate()
            .map(|(index, column)| (index, column.heading.as_str(), false));
        let has_capped =
            self.groups.iter().flat_map(|group| &group.figures).any(|figure| figure.is_capped);
        let entries =
            strategies.chain(has_capped.then_some((COLOURS.len() - 1, "gave up here", true)));
        entries.enumerate().map(|(row, (column, name, is_capped))| {
            let (x, y) = (LEFT + self.plot_width + 20.0, TOP + LINE_HEIGHT * row as f64);
            let swatch = bar([x, y, 14.0, 14.0], column, is_capped);
            format!(r#"{swatch}<text x="{}" y="{}">{}</text>"#, x + 20.0, y + 11.0, escape(name))
        })
    }
}

fn bar([x, y, width, height]: [f64; 4], column: usize, is_capped: bool) -> String {
    let rectangle =
        format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
    // Past the end of the palette, its colours come again, paler.
    let (colour, opacity) =
        (COLOURS[column % COLOURS.len()], 1.0 / (1 + column / COLOURS.len()) as f64);
    let hatch =
        if is_capped { format!(r#"{rectangle} fill="url(#capped)"/>"#) } else { String::new() };
    format!(r#"{rectangle} fill="{colour}" opacity="{opacity:.2}"/>{hatch}"#)
}

fn text_width<'a>(texts: impl Iterator<Item = &'a str>) -> f64 {
    LETTER_WIDTH * texts.map(|text| text.chars().count()).max().unwrap_or(0) as f64
}
