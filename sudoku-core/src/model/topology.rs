//! The rules of a board, compiled into tables: its houses, each cell's peers, and its constraints.
//!
//! Houses are numbered rows first, then columns, then boxes or regions if the board has them,
//! and then those that a variant adds. Two cells are *peers* if some rule makes them differ.

mod areas;

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use itertools::{Either, Itertools};

pub(crate) use self::areas::{Areas, Leftovers, Remainder};
use super::boxes::Boxes;
use super::clue::{ClueView, MAX_VARIANT_SIZE};
use super::constraint::Constraint;
use super::house::House;
use super::lowering::{Cage, Distinct, Lowering};
use super::shape::Shape;
use super::variant::Variant;
use crate::support::Set;

/// A set of the cells of a board that has a variant.
pub(crate) type CellSet = Set<{ MAX_VARIANT_SIZE.pow(2).div_ceil(64) }>;

/// Which cells make each house, and which houses and peers each cell has.
#[derive(Debug)]
pub(crate) struct Topology {
    shape: Shape,
    size: usize,
    houses: Vec<House>,
    cells_by_house: Vec<u32>,
    main_houses: Vec<[u16; 3]>,
    /// An ordinary board needs none of these, and may be too large for them.
    variant: Option<VariantTables>,
}

#[derive(Debug)]
struct VariantTables {
    rules: Variant,
    lowering: Lowering,
    /// Built on first use: each killer has its own, and the search for its solution needs none.
    peer_sets: OnceLock<Vec<CellSet>>,
    by_cell: OnceLock<CellTables>,
    areas: OnceLock<Areas>,
}

#[derive(Debug)]
struct CellTables {
    houses_by_cell: Vec<Vec<u16>>,
    /// Each list ascends.
    peers_by_cell: Vec<Vec<u16>>,
}

impl Topology {
    /// Streams mostly keep to one board, and the tables cost more than an easy puzzle, so each
    /// thread keeps its last, besides those of the ordinary 9×9.
    pub(crate) fn of(shape: Shape, variant: Option<&Variant>) -> Arc<Self> {
        thread_local! {
            static CLASSIC: Arc<Topology> = Arc::new(Topology::new(Shape::CLASSIC, None));
            static LAST: RefCell<Option<Arc<Topology>>> = const { RefCell::new(None) };
        }
        let variant = variant.filter(|variant| !variant.is_ordinary());
        if variant.is_none() && shape == Shape::CLASSIC {
            return CLASSIC.with(Arc::clone);
        }
        LAST.with_borrow_mut(|last| {
            last.take_if(|known| !known.describes(shape, variant));
            last.get_or_insert_with(|| Arc::new(Self::new(shape, variant))).clone()
        })
    }

    fn new(shape: Shape, variant: Option<&Variant>) -> Self {
        let size = shape.size();
        let lowered = variant.map(|variant| (variant, variant.lower(shape)));
        let houses = match &lowered {
            Some((variant, lowering)) => houses_of(size, &variant.boxes, &lowering.houses),
            None => shape.houses().collect(),
        };
        let mut cells_by_house = Vec::with_capacity(houses.len() * size);
        for &house in &houses {
            match (house, variant) {
                (House::Region(region), Some(Variant { boxes: Boxes::Regions(map), .. })) => {
                    let cells = map.iter().positions(|&own| usize::from(own) == region);
                    cells_by_house.extend(cells.map(|cell| cell as u32));
                }
                _ => cells_by_house.extend(shape.cells_of(house).map(|cell| cell as u32)),
            }
        }

        let mut main_houses = vec![[0; 3]; shape.cell_count()];
        for (index, (house, cells)) in houses.iter().zip(cells_by_house.chunks(size)).enumerate() {
            let slots = match house {
                House::Row(_) => 0..3,
                House::Column(_) => 1..2,
                House::Box(_) | House::Region(_) => 2..3,
                _ => continue,
            };
            for &cell in cells {
                main_houses[cell as usize][slots.clone()].fill(index as u16);
            }
        }
        let variant = lowered.map(|(variant, lowering)| {
            VariantTables::new(variant.clone(), lowering, shape, &cells_by_house)
        });
        Self { shape, size, houses, cells_by_house, main_houses, variant }
    }

