//! The shortest diff would rather match braces and blanks than the one line that says whose block they are. So, as in
//! a patience diff, lines that are on each side once are matched first.

use gix_imara_diff::{InternedInput, Interner, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Seen {
    Never,
    At(u32),
    Often,
}

/// New tokens for both sides, and how many there are. Lines stay equal only between the same two anchors.
pub fn fence<T>(input: &InternedInput<T>) -> (Vec<Token>, Vec<Token>, u32) {
    let anchors = anchors(input);
    let (first_free, mut others) = (anchors.len() as u32, Interner::new(0));
    let [before, after] = [(0, &input.before), (1, &input.after)].map(|(side, tokens)| {
        let mut passed = 0;
        let fenced = |(token, line): (&Token, u32)| {
            if anchors.get(passed as usize).is_some_and(|anchor| anchor[side] == line) {
                passed += 1;
                Token(passed - 1)
            } else {
                Token(first_free + others.intern((passed, *token)).0)
            }
        };
        tokens.iter().zip(0..).map(fenced).collect()
    });
    (before, after, first_free + others.num_tokens())
}

/// The places on both sides of the most unique lines that have kept their order.
fn anchors<T>(input: &InternedInput<T>) -> Vec<[u32; 2]> {
    let mut seen = vec![[Seen::Never; 2]; input.interner.num_tokens() as usize];
    for (side, tokens) in [&input.before, &input.after].into_iter().enumerate() {
        for (token, line) in tokens.iter().zip(0..) {
            let seen = &mut seen[token.0 as usize][side];
            *seen = if *seen == Seen::Never { Seen::At(line) } else { Seen::Often };
        }
    }
    // Each unique line, with the one before it in the longest rising run that it ends.
    let mut unique: Vec<([u32; 2], Option<usize>)> = Vec::new();
    let mut ends: Vec<usize> = Vec::new();
    for token in &input.before {
        let [Seen::At(old), Seen::At(new)] = seen[token.0 as usize] else { continue };
        let is_below = |end: &usize| unique[*end].0[1] < new;
        let length = if ends.last().is_none_or(is_below) { ends.len() } else { ends.partition_point(is_below) };
        ends.resize(ends.len().max(length + 1), 0);
        ends[length] = unique.len();
        unique.push(([old, new], ends[..length].last().copied()));
    }
    let chain = std::iter::successors(ends.last().copied(), |index| unique[*index].1);
    let mut anchors: Vec<_> = chain.map(|index| unique[index].0).collect();
    anchors.reverse();
    anchors
}
