use std::path::Path;

const FOLDERS: [&str; 8] = ["test", "tests", "__tests__", "spec", "specs", "e2e", "testdata", "__mocks__"];

/// Whether a path, relative to its project, is where tests are kept by custom.
pub fn is_test_path(path: &Path) -> bool {
    let mut folders = path.parent().into_iter().flatten().filter_map(|folder| folder.to_str());
    let stem = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    let lower = stem.to_lowercase();
    folders.any(|folder| FOLDERS.iter().any(|name| folder.eq_ignore_ascii_case(name)) || folder.ends_with(".Tests"))
        || ["test", "tests", "conftest"].contains(&lower.as_str())
        || ["test_", "test-"].iter().any(|start| lower.starts_with(start))
        || ["_test", "_tests", "-test", ".test", ".test-d", ".spec", "_spec"].iter().any(|end| lower.ends_with(end))
        || ["Test", "Tests"].iter().any(|end| stem.ends_with(end))
}
