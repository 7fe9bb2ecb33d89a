//! Local models that embed and re-rank text.
