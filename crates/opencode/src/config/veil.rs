//! Keeps secrets out of what is shown, and puts them back into what is saved.

use super::Error;

const PLACEHOLDER: &str = "{hidden:";
const DOTS: &str = "•••";
/// A password, a key, a token, a header or a cookie follows these in one program or another.
const SECRET_FLAGS: [&str; 11] = ["-p", "-P", "-a", "-k", "-t", "-H", "-b", "--pw", "--pat", "--pin", "--dsn"];
/// A name follows these, and perhaps a colon and a password.
const USER_FLAGS: [&str; 6] = ["-u", "-U", "--user", "--username", "--proxy-user", "--login"];
const SECRET_WORDS: [&str; 9] = ["key", "token", "secret", "pass", "pwd", "auth", "credential", "header", "cookie"];
const SCHEMES: [&str; 2] = ["Bearer", "Basic"];
/// Any other part of an address's path may be a key.
const PLAIN_PARTS: [&str; 10] = ["", "api", "mcp", "sse", "http", "stream", "v0", "v1", "v2", "v3"];
/// Shorter values, such as `1`, are in every message.
const SHORTEST_SECRET: usize = 4;

#[derive(Default)]
pub struct Veil {
    pub secrets: Vec<String>,
    /// It writes placeholders that [`Veil::restore`] knows, and not dots.
    is_numbered: bool,
}

impl Veil {
    pub fn numbered() -> Self {
        Self { secrets: Vec::new(), is_numbered: true }
    }

    /// The name of a variable or a file that holds a secret is none itself.
    pub fn hide(&mut self, secret: &str) -> String {
        if secret.is_empty() || is_reference(secret) {
            return secret.to_owned();
        }
        self.secrets.push(secret.to_owned());
        if self.is_numbered { format!("{PLACEHOLDER}{}}}", self.secrets.len()) } else { DOTS.to_owned() }
    }

    /// A header's or a variable's value.
    pub fn value(&mut self, value: &str) -> String {
        match value.split_once(' ') {
            Some((scheme, secret)) if SCHEMES.contains(&scheme) => format!("{scheme} {}", self.hide(secret)),
            _ => self.hide(value),
        }
    }

    pub fn url(&mut self, url: &str) -> String {
        let Some((scheme, rest)) = url.split_once("://") else { return self.hide(url) };
        let (place, query) = rest.split_at(rest.find(['?', '#']).unwrap_or(rest.len()));
        let (authority, path) = place.split_at(place.find('/').unwrap_or(place.len()));
        let host = match authority.rsplit_once('@') {
            Some((user, host)) if !rest[authority.len()..].contains('@') => format!("{}@{host}", self.hide(user)),
            None if !authority.contains(':') || !rest.contains('@') => authority.to_owned(),
            // A password may hold the characters that end a host.
            _ => return format!("{scheme}://{}", self.hide(rest)),
        };
        let part = |part: &str| if PLAIN_PARTS.contains(&part) { part.to_owned() } else { self.hide(part) };
        let path = path.split('/').map(part).collect::<Vec<_>>().join("/");
        let (mark, query) = query.split_at(query.len().min(1));
        let pair = |pair: &str| match pair.split_once('=') {
            Some((name, value)) if !is_token(name) && !name.contains('#') => format!("{name}={}", self.hide(value)),
            _ => self.hide(pair),
        };
        format!("{scheme}://{host}{path}{mark}{}", query.split('&').map(pair).collect::<Vec<_>>().join("&"))
    }

