//! What opencode reports and what it can be told.
