//! The 3×3 shapes that playouts answer near the last move: hane, cuts and edge contact, after MoGo.

use crate::games::go::board::Cell;
use std::sync::LazyLock;

/// Three rows around the empty point. `X` and `O` are the two colours, either way round; `x` and
/// `o` are anything but that colour, `#` is the edge and `?` anything.
const SHAPES: [&[u8; 11]; 13] = [
    b"XOX ... ???",
    b"XO. ... ?.?",
    b"XO? X.. x.?",
    b".O. X.. ...",
    b"XO? O.o ?o?",
    b"XO? O.X ???",
    b"?X? O.O ooo",
    b"OX? o.O ???",
    b"X.? O.? ###",
    b"OX? X.O ###",
    b"?X? x.O ###",
    b"?XO x.x ###",
    b"?OX X.O ###",
];
/// The row and column of each neighbour, in the order of `Board::around`.
const NEIGHBOURS: [(usize, usize); 8] = [(0, 1), (1, 0), (1, 2), (2, 1), (0, 0), (0, 2), (2, 0), (2, 2)];

/// One bit for each value of `Board::around`.
pub(super) struct Shapes([u64; 1024]);

impl Shapes {
    pub fn get() -> &'static Self {
        static TABLE: LazyLock<Shapes> = LazyLock::new(|| {
            let mut table = Shapes([0; 1024]);
            for (shape, symmetry) in SHAPES.iter().flat_map(|shape| (0..16).map(move |symmetry| (shape, symmetry))) {
                let marks = NEIGHBOURS.map(|(row, column)| {
                    let flip = |at, bit: u8| if symmetry & bit == 0 { at } else { 2 - at };
                    let (row, column) = (flip(row, 1), flip(column, 2));
                    shape[if symmetry & 4 == 0 { row * 4 + column } else { column * 4 + row }]
                });
                let colors = if symmetry & 8 == 0 { [Cell::Black, Cell::White] } else { [Cell::White, Cell::Black] };
                table.add(&marks, colors, 0);
            }
            table
        });
        &TABLE
    }

    fn add(&mut self, marks: &[u8], [x, o]: [Cell; 2], around: usize) {
        let Some((mark, rest)) = marks.split_last() else {
            self.0[around / 64] |= 1 << (around % 64);
            return;
        };
        let cells: &[Cell] = match mark {
            b'X' => &[x],
            b'O' => &[o],
            b'x' => &[o, Cell::Empty, Cell::Edge],
            b'o' => &[x, Cell::Empty, Cell::Edge],
            b'.' => &[Cell::Empty],
            b'#' => &[Cell::Edge],
            _ => &[x, o, Cell::Empty, Cell::Edge],
        };
        cells.iter().for_each(|cell| self.add(rest, [x, o], around << 2 | *cell as usize));
    }

    #[inline(always)]
    pub fn has(&self, around: u16) -> bool {
        self.0[usize::from(around / 64)] >> (around % 64) & 1 == 1
    }
}
