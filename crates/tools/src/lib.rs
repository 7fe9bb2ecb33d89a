//! The agent's code tools, and the worker that serves them.
