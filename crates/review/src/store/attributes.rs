//! The extended attributes of a file that a step has removed, as a column of that step.

use crate::disk::Attributes;

/// Format 2 keeps them by path alone.
pub(super) const BY_PATH: &str =
    "CREATE TABLE attributes (path TEXT NOT NULL, name BLOB NOT NULL, value BLOB NOT NULL);";

/// What was kept for a path belongs to its last removal, shell commands aside, for which none were read.
pub(super) const BY_STEP: &str = "
    ALTER TABLE steps ADD COLUMN attributes TEXT;
    UPDATE steps SET attributes =
        (SELECT group_concat(hex(name) || '=' || hex(value), ' ') FROM attributes WHERE path = steps.path)
    WHERE (entry, path) IN (
        SELECT max(entry), path FROM steps JOIN entries ON seq = entry
        WHERE before_blob IS NOT NULL AND after_mode = 0 AND cause IS NOT 'shell' GROUP BY path
    );
    DROP TABLE attributes;";

/// Words of the form `NAME=VALUE`, both in hexadecimal.
pub(super) fn to_column(attributes: &Attributes) -> String {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().concat();
    attributes.iter().map(|(name, value)| hex(name) + "=" + &hex(value)).collect::<Vec<_>>().join(" ")
}

pub(super) fn from_column(column: &str) -> Attributes {
    let bytes = |hex: &str| -> Option<Vec<u8>> {
        (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok()).collect()
    };
    let pairs = column.split(' ').filter_map(|word| word.split_once('='));
    pairs.filter_map(|(name, value)| Some((bytes(name)?, bytes(value)?))).collect()
}
