//! The opencode releases that the whole-product tests have passed on.

/// Oldest first.
pub const VERSIONS: &[&str] = &["1.18.3", "1.19.5", "2.1.2", "2.2.5"];

/// Where an untested release stands, with the nearest tested one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Untested {
    NewerThan(&'static str),
    OlderThan(&'static str),
}

/// Each major version is a line of its own. A release between two tested ones of its line counts as tested.
pub fn untested(version: &str) -> Option<Untested> {
    among(VERSIONS, version)
}

fn among(tested: &[&'static str], version: &str) -> Option<Untested> {
    let found = numbers(version);
    let line: Vec<_> = tested.iter().copied().filter(|known| numbers(known).first() == found.first()).collect();
    let line = if line.is_empty() { tested } else { &line };
    let (oldest, newest) = (line.first()?, line.last()?);
    if found > numbers(newest) {
        Some(Untested::NewerThan(newest))
    } else {
        (found < numbers(oldest)).then_some(Untested::OlderThan(oldest))
    }
}

fn numbers(version: &str) -> Vec<u64> {
    version.split(['.', '-', '+']).take(3).map_while(|part| part.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::Untested::*;
    use super::*;

    #[test]
    fn a_release_is_compared_by_number_within_its_line() {
        let stands = |version| among(&["1.9.0", "1.19.5", "2.2.5"], version);
        assert_eq!(["1.9.0", "1.10.2", "2.2.5-beta.1"].map(stands), [None; 3]);
        assert_eq!(stands("1.100.0"), Some(NewerThan("1.19.5")));
        assert_eq!(stands("3.0.0"), Some(NewerThan("2.2.5")));
        assert_eq!(stands("2.0.1"), Some(OlderThan("2.2.5")));
        assert_eq!(stands("0.15.0"), Some(OlderThan("1.9.0")));
    }

    #[test]
    fn the_list_is_in_order() {
        assert!(VERSIONS.is_sorted_by_key(|version| numbers(version)));
    }
}
