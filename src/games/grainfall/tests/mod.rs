mod levels;
mod page;
mod physics;
mod workshop;
