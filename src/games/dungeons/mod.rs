//! Three prototypes on a square grid: a dungeon generator, a crawl and a maze. See docs/dungeons.md.

mod crawl;
mod dungeon;
mod film;
mod grid;
mod maze;
mod page;

use crate::Catalog;

pub(super) fn register(catalog: Catalog) -> Catalog {
    catalog.with::<dungeon::Dungeon>().with::<crawl::Crawl>().with::<maze::Maze>()
}
