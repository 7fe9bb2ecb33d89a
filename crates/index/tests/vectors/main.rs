use std::fs;

use loopbell_index::{ChunkKey, Hit, Vectors, as_prose, rerank};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const MODEL: [f32; 2] = [0.6, 0.8];

/// Chunk `n` points `n` times ten degrees round.
fn made(numbers: impl IntoIterator<Item = u64>) -> Vec<(ChunkKey, Vec<f32>)> {
    let angle = |number| (number as f32 * 10.0).to_radians();
    numbers.into_iter().map(|number| (ChunkKey(number), vec![angle(number).cos(), angle(number).sin()])).collect()
}

fn keys(numbers: impl IntoIterator<Item = u64>) -> Vec<ChunkKey> {
    numbers.into_iter().map(ChunkKey).collect()
}

#[test]
fn only_live_chunks_are_found_and_one_that_returns_is_not_embedded_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut vectors = Vectors::open(folder.path(), &MODEL).unwrap();
    vectors.set_live(keys(1..=4)).unwrap();
    vectors.add(&made(1..=3)).unwrap();
    assert_eq!(vectors.missing(), keys([4]));
    vectors.set_live(keys([1, 2])).unwrap();
    assert_eq!(vectors.nearest(&[0.0, 1.0], 5), keys([2, 1]));

    let mut vectors = Vectors::open(folder.path(), &MODEL).unwrap();
    vectors.set_live(keys(1..=4)).unwrap();
    assert_eq!((vectors.missing(), vectors.nearest(&[0.0, 1.0], 2)), (&keys([4])[..], keys([3, 2])));
}

#[test]
fn the_vectors_of_another_model_are_never_used() {
    for other in [&[0.8, 0.6][..], &[0.6, 0.8, 0.0], &[1.0]] {
        let folder = tempfile::tempdir().unwrap();
        Vectors::open(folder.path(), &MODEL).unwrap().add(&made(1..=3)).unwrap();
        let mut vectors = Vectors::open(folder.path(), other).unwrap();
        vectors.set_live(keys(1..=3)).unwrap();
        assert!(vectors.missing().len() == 3 && !vectors.are_by(&MODEL));
    }
}

#[test]
fn the_oldest_of_the_chunks_that_are_gone_make_room() {
    let folder = tempfile::tempdir().unwrap();
    let mut vectors = Vectors::open(folder.path(), &MODEL).unwrap();
    vectors.add(&made(1..=6000)).unwrap();
    vectors.set_live(keys([1])).unwrap();
    let mut vectors = Vectors::open(folder.path(), &MODEL).unwrap();
    vectors.set_live(keys([1, 2, 6000])).unwrap();
    assert_eq!(vectors.missing(), keys([2]));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn damage_costs_only_the_vectors_that_it_touches(at in 18..108usize, cut in 0..18usize) {
        let folder = tempfile::tempdir().unwrap();
        Vectors::open(folder.path(), &MODEL).unwrap().add(&made(1..=5)).unwrap();
        let path = folder.path().join("vectors");
        let mut bytes = fs::read(&path).unwrap();
        bytes[at] ^= 0x40;
        fs::write(&path, &bytes[..bytes.len() - cut]).unwrap();

        let mut vectors = Vectors::open(folder.path(), &MODEL).unwrap();
        vectors.set_live(keys(1..=5)).unwrap();
        let lost: Vec<_> = vectors.missing().iter().map(|key| key.0).collect();
        prop_assert!((1..=2).contains(&lost.len()));
        vectors.add(&made(lost)).unwrap();
        let mut vectors = Vectors::open(folder.path(), &MODEL).unwrap();
        vectors.set_live(keys(1..=5)).unwrap();
        prop_assert_eq!(vectors.nearest(&[1.0, 0.0], 5), keys(1..=5));
    }
}

#[test]
fn a_model_reads_code_as_words() {
    assert_eq!(as_prose("fn parseHTTPDate(raw_text: &str) { // Größe\r\n}"), "fn parse http date raw text str größe");
}

#[test]
fn a_cross_encoder_has_a_say_and_results_that_it_did_not_read_stay_last() {
    let hit = |path: &str| Hit {
        path: path.into(),
        start_line: 1,
        end_line: 1,
        symbol: None,
        text: String::new(),
        is_summary: false,
        score: 0.0,
        key: ChunkKey(0),
    };
    let mut hits = ["a", "b", "c", "unread"].map(hit);
    rerank(&mut hits, &[-9.0, 3.0, -5.0]);
    assert_eq!(hits.map(|hit| hit.path), ["b", "a", "c", "unread"]);
}
