//! The extended attributes that files had when they were last removed, for when they come back.

use std::path::Path;

use rusqlite::params;

use super::Store;
use crate::disk::Attributes;
use crate::error::Result;

pub(super) const SCHEMA: &str = "CREATE TABLE attributes (path TEXT NOT NULL, name BLOB NOT NULL, value BLOB NOT NULL);
                                 CREATE INDEX attributes_by_path ON attributes (path);";

impl Store {
    pub fn keep_attributes(&self, path: &Path, attributes: &Attributes) -> Result<()> {
        let path = path.to_string_lossy();
        self.execute("DELETE FROM attributes WHERE path = ?1", [&path])?;
        for (name, value) in attributes {
            self.execute("INSERT INTO attributes VALUES (?1, ?2, ?3)", params![path, name, value])?;
        }
        Ok(())
    }

    pub fn attributes(&self, path: &Path) -> Result<Attributes> {
        self.rows("SELECT name, value FROM attributes WHERE path = ?1", [path.to_string_lossy()], |row| row.try_into())
    }
}
