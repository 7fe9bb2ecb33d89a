use loopbell_index::Search;

use crate::{NONE, Project, code, docs, filler, paths};

fn best(files: &[(&str, &str)], query: &str) -> String {
    code(&Project::with(files).indexed(), query).remove(0)
}

#[test]
fn words_find_identifiers_in_any_form() {
    let files = [("a.py", "def how_the_work_is(): pass"), ("b.py", "def parseHeaders(): pass")];
    assert_eq!(best(&files, "how is the header parsed"), "b.py");
    assert_eq!(best(&[("a.py", "web = socket"), ("b.py", "x = WebSocketReader")], "websocket"), "b.py");
}

#[test]
fn a_definition_comes_before_its_uses_and_the_hit_is_its_chunk() {
    let definition = format!("x = PriceList() + PriceList()\n{}class PriceList:\n    pass\n", filler());
    let project = Project::with(&[("a.py", &"PriceList(PriceList)\n".repeat(9)), ("b.py", &definition)]);
    let hits = project.indexed().snapshot().search(&Search::new("PriceList")).unwrap().results;
    assert_eq!(hits.iter().map(|hit| &hit.path).collect::<Vec<_>>(), ["b.py", "a.py"]);
    assert_eq!(hits[0].symbol.as_deref(), Some("PriceList"));
    assert!((hits[0].start_line..=hits[0].end_line).contains(&322) && hits[0].text.contains("class PriceList"));
}

#[test]
fn a_name_that_stands_whole_comes_before_a_file_full_of_its_parts() {
    let mut files: Vec<_> = (0..40).map(|number| (format!("other{number}.py"), "x = 1".to_owned())).collect();
    files.push(("a.py".into(), "draw(404, 404, 404)\n".repeat(900)));
    files.push(("b.py".into(), format!("{}# See E404.\n{}", filler(), filler())));
    let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    assert_eq!(best(&files, "E404"), "b.py");
    assert_eq!(best(&files, "W404"), "a.py");
}

#[test]
fn a_file_is_found_by_its_name() {
    let files = [("a.py", "throttle = 1"), ("throttle/__init__.py", "throttle = 1")];
    assert_eq!(best(&files, "request throttling"), "throttle/__init__.py");
    assert_eq!(best(&[("a.py", "x = 1"), ("auth.py", "x = 1")], "authentication"), "auth.py");
}

#[test]
fn tests_and_examples_come_last_unless_they_are_asked_for() {
    let files = ["examples/a.py", "src/a.py", "tests/a.py"].map(|path| (path, "weigh(apple)"));
    assert_eq!(best(&files, "weigh apples"), "src/a.py");
    assert_eq!(best(&files, "tests that weigh apples"), "tests/a.py");
    assert_eq!(best(&files, "example of weighing apples"), "examples/a.py");
}

#[test]
fn code_and_documents_are_searched_apart() {
    let project = Project::with(&[
        ("a.py", "cache = 1"),
        ("docs/a.md", "# Other things\n\nThere is a cache.\n"),
        ("docs/b.md", "# The cache\n\nThere are other things.\n"),
    ]);
    let index = project.indexed();
    assert_eq!(code(&index, "cache"), ["a.py"]);
    assert_eq!(docs(&index, "cache"), ["docs/b.md", "docs/a.md"]);
}

#[test]
fn a_query_is_only_words() {
    let project = Project::with(&[("a.py", "apple = 1"), ("b.py", "apple = 2")]);
    let index = project.indexed();
    assert_eq!(code(&index, "body:\"apple AND (-[* TO"), ["a.py", "b.py"]);
    assert_eq!([code(&index, ""), code(&index, "?!"), code(&index, "melon")], [NONE; 3]);
    assert_eq!(code(&index, &"apple berry ".repeat(100_000)).len(), 2);
    assert!(index.snapshot().search(&Search { limit: 1, ..Search::new("apple") }).unwrap().more);
}

#[test]
fn a_second_list_adds_files_and_breaks_ties() {
    let project = Project::with(&[("a.py", "apple = 1"), ("b.py", "apple = 2"), ("c.py", "pear = 3")]);
    let index = project.indexed();
    let snapshot = index.snapshot();
    let mut similar = snapshot.chunk_keys().unwrap();
    similar.sort_by_key(|&key| std::cmp::Reverse(snapshot.chunk(key).unwrap().unwrap().path));
    assert_eq!(paths(&index, &Search { similar: &similar[..2], ..Search::new("apple") })[0], "b.py");
    assert_eq!(paths(&index, &Search { similar: &similar[..1], ..Search::new("fruit") }), ["c.py"]);
}
