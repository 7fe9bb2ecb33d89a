//! Which of the desktop's windows holds a terminal. In doubt, none does.

/// A title that was cut shorter than this could belong to many sessions.
const SHORTEST_CUT: usize = 20;

pub struct Candidate<Id> {
    pub id: Id,
    pub process: u32,
    pub title: String,
}

/// The one window of the nearest process that has any; among several, the one that is named after the session.
pub fn choose<'a, Id>(windows: &'a [Candidate<Id>], processes: &[u32], session: &str) -> Option<&'a Id> {
    let nearest = processes.iter().find(|process| windows.iter().any(|window| window.process == **process))?;
    let own = || windows.iter().filter(|window| window.process == *nearest);
    only(own()).or_else(|| only(own().filter(|window| names(&window.title, session)))).map(|window| &window.id)
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Programs and terminals add parts of their own to a title, and cut long ones.
fn names(window: &str, session: &str) -> bool {
    let parts = window.split(" | ").flat_map(|part| part.split(" — ").chain(part.split(" - ")));
    let is_session = |part: &str| match part.strip_suffix("...").or_else(|| part.strip_suffix('…')) {
        Some(start) if start.chars().count() >= SHORTEST_CUT => session.starts_with(start),
        _ => part == session,
    };
    !session.is_empty() && parts.map(str::trim).any(is_session)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(windows: &[(u32, &str)], session: &str) -> Option<usize> {
        let windows = windows.iter().enumerate();
        let windows = windows.map(|(id, (process, title))| Candidate { id, process: *process, title: (*title).into() });
        choose(&windows.collect::<Vec<_>>(), &[1, 2, 3], session).copied()
    }

    #[test]
    fn the_nearest_process_with_a_window_decides() {
        assert_eq!(chosen(&[(3, "Fix it"), (2, "bash"), (9, "Fix it")], "Fix it"), Some(1));
        assert_eq!(chosen(&[(9, "Fix it")], "Fix it"), None);
        assert_eq!(chosen(&[(2, "a"), (2, "b"), (3, "Fix it")], "Fix it"), None);
    }

    #[test]
    fn among_several_only_a_title_that_names_the_session_alone_counts() {
        assert_eq!(chosen(&[(2, "OC | Fix it later"), (2, "OC | Fix it — Konsole")], "Fix it"), Some(1));
        assert_eq!(chosen(&[(2, "a"), (2, "OC | Rename the basket to...")], "Rename the basket to cart"), Some(1));
        assert_eq!(chosen(&[(2, "OC | Fix it later"), (2, "Fix...")], "Fix it"), None);
        assert_eq!(chosen(&[(2, "OC | Fix it"), (2, "OC | Fix it")], "Fix it"), None);
        assert_eq!(chosen(&[(2, ""), (2, "bash")], ""), None);
    }
}