    /// The peers of each cell, if the board has a variant.
    #[inline]
    pub(crate) fn peer_sets(&self) -> Option<&[CellSet]> {
        let VariantTables { lowering, peer_sets, .. } = self.variant.as_ref()?;
        Some(peer_sets.get_or_init(|| find_peers(lowering, self.size, &self.cells_by_house)))
    }

    #[inline]
    fn cell_tables(&self) -> Option<&CellTables> {
        Some(self.variant.as_ref()?.by_cell.get_or_init(|| CellTables::new(self)))
    }

    /// Whether these are the tables of that board. `variant` is none if it is ordinary.
    pub(crate) fn describes(&self, shape: Shape, variant: Option<&Variant>) -> bool {
        self.shape == shape && self.variant() == variant
    }

    /// The dimensions.
    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    /// The rules, unless they are the ordinary ones.
    #[inline]
    pub(crate) fn variant(&self) -> Option<&Variant> {
        self.variant.as_ref().map(|tables| &tables.rules)
    }

    /// One of the variant's clues.
    pub(crate) fn clue(&self, index: usize) -> ClueView<'_> {
        self.variant().expect("a board with a clue has a variant").clue(self.shape, index)
    }

    /// The cages.
    pub(crate) fn cages(&self) -> &[Cage] {
        self.variant.as_ref().map_or(&[], |tables| &tables.lowering.cages)
    }

    /// The cells that differ, besides those of houses and cages.
    pub(crate) fn distinct(&self) -> &[Distinct] {
        self.variant.as_ref().map_or(&[], |tables| &tables.lowering.distinct)
    }

    /// All that the clues demand beyond that, each with the index of its clue.
    pub(crate) fn constraints(&self) -> &[(usize, Constraint)] {
        self.variant.as_ref().map_or(&[], |tables| &tables.lowering.constraints)
    }

    /// The innies, outies and leftovers.
    pub(crate) fn areas(&self) -> &Areas {
        static NONE: Areas =
            Areas { innies: Vec::new(), outies: Vec::new(), leftovers: Vec::new() };
        self.variant.as_ref().map_or(&NONE, |VariantTables { rules, areas, .. }| {
            areas.get_or_init(|| {
                Areas::new(self.size, &rules.boxes, self.cages(), &self.cells_by_house)
            })
        })
    }

    /// The number of houses.
    #[inline]
    pub(crate) fn house_count(&self) -> usize {
        self.houses.len()
    }

    /// The name of a house.
    pub(crate) fn house(&self, house: usize) -> House {
        self.houses[house]
    }

    /// The cells of a house, in row-major order.
    #[inline]
    pub(crate) fn cells(&self, house: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.cells_by_house[house * self.size..][..self.size].iter().map(|&cell| cell as usize)
    }

    /// The cell at `position` along a house.
    #[inline]
    pub(crate) fn cell(&self, house: usize, position: usize) -> usize {
        self.cells_by_house[house * self.size + position] as usize
    }

    /// The row, the column, and the box or region of a cell. A Latin square has the row again.
    #[inline]
    pub(crate) fn main_houses(&self, cell: usize) -> [usize; 3] {
        self.main_houses[cell].map(usize::from)
    }

    /// Every house of a cell, in ascending order.
    #[inline]
    pub(crate) fn houses(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        let houses = match self.cell_tables() {
            Some(tables) => &tables.houses_by_cell[cell][..],
            None => &self.main_houses[cell],
        };
        houses.iter().map(|&house| house.into())
    }

    /// The peers of a cell, each once, in row-major order.
    #[inline]
    pub(crate) fn peers(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        match self.cell_tables() {
            Some(tables) => {
                Either::Left(tables.peers_by_cell[cell].iter().map(|&peer| peer.into()))
            }
            None => Either::Right(self.shape.peers(cell)),
        }
    }

    /// For each cell, the union of the masks of its peers.
    pub(crate) fn among_peers(&self, masks: &[u64]) -> Vec<u64> {
        if self.variant.is_some() {
            let union = |cell| self.peers(cell).fold(0, |union, peer| union | masks[peer]);
            return (0..masks.len()).map(union).collect();
        }
        // A house is gone through once, and not once for each of its cells.
        let add = |(once, twice), cell: usize| (once | masks[cell], twice | once & masks[cell]);
        let houses = (0..self.house_count()).map(|house| self.cells(house).fold((0, 0), add));
        let houses: Vec<(u64, u64)> = houses.collect();
        let union = |(own, main_houses): (&u64, &[u16; 3])| {
            let houses = main_houses.iter().map(|&house| houses[usize::from(house)]);
            houses.fold(0, |union, (once, twice)| union | twice | once & !own)
        };
        masks.iter().zip(&self.main_houses).map(union).collect()
    }

    /// Whether two cells must differ.
    pub(crate) fn are_peers(&self, a: usize, b: usize) -> bool {
        match self.peer_sets() {
            Some(peers) => peers[a].contains(b),
            None => a != b && self.houses(a).zip(self.houses(b)).any(|(a, b)| a == b),
        }
    }

    /// The cells that are peers of all of `cells`, in row-major order. No cells have none.
    pub(crate) fn common_peers(&self, cells: &[usize]) -> impl Iterator<Item = usize> + Clone {
        cells.split_first().into_iter().flat_map(move |(&first, others)| {
            let sees_others =
                move |&peer: &usize| others.iter().all(|&cell| self.are_peers(cell, peer));
            self.peers(first).filter(sees_others)
        })
    }

    /// The first house that holds all of `cells`.
    pub(crate) fn common_house(&self, cells: &[usize]) -> Option<usize> {
        let holds_all = |house: &usize| cells.iter().all(|&cell| self.houses(cell).contains(house));
        self.houses(*cells.first()?).find(holds_all)
    }
}

