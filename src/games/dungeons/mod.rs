//! Three prototypes on a square grid: a dungeon generator, a crawl and a maze. See docs/dungeons.md.

mod crawl;
mod dungeon;
mod grid;
mod maze;
mod page;

pub(super) use crawl::Crawl;
pub(super) use dungeon::Dungeon;
pub(super) use maze::Maze;
