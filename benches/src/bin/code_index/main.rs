//! The code index: how well it ranks and how fast it is. `benches/index` runs it, and says what it takes.

#[cfg(target_os = "linux")]
mod labels;
#[cfg(target_os = "linux")]
mod program;
#[cfg(target_os = "linux")]
mod rules;

fn main() {
    #[cfg(target_os = "linux")]
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [queries, checkouts, part, trials @ ..] if part == "rules" => {
            rules::run(&labels::read(queries, checkouts), trials)
        }
        [queries, checkouts, part, semble @ ..] if part == "program" => {
            program::run(&labels::read(queries, checkouts), semble)
        }
        _ => panic!("see `benches/index --help`"),
    }
}
