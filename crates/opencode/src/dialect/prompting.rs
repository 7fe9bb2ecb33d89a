//! Sending prompts, and reading what a prompt can choose from.
