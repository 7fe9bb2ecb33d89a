//! The PRIMARY selection, which does not depend on the focus.

use super::Anchor;
use crate::transfer::linux::{self, Which};
use crate::transfer::{Content, Error};

pub fn check() -> Result<(), Error> {
    linux::offer(Which::Primary).map(drop)
}

pub fn read(_: Anchor, max_bytes: usize) -> Result<Content, Error> {
    linux::read(Which::Primary, max_bytes)
}
