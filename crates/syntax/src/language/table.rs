//! The languages. The first row that fits a file has it.

use super::{Exports, Language, is_cpp_header};

macro_rules! queries {
    ($($name:literal),+) => { &[$(include_str!(concat!("../../queries/", $name, ".scm"))),+] };
}

const ALL: Exports = Exports { public: &[], private: &[], top: |_| true, member: |_| true };
const NONE: Exports = Exports { top: |_| false, member: |_| false, ..ALL };
const ECMASCRIPT: Exports = Exports {
    public: &["export", "exports", "declare"],
    private: &["private"],
    top: |_| false,
    member: |name| !name.starts_with('#'),
};

const fn row(name: &'static str, grammar: fn() -> tree_sitter::Language) -> Language {
    Language {
        name,
        is_code: true,
        grammar,
        queries: &[],
        files: &[],
        interpreters: &[],
        claims: None,
        joints: &["."],
        exports: ALL,
        has_trailing_commas: false,
        has_preprocessor: false,
        max_indents: None,
    }
}

const fn data(name: &'static str, grammar: fn() -> tree_sitter::Language) -> Language {
    Language { is_code: false, exports: NONE, ..row(name, grammar) }
}

fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

fn has_no_underscore(name: &str) -> bool {
    !name.starts_with('_') || name.ends_with("__")
}

pub const COUNT: usize = 19;

pub static LANGUAGES: [Language; COUNT] = [
    Language {
        queries: queries!("typescript", "ecmascript"),
        files: &[".ts", ".mts", ".cts"],
        interpreters: &["deno", "bun", "tsx", "ts-node"],
        exports: ECMASCRIPT,
        ..row("typescript", || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into())
    },
    Language {
        queries: queries!("typescript", "ecmascript", "jsx"),
        files: &[".tsx"],
        exports: ECMASCRIPT,
        ..row("tsx", || tree_sitter_typescript::LANGUAGE_TSX.into())
    },
    Language {
        queries: queries!("javascript", "ecmascript", "jsx"),
        files: &[".js", ".mjs", ".cjs", ".jsx"],
        interpreters: &["node", "nodejs"],
        exports: ECMASCRIPT,
        ..row("javascript", || tree_sitter_javascript::LANGUAGE.into())
    },
    Language {
        queries: queries!("python"),
        files: &[".py", ".pyi", ".pyw"],
        interpreters: &["python", "pypy", "uv"],
        exports: Exports { top: has_no_underscore, member: has_no_underscore, ..ALL },
        ..row("python", || tree_sitter_python::LANGUAGE.into())
    },
    Language {
        queries: queries!("go"),
        files: &[".go"],
        exports: Exports { top: is_capitalised, member: is_capitalised, ..ALL },
        ..row("go", || tree_sitter_go::LANGUAGE.into())
    },
    Language {
        queries: queries!("rust"),
        files: &[".rs"],
        joints: &["::", "."],
        exports: Exports { public: &["pub", "macro_export"], ..NONE },
        ..row("rust", || tree_sitter_rust::LANGUAGE.into())
    },
    Language {
        queries: queries!("java"),
        files: &[".java"],
        joints: &[".", "::"],
        exports: Exports { public: &["public", "protected"], private: &["private"], ..NONE },
        ..row("java", || tree_sitter_java::LANGUAGE.into())
    },
    Language {
        queries: queries!("cpp", "c"),
        files: &[".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx", ".h++", ".ipp", ".inl"],
        claims: Some((".h", is_cpp_header)),
        joints: &["::", ".", "->"],
        exports: Exports { private: &["static"], ..ALL },
        has_preprocessor: true,
        ..row("cpp", || tree_sitter_cpp::LANGUAGE.into())
    },
    Language {
        queries: queries!("c"),
        files: &[".c", ".h"],
        joints: &[".", "->"],
        exports: Exports { private: &["static"], ..ALL },
        has_preprocessor: true,
        ..row("c", || tree_sitter_c::LANGUAGE.into())
    },
    Language {
        queries: queries!("ruby"),
        files: &[".rb", ".rake", ".gemspec", ".ru", "gemfile", "rakefile"],
        interpreters: &["ruby"],
        joints: &["::", "."],
        ..row("ruby", || tree_sitter_ruby::LANGUAGE.into())
    },
    Language {
        queries: queries!("c_sharp"),
        files: &[".cs", ".csx"],
        exports: Exports { public: &["public", "protected", "namespace"], private: &["private"], ..NONE },
        ..row("csharp", || tree_sitter_c_sharp::LANGUAGE.into())
    },
    Language {
        queries: queries!("kotlin"),
        files: &[".kt", ".kts"],
        joints: &[".", "::"],
        exports: Exports { private: &["private", "internal"], ..ALL },
        ..row("kotlin", || tree_sitter_kotlin_ng::LANGUAGE.into())
    },
    Language {
        queries: queries!("php"),
        files: &[".php", ".phtml"],
        interpreters: &["php"],
        joints: &["\\", "::", "->"],
        exports: Exports { private: &["private"], ..ALL },
        ..row("php", || tree_sitter_php::LANGUAGE_PHP.into())
    },
    Language {
        queries: queries!("bash"),
        files: &[".sh", ".bash", ".bashrc", ".bash_profile"],
        interpreters: &["sh", "bash", "dash", "ash", "ksh"],
        joints: &[],
        exports: Exports { top: has_no_underscore, ..ALL },
        ..row("bash", || tree_sitter_bash::LANGUAGE.into())
    },
    Language {
        queries: queries!("json"),
        files: &[
            ".jsonc",
            "tsconfig*.json",
            "jsconfig*.json",
            "devcontainer.json",
            "opencode.json",
            "settings.json",
            "launch.json",
            "tasks.json",
            ".eslintrc.json",
            ".code-workspace",
        ],
        has_trailing_commas: true,
        ..data("jsonc", || tree_sitter_json::LANGUAGE.into())
    },
    Language { queries: queries!("json"), files: &[".json"], ..data("json", || tree_sitter_json::LANGUAGE.into()) },
    Language {
        queries: queries!("yaml"),
        files: &[".yaml", ".yml"],
        max_indents: Some(120),
        ..data("yaml", || tree_sitter_yaml::LANGUAGE.into())
    },
    Language {
        queries: queries!("terraform"),
        files: &[".tf", ".tfvars", ".hcl"],
        exports: Exports { public: &["output"], ..NONE },
        ..row("terraform", || tree_sitter_hcl::LANGUAGE.into())
    },
    Language {
        queries: queries!("markdown"),
        files: &[".md", ".markdown", ".mdx"],
        ..data("markdown", || tree_sitter_md::LANGUAGE.into())
    },
];
