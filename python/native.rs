//! The module itself is `src/python`. It is linked here, since a `cdylib` of the main crate would slow every build of it.

use ashdeck as _;
