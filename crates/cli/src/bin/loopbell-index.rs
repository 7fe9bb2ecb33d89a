//! The code index's worker, which `loopbell` starts when it needs one.

use std::process::ExitCode;

use loopbell_api::worker::FLAG;
use loopbell_model::{Code, Problem};
use loopbell_settings::{Folders, catalogue, problem};

fn main() -> ExitCode {
    // A model's texts are spread over threads already. candle's own threads wait by spinning, which doubled its cost.
    // SAFETY: there is no other thread yet.
    unsafe { std::env::set_var("RAYON_NUM_THREADS", "1") };
    keep_freed_memory();
    let Err(Problem { message, hint, .. }) = serve() else { return ExitCode::SUCCESS };
    eprintln!("{message}\n{}", hint.unwrap_or_default());
    ExitCode::FAILURE
}

fn serve() -> Result<(), Problem> {
    let folders = Folders::of_user()?;
    catalogue::speak(folders.settings().in_force().0.app.language);
    if !std::env::args_os().skip(1).eq([FLAG]) {
        return Err(problem!(Code::Usage, "index-worker-no-command"));
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("the OS has timers");
    let served = runtime.block_on(loopbell_tools::worker::run(folders));
    runtime.shutdown_background();
    served
}

/// A model frees megabytes in each step. Handing them back to the system each time would take a third of its time.
fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (setting, bytes) in [(libc::M_MMAP_THRESHOLD, 16 << 20), (libc::M_TRIM_THRESHOLD, 32 << 20)] {
        // SAFETY: it takes no pointer.
        unsafe { libc::mallopt(setting, bytes) };
    }
}
