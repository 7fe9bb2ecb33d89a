use std::fs;

use loopbell_index::{Error, Index, Job, Options, Search, Summary, WrittenSummary};

use crate::{NONE, Project, code, files, filler, refresh};

#[test]
fn damage_to_any_file_is_mended() {
    let project = Project::with(&[("a.py", "def apple(): pass")]);
    let store = project.cache().join("store");
    let harms: [fn(&mut Vec<u8>); 3] = [Vec::clear, |bytes| bytes[0] ^= 0x55, |bytes| bytes.truncate(bytes.len() / 2)];
    for name in ["meta.json", ".managed.json", "catalog-", ".term", ".idx", ".store", ".fast", ".fieldnorm"] {
        for harm in harms.map(Some).into_iter().chain([None]) {
            let _ = fs::remove_dir_all(&store);
            project.indexed();
            let mut paths = fs::read_dir(&store).unwrap().map(|entry| entry.unwrap().path());
            let path = paths.find(|path| path.file_name().unwrap().to_str().unwrap().contains(name)).unwrap();
            let mut bytes = fs::read(&path).unwrap();
            fs::remove_file(&path).unwrap();
            if let Some(harm) = harm {
                harm(&mut bytes);
                fs::write(&path, bytes).unwrap();
            }
            assert_eq!(code(&project.indexed(), "apple"), ["a.py"], "{name}");
        }
    }
}

#[cfg(unix)]
#[test]
fn damage_under_an_open_index_is_noticed_and_mended() {
    let project = Project::with(&[("a.py", "apple = 1")]);
    let index = project.indexed();
    assert!(index.is_intact());
    let mut paths = fs::read_dir(project.cache().join("store")).unwrap().map(|entry| entry.unwrap().path());
    fs::write(paths.find(|path| path.extension().is_some_and(|ending| ending == "term")).unwrap(), "rubbish").unwrap();
    assert!(!index.is_intact());
    index.update(&[], &Job::default()).unwrap();
    assert!(index.is_intact());
    assert_eq!(code(&index, "apple"), ["a.py"]);
}

#[cfg(unix)]
#[test]
fn the_cache_is_private_and_may_be_emptied_at_any_time() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::with(&[("a.py", "apple = 1")]);
    let index = project.indexed();
    fs::remove_dir_all(project.cache()).unwrap();
    assert_eq!(refresh(&index).indexed, 1);
    assert_eq!(code(&project.open(), "apple"), ["a.py"]);
    assert_eq!(fs::metadata(project.cache()).unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn writers_take_turns_and_see_each_others_work() {
    let project = Project::with(&[]);
    std::thread::scope(|scope| {
        for writer in 0..3 {
            let project = &project;
            scope.spawn(move || {
                for number in 0..5 {
                    let (index, path) = (project.open(), format!("{writer}-{number}.py"));
                    project.write(&path, "apple = 1");
                    index.update(&[path.clone().into()], &Job::default()).unwrap();
                    assert!(files(&index).contains(&path));
                }
            });
        }
    });
    let found = project.open().snapshot().search(&Search { limit: 99, ..Search::new("apple") }).unwrap();
    assert_eq!(found.results.len(), 15);
}

#[test]
fn a_backup_opens_as_an_index_and_overwrites_nothing() {
    let project = Project::with(&[("a.py", "apple = 1")]);
    let (index, target) = (project.indexed(), project.cache().with_extension("copy"));
    assert!(index.back_up(&target).unwrap() > 0);
    assert!(matches!(index.back_up(&target), Err(Error::Exists(_))));
    assert_eq!(code(&Index::open(&project.path(""), &target, Options::default()).unwrap(), "apple"), ["a.py"]);
}

#[test]
fn a_written_summary_stands_until_its_file_changes_or_summaries_are_rebuilt() {
    let text = format!("# Copyright by its authors\n\n# Weighs all kinds of fruit.\nclass Scale: pass\n{}", filler());
    let project = Project::with(&[("scale.py", &text), ("short.py", "x = 1")]);
    let index = project.indexed();
    let summaries = || {
        let snapshot = index.snapshot();
        let chunks = snapshot.chunk_keys().unwrap().into_iter().map(|key| snapshot.chunk(key).unwrap().unwrap());
        chunks.filter(|chunk| chunk.is_summary).map(|chunk| chunk.text).collect::<Vec<_>>()
    };
    let derived = summaries();
    assert_eq!(derived.len(), 1);
    assert!(derived[0].starts_with("scale.py\nWeighs all kinds of fruit.\nScale, zork_0, "), "{derived:?}");
    assert_eq!(index.snapshot().text("scale.py").unwrap().unwrap().trim_end(), text.trim_end());

    let hash = index.snapshot().file("scale.py").unwrap().hash;
    let written = [WrittenSummary { path: "scale.py".into(), hash, text: "Kilograms of bananas".into() }];
    index.set_summaries(&written).unwrap();
    assert_eq!(summaries(), ["Kilograms of bananas"]);
    assert_eq!(code(&index, "banana"), ["scale.py"]);
    assert_eq!(index.snapshot().file("scale.py").unwrap().summary, Summary::Written);

    assert_eq!(index.rebuild_summaries(&Job::default()).unwrap().indexed, 1);
    assert_eq!(summaries(), derived);

    project.write("scale.py", filler());
    refresh(&index);
    index.set_summaries(&written).unwrap();
    assert_eq!(code(&index, "banana"), NONE);
}
