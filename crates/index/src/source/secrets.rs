//! Files that hold keys and passwords. Search results go to the model's provider, so these are never stored.

use std::ops::Range;

use foldhash::HashSet;
use memchr::memmem::{find, find_iter};

use super::passwords::passwords;
use super::{Role, file_name, is_among, stem_and_extension};

const FOLDERS: &str = ".ssh .gnupg .aws .azure .kube .secrets";
const NAMES: &str = ".envrc .dev.vars .netrc _netrc .npmrc .pypirc .pgpass .my.cnf .git-credentials .htpasswd \
                     .dockercfg .s3cfg .vault-token kubeconfig auth.json id_rsa id_dsa id_ecdsa id_ed25519";
const EXTENSIONS: &str = "env pem key p8 p12 pfx jks keystore ppk kdbx gpg ovpn tfvars tfstate secret secrets";
/// `secrets.py` is code about secrets, and `secrets.yaml` holds them.
const SETTINGS: &str = "json jsonc yaml yml toml ini cfg conf properties xml csv txt plist enc";
const WORDS: &str = "secret secrets credential credentials password passwords serviceaccount serviceaccountkey";
/// How the keys of well-known services begin.
const KEY_PREFIXES: &str = "sk- sk_live_ ghp_ gho_ github_pat_ glpat- xoxb- xoxp- AIza AKIA hf_ npm_";
/// Names in code begin so too.
const NAME_PREFIXES: &str = "hf_ npm_";
const SHORTEST_RUN: usize = 16;
const SHORTEST_KEY: usize = 20;
const SHORTEST_KEY_LINE: usize = 40;

/// Whether the path alone shows that a file holds keys or passwords.
pub fn is_secret(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let name = file_name(&path).trim_end_matches('~');
    let (stem, extension) = stem_and_extension(name);
    if is_among(extension, "bak backup old orig") && is_secret(stem) {
        return true;
    }
    let is_env = name.strip_prefix(".env").is_some_and(|rest| rest.starts_with(['.', '-', '_']))
        && !is_among(extension, "example sample template");
    let is_settings = extension.is_empty() || stem.is_empty() || is_among(extension, SETTINGS);
    let says_so = || {
        name.split(['.', '-', '_']).any(|word| is_among(word, WORDS))
            || name.replace('_', "-").contains("service-account")
            || stem.ends_with(".tfvars")
            || path.rsplit('/').nth(1) == Some("secrets")
    };
    is_env
        || is_among(name, NAMES)
        || is_among(extension, EXTENSIONS)
        || (is_settings && says_so())
        || path.ends_with(".docker/config.json")
        || path.split('/').any(|folder| is_among(folder, FOLDERS))
}

pub(super) fn holds_secret(text: &str, role: Role) -> bool {
    !private_keys(text).is_empty() || (role == Role::Data && !service_keys(text).is_empty())
}

/// The text with a word in place of each key and password. Its lines and its syntax stay as they are.
pub fn without_keys(text: String, path: &str) -> String {
    let mut keys = [private_keys(&text), service_keys(&text)].concat();
    // A service's key keeps its prefix, which tells whose it is.
    let ends: HashSet<_> = keys.iter().map(|key| key.end).collect();
    keys.extend(passwords(&text, path).into_iter().filter(|password| !ends.contains(&password.end)));
    if keys.is_empty() {
        return text;
    }
    keys.sort_by_key(|key| key.start);
    let (mut kept, mut end) = (String::new(), 0);
    for key in keys {
        if key.start >= end {
            kept.extend([&text[end..key.start], "REDACTED"]);
        }
        end = end.max(key.end);
    }
    kept + &text[end..]
}

/// Each line of each key, but for its first letter, which may be that of `\n`. The header alone is no key: code that
/// reads keys has it too.
fn private_keys(text: &str) -> Vec<Range<usize>> {
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
    let mut lines = Vec::new();
    for header in ["PRIVATE KEY-----", "PRIVATE KEY BLOCK-----"] {
        for at in find_iter(text.as_bytes(), header).map(|at| at + header.len()) {
            let after = &text.as_bytes()[at..];
            if !after[..after.len().min(240)].split(|byte| !is_base64(byte)).any(|run| run.len() >= SHORTEST_KEY_LINE) {
                continue;
            }
            let mut start = at;
            for run in after[..find(after, b"-----").unwrap_or(after.len())].split(|byte| !is_base64(byte)) {
                lines.extend((run.len() >= SHORTEST_RUN).then(|| start + 1..start + run.len()));
                start += run.len() + 1;
            }
        }
    }
    lines
}

/// What follows the prefix of each.
fn service_keys(text: &str) -> Vec<Range<usize>> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let is_random = |run: &str| run.len() >= SHORTEST_RUN && run.contains(|c: char| c.is_ascii_digit());
    let mut keys = Vec::new();
    for prefix in KEY_PREFIXES.split(' ') {
        for at in find_iter(text.as_bytes(), prefix).filter(|at| !text[..*at].ends_with(is_part)) {
            let word = text[at..].split(|c| !is_part(c)).next().unwrap_or_default();
            let is_name = is_among(prefix, NAME_PREFIXES) && word[prefix.len()..].contains('_');
            if word.len() >= SHORTEST_KEY && !is_name && word.split(['-', '_']).any(is_random) {
                keys.push(at + prefix.len()..at + word.len());
            }
        }
    }
    keys
}
