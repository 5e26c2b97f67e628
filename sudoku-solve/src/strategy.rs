//! The names of algorithms and strategies.

use std::str::FromStr;

use clap::ValueEnum;
use sudoku_cli::{FlagValue, chosen};
use sudoku_core::textbook::{Algorithm, Inference, Order, Select, Strategy};

pub(crate) const SELECTS: [FlagValue<Select>; 4] = [
    ("static", Select::Static, "Row-major order"),
    ("mrv", Select::Mrv, "The cell with the fewest values left"),
    ("degree", Select::Degree, "The cell with the most unassigned neighbours"),
    ("mrv-degree", Select::MrvDegree, "Fewest values left, then most unassigned neighbours"),
];

pub(crate) const ORDERS: [FlagValue<Order>; 2] = [
    ("natural", Order::Natural, "Ascending"),
    ("lcv", Order::Lcv, "First the value that rules out the fewest for the neighbours"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Name {
    /// The fastest engine for the size
    Auto,
    /// Plain backtracking
    Bt,
    /// Forward checking
    Fc,
    /// Forward checking with partial look-ahead
    Pla,
    /// Maintaining arc consistency (AC-3)
    Mac,
    /// Dancing links
    Dlx,
    /// Local search; it never proves that there is no solution
    MinConflicts,
}

/// An algorithm with its orders, written as in `mac+mrv-degree+lcv`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub(crate) name: Name,
    select: Select,
    order: Order,
}

impl Name {
    fn inference(self) -> Option<Inference> {
        match self {
            Self::Bt => Some(Inference::None),
            Self::Fc => Some(Inference::ForwardChecking),
            Self::Pla => Some(Inference::PartialLookAhead),
            Self::Mac => Some(Inference::ArcConsistency),
            Self::Auto | Self::Dlx | Self::MinConflicts => None,
        }
    }
}

impl Choice {
    pub(crate) fn new(
        name: Name,
        select: Option<Select>,
        order: Option<Order>,
    ) -> Result<Self, String> {
        if name.inference().is_none() && (select.is_some() || order.is_some()) {
            let name = spelled(&name);
            return Err(format!(
                "--select and --order are for the algorithms bt, fc, pla and mac, not {name}"
            ));
        }
        Ok(Self { name, select: select.unwrap_or_default(), order: order.unwrap_or_default() })
    }

    pub(crate) fn algorithm(self, seed: u64) -> Algorithm {
        let Self { name, select, order } = self;
        match (name.inference(), name) {
            (Some(inference), _) => Algorithm::Backtracking(Strategy { inference, select, order }),
            (None, Name::Dlx) => Algorithm::Dlx,
            (None, Name::MinConflicts) => Algorithm::MinConflicts { seed },
            (None, _) => Algorithm::Auto,
        }
    }
}

/// A column of `--compare`, headed as the user wrote it.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub(crate) heading: String,
    pub(crate) choice: Choice,
}

impl FromStr for Column {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unknown = |part| {
            format!("'{part}' is out of place: write ALGORITHM[+SELECT][+ORDER], as in fc+mrv+lcv")
        };
        let mut parts = text.split('+').map(str::trim);
        let first = parts.next().unwrap_or_default();
        let name = Name::from_str(first, false).map_err(|_| unknown(first))?;
        let (mut select, mut order) = (None, None);
        for part in parts {
            match (chosen(&SELECTS, part), chosen(&ORDERS, part)) {
                (Some(chosen), _) if select.is_none() => select = Some(chosen),
                (_, Some(chosen)) if order.is_none() => order = Some(chosen),
                _ => return Err(unknown(part)),
            }
        }
        Ok(Self { heading: text.trim().to_owned(), choice: Choice::new(name, select, order)? })
    }
}

/// A value as it is typed on the command line.
pub(crate) fn spelled(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