impl VariantTables {
    fn new(rules: Variant, mut lowering: Lowering, shape: Shape, cells_by_house: &[u32]) -> Self {
        let (size, peer_sets) = (shape.size(), OnceLock::new());
        let mut constraints = std::mem::take(&mut lowering.constraints);
        for (_, constraint) in &mut constraints {
            if let Constraint::Linear(linear) = constraint {
                let peers = peer_sets.get_or_init(|| find_peers(&lowering, size, cells_by_house));
                linear.group_peers(
                    |a, b| peers[a].contains(b),
                    |cell| rules.boxes.index_of(shape, cell),
                );
            }
        }
        lowering.constraints = constraints;
        Self { rules, lowering, peer_sets, by_cell: OnceLock::new(), areas: OnceLock::new() }
    }
}

impl CellTables {
    fn new(topology: &Topology) -> Self {
        let mut houses_by_cell = vec![Vec::new(); topology.shape.cell_count()];
        for house in 0..topology.house_count() {
            topology.cells(house).for_each(|cell| houses_by_cell[cell].push(house as u16));
        }
        let list = |peers: &CellSet| peers.iter().map(|peer| peer as u16).collect();
        let peers_by_cell = topology.peer_sets().into_iter().flatten().map(list).collect();
        Self { houses_by_cell, peers_by_cell }
    }
}

/// The peers of each cell.
fn find_peers(lowering: &Lowering, size: usize, cells_by_house: &[u32]) -> Vec<CellSet> {
    let mut peers = vec![CellSet::EMPTY; size * size];
    let mut must_differ = |cells: &[usize]| {
        let mut group = CellSet::EMPTY;
        cells.iter().for_each(|&cell| group.insert(cell));
        cells.iter().for_each(|&cell| peers[cell] |= group);
    };
    cells_by_house
        .iter()
        .map(|&cell| cell as usize)
        .collect_vec()
        .chunks(size)
        .for_each(&mut must_differ);
    lowering.cages.iter().for_each(|cage| must_differ(&cage.cells));
    lowering.distinct.iter().for_each(|distinct| must_differ(&distinct.cells));
    peers.iter_mut().enumerate().for_each(|(cell, peers)| peers.remove(cell));
    peers
}

fn houses_of(size: usize, boxes: &Boxes, further: &[House]) -> Vec<House> {
    let mut houses = (0..size).map(House::Row).chain((0..size).map(House::Column)).collect_vec();
    match boxes {
        Boxes::Implied => houses.extend((0..size).map(House::Box)),
        Boxes::Regions(_) => houses.extend((0..size).map(House::Region)),
        Boxes::Absent => {}
    }
    houses.extend(further);
    houses
}
