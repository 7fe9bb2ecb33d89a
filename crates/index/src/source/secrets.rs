//! Files that hold keys and passwords. Search results go to the model's provider, so these are never stored.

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
    holds_private_key(text) || (role == Role::Data && holds_service_key(text))
}

/// The header alone is no key: code that reads keys has it too.
fn holds_private_key(text: &str) -> bool {
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
    ["PRIVATE KEY-----", "PRIVATE KEY BLOCK-----"].iter().any(|header| {
        memchr::memmem::find_iter(text.as_bytes(), header).any(|at| {
            let after = &text.as_bytes()[at..text.len().min(at + 256)];
            after.split(|byte| !is_base64(byte)).any(|run| run.len() >= SHORTEST_KEY_LINE)
        })
    })
}

fn holds_service_key(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_').any(|word| {
        word.len() >= SHORTEST_KEY
            && KEY_PREFIXES.split(' ').any(|prefix| word.starts_with(prefix))
            && word.split(['-', '_']).any(|run| run.len() >= 16 && run.contains(|c: char| c.is_ascii_digit()))
    })
}
