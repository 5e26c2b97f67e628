//! The rules of a board, compiled into tables: its houses, each cell's peers, and its cages.
//!
//! Houses are numbered rows first, then columns, then boxes or regions if the board has them,
//! and then those that a variant adds. Two cells are *peers* if some rule makes them differ.

mod areas;

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use itertools::{Either, Itertools, iproduct};

pub(crate) use self::areas::{Areas, Leftovers, Remainder};
use super::house::House;
use super::shape::Shape;
use super::variant::{Boxes, Cage, Constraint, Variant};

/// Which cells make each house, and which houses and peers each cell has.
#[derive(Debug)]
pub struct Topology {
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
    /// Built on first use: each killer has its own, and the search for its solution needs none.
    by_cell: OnceLock<CellTables>,
    areas: OnceLock<Areas>,
}

#[derive(Debug)]
struct CellTables {
    houses_by_cell: Vec<Vec<u16>>,
    /// Each list ascends.
    peers_by_cell: Vec<Vec<u16>>,
    /// For each pair of cells, in row-major order.
    is_peer: Vec<bool>,
}

impl Topology {
    /// Streams mostly keep to one board, and the tables cost more than an easy puzzle, so each
    /// thread keeps its last, besides those of the ordinary 9×9.
    pub fn of(shape: Shape, variant: Option<&Variant>) -> Arc<Self> {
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
        let houses = match variant {
            Some(variant) => houses_of(shape, variant),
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
        let variant = variant.map(|variant| VariantTables {
            rules: variant.clone(),
            by_cell: OnceLock::new(),
            areas: OnceLock::new(),
        });
        Self { shape, size, houses, cells_by_house, main_houses, variant }
    }

    #[inline]
    fn cell_tables(&self) -> Option<&CellTables> {
        let VariantTables { rules, by_cell, .. } = self.variant.as_ref()?;
        Some(by_cell.get_or_init(|| CellTables::new(self.shape, rules, &self.cells_by_house)))
    }

    /// Whether these are the tables of that board. `variant` is none if it is ordinary.
    pub(crate) fn describes(&self, shape: Shape, variant: Option<&Variant>) -> bool {
        self.shape == shape && self.variant() == variant
    }

    /// The dimensions.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The rules, unless they are the ordinary ones.
    #[inline]
    pub fn variant(&self) -> Option<&Variant> {
        self.variant.as_ref().map(|tables| &tables.rules)
    }

    /// The cages.
    pub fn cages(&self) -> &[Cage] {
        self.variant().map_or(&[], |variant| &variant.cages)
    }

    /// The innies, outies and leftovers.
    pub(crate) fn areas(&self) -> &Areas {
        static NONE: Areas =
            Areas { innies: Vec::new(), outies: Vec::new(), leftovers: Vec::new() };
        self.variant.as_ref().map_or(&NONE, |VariantTables { rules, areas, .. }| {
            areas.get_or_init(|| Areas::new(self.size, rules, &self.cells_by_house))
        })
    }

    /// The number of houses.
    #[inline]
    pub fn house_count(&self) -> usize {
        self.houses.len()
    }

    /// The name of a house.
    pub fn house(&self, house: usize) -> House {
        self.houses[house]
    }

    /// The cells of a house, in row-major order.
    #[inline]
    pub fn cells(&self, house: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.cells_by_house[house * self.size..][..self.size].iter().map(|&cell| cell as usize)
    }

    /// The cell at `position` along a house.
    #[inline]
    pub fn cell(&self, house: usize, position: usize) -> usize {
        self.cells_by_house[house * self.size + position] as usize
    }

    /// The row, the column, and the box or region of a cell. A Latin square has the row again.
    #[inline]
    pub fn main_houses(&self, cell: usize) -> [usize; 3] {
        self.main_houses[cell].map(usize::from)
    }

    /// Every house of a cell, in ascending order.
    #[inline]
    pub fn houses(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        let houses = match self.cell_tables() {
            Some(tables) => &tables.houses_by_cell[cell][..],
            None => &self.main_houses[cell],
        };
        houses.iter().map(|&house| house.into())
    }

    /// The peers of a cell, each once, in row-major order.
    #[inline]
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        match self.cell_tables() {
            Some(tables) => {
                Either::Left(tables.peers_by_cell[cell].iter().map(|&peer| peer.into()))
            }
            None => Either::Right(self.shape.peers(cell)),
        }
    }

