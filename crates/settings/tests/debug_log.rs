use loopbell_settings::debug_log::{self, FILE_LIMIT};
use loopbell_settings::{Folders, note};

#[test]
fn the_log_stays_within_two_files_and_keeps_the_latest() {
    let folder = tempfile::tempdir().unwrap();
    let [config, data, state, cache, runtime] = [(); 5].map(|()| folder.path().to_owned());
    let folders = Folders { config, data, state, cache, runtime };
    debug_log::start(&folders, "daemon");
    let filler = "x".repeat(250);
    (0..FILE_LIMIT / 50).for_each(|_| note!("{filler}"));
    assert!(std::panic::catch_unwind(|| panic!("a secret")).is_err());

    let files = std::fs::read_dir(folders.debug_logs()).unwrap();
    let sizes: Vec<_> = files.map(|file| file.unwrap().metadata().unwrap().len() as usize).collect();
    assert!(sizes.len() == 2 && sizes.iter().all(|size| *size < FILE_LIMIT + 400), "{sizes:?}");
    let latest = std::fs::read_to_string(folders.debug_log("daemon")).unwrap();
    assert!(latest.lines().last().unwrap().contains("panic at") && !latest.contains("secret"));
}
