mod levels;
mod page;
mod physics;
