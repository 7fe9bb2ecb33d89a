//! Search, symbols and links across a project.
