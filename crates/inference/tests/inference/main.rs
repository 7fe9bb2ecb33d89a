mod downloads;
mod real_models;
mod server;
mod writer;
