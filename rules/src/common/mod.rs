//! Movement and art that related games share.

pub(crate) mod chess;
pub(crate) mod cubes;
pub(crate) mod leapers;
pub(crate) mod seats;
