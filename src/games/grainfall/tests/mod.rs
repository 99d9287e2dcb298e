mod levels;
mod page;
mod physics;
mod released;
mod workshop;