    /// Whether two cells must differ.
    pub fn are_peers(&self, a: usize, b: usize) -> bool {
        match self.cell_tables() {
            Some(tables) => tables.is_peer[a * self.main_houses.len() + b],
            None => a != b && self.houses(a).zip(self.houses(b)).any(|(a, b)| a == b),
        }
    }

    /// The cells that are peers of all of `cells`, in row-major order. No cells have none.
    pub fn common_peers(&self, cells: &[usize]) -> impl Iterator<Item = usize> + Clone {
        cells.split_first().into_iter().flat_map(move |(&first, others)| {
            let sees_others =
                move |&peer: &usize| others.iter().all(|&cell| self.are_peers(cell, peer));
            self.peers(first).filter(sees_others)
        })
    }

    /// The first house that holds all of `cells`.
    pub fn common_house(&self, cells: &[usize]) -> Option<usize> {
        let holds_all = |house: &usize| cells.iter().all(|&cell| self.houses(cell).contains(house));
        self.houses(*cells.first()?).find(holds_all)
    }

    /// The pairs of cells that differ because of a chess move, the earlier cell first.
    pub fn move_pairs(&self) -> impl Iterator<Item = (Constraint, [usize; 2])> + '_ {
        self.variant().into_iter().flat_map(|variant| move_pairs(self.shape, variant))
    }
}

impl CellTables {
    fn new(shape: Shape, variant: &Variant, cells_by_house: &[u32]) -> Self {
        let count = shape.cell_count();
        let mut houses_by_cell = vec![Vec::new(); count];
        let mut is_peer = vec![false; count * count];
        let mut must_differ = |cells: &[usize]| {
            iproduct!(cells, cells).for_each(|(a, b)| is_peer[a * count + b] = a != b);
        };
        for (house, cells) in cells_by_house.chunks(shape.size()).enumerate() {
            let cells = cells.iter().map(|&cell| cell as usize).collect_vec();
            cells.iter().for_each(|&cell| houses_by_cell[cell].push(house as u16));
            must_differ(&cells);
        }
        variant.cages.iter().for_each(|cage| must_differ(&cage.cells));
        move_pairs(shape, variant).for_each(|(_, pair)| must_differ(&pair));

        let peers = |row: &[bool]| row.iter().positions(|&is| is).map(|peer| peer as u16).collect();
        let peers_by_cell = is_peer.chunks(count).map(peers).collect();
        Self { houses_by_cell, peers_by_cell, is_peer }
    }
}

fn houses_of(shape: Shape, variant: &Variant) -> Vec<House> {
    let size = shape.size();
    let mut houses = (0..size).map(House::Row).chain((0..size).map(House::Column)).collect_vec();
    match variant.boxes {
        Boxes::Implied | Boxes::Stated => houses.extend((0..size).map(House::Box)),
        Boxes::Regions(_) => houses.extend((0..size).map(House::Region)),
        Boxes::Absent => {}
    }
    for constraint in &variant.constraints {
        match constraint {
            Constraint::Diagonal => houses.extend((0..2).map(House::Diagonal)),
            Constraint::Windoku => houses.extend((0..4).map(House::Window)),
            Constraint::Disjoint => houses.extend((0..size).map(House::DisjointGroup)),
            Constraint::AntiKnight | Constraint::AntiKing => {}
        }
    }
    houses
}

fn move_pairs(shape: Shape, variant: &Variant) -> impl Iterator<Item = (Constraint, [usize; 2])> {
    let size = shape.size();
    variant.constraints.iter().flat_map(move |&constraint| {
        // Only the moves down the board, and none along a row or a column, which differ anyway.
        let moves: &[(usize, isize)] = match constraint {
            Constraint::AntiKnight => &[(1, -2), (1, 2), (2, -1), (2, 1)],
            Constraint::AntiKing => &[(1, -1), (1, 1)],
            _ => &[],
        };
        iproduct!(0..shape.cell_count(), moves).filter_map(move |(cell, &(down, across))| {
            let (row, column) = (cell / size + down, (cell % size).checked_add_signed(across)?);
            (row < size && column < size).then_some((constraint, [cell, row * size + column]))
        })
    })
}
