//! Runs one benchmark. `benches/run` builds this, and says how to use it.

#[cfg(target_os = "linux")]
fn main() -> Result<(), String> {
    loopbell_benches::run(std::env::args().skip(1))
}

#[cfg(not(target_os = "linux"))]
fn main() -> Result<(), &'static str> {
    Err("the benchmarks run on Linux only")
}