    /// The words of a command, or of a message that may quote one.
    pub fn words<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let mut before = "";
        let shown = words.into_iter().map(|word| {
            let flag = std::mem::replace(&mut before, word);
            if word.starts_with("--") { self.word(word) } else { self.after(flag, word) }
        });
        shown.collect()
    }

    fn after(&mut self, flag: &str, word: &str) -> String {
        let takes_secret = flag.starts_with('-') && !flag.contains('=') && names_a_secret(flag);
        let is_number = |text: &str| text.parse::<u16>().is_ok();
        match word.split_once(':') {
            Some((outer, inner)) if flag == "-p" && is_number(outer) && is_number(inner) => word.to_owned(),
            _ if takes_secret || SECRET_FLAGS.contains(&flag) || SCHEMES.contains(&flag) => self.hide(word),
            // Some services take their key as the name.
            Some((user, password)) if USER_FLAGS.contains(&flag) && !is_reference(word) && !word.contains("://") => {
                if word.contains('{') {
                    self.hide(word)
                } else {
                    format!("{}:{}", self.hide(user), self.hide(password))
                }
            }
            _ => self.word(word),
        }
    }

    fn word(&mut self, word: &str) -> String {
        if word.contains(char::is_whitespace) {
            let mut inner = Self::default();
            inner.words(word.split_whitespace());
            return if inner.secrets.is_empty() { word.to_owned() } else { self.hide(word) };
        }
        if let Some((flag, value)) = word.split_at_checked(2)
            && (SECRET_FLAGS.contains(&flag) || USER_FLAGS.contains(&flag))
            && !value.is_empty()
            && !value.starts_with('=')
        {
            return format!("{flag}{}", self.after(flag, value));
        }
        match word.split_once('=').filter(|(name, _)| !name.contains(':') && !is_token(name)) {
            _ if word.contains(PLACEHOLDER) || (word.starts_with('{') && word.contains(':')) => self.hide(word),
            Some((flag, value)) if flag.starts_with('-') && !value.contains('=') => {
                format!("{flag}={}", self.after(flag, value))
            }
            Some((name, value)) => format!("{name}={}", self.hide(value)),
            None if word.contains("://") => self.url(word),
            None if is_token(word) || is_login(word) => self.hide(word),
            None => word.to_owned(),
        }
    }

    pub fn restore(&self, text: &str) -> Result<String, Error> {
        let mut pieces = text.split(PLACEHOLDER);
        let mut restored = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (number, rest) = piece.split_once('}').ok_or(Error::UnknownSecret)?;
            let secret = number.parse::<usize>().ok().and_then(|number| self.secrets.get(number.checked_sub(1)?));
            restored.extend([secret.ok_or(Error::UnknownSecret)?.as_str(), rest]);
        }
        Ok(restored)
    }
}

pub fn names_a_secret(name: &str) -> bool {
    let name = name.to_lowercase();
    SECRET_WORDS.iter().any(|word| name.contains(word))
}

/// `text` without these secrets, and without whatever else looks like one.
pub fn scrub(text: &str, secrets: Vec<String>) -> String {
    Veil::default().words(without(text, &secrets).split_whitespace()).join(" ")
}

pub fn without(text: &str, secrets: &[String]) -> String {
    let mut secrets: Vec<_> = secrets.iter().filter(|secret| secret.len() >= SHORTEST_SECRET).collect();
    // One secret may be a part of another.
    secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    secrets.into_iter().fold(text.to_owned(), |text, secret| text.replace(secret.as_str(), DOTS))
}

fn is_reference(text: &str) -> bool {
    (text.starts_with("{env:") || text.starts_with("{file:")) && text.find('}') == Some(text.len() - 1)
}

/// `user:password@host`.
fn is_login(word: &str) -> bool {
    let is_place = word.starts_with(['@', '.', '/', '~']) || word.starts_with("npm:");
    !is_place && word.rsplit_once('@').is_some_and(|(user, _)| user.contains(':') && !user.contains('\\'))
}

/// A long run of letters and digits, or a UUID.
fn is_token(word: &str) -> bool {
    let has_run = |belongs: fn(char) -> bool, length: usize| {
        word.split(|c| !belongs(c)).any(|run| run.len() >= length && run.contains(|c: char| c.is_ascii_digit()))
    };
    has_run(|c| c.is_ascii_alphanumeric(), 16) || has_run(|c| c.is_ascii_hexdigit() || c == '-', 32)
}
