//! The structure of one source file.
