use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use loopbell_model::{Code, Problem};

use crate::problem;

/// Where loopbell keeps its files: the XDG folders on Linux and macOS, the known folders on Windows.
#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    /// The journal and the instance locks.
    pub data: PathBuf,
    /// What is remembered between runs and can be rebuilt.
    pub state: PathBuf,
    /// Code indexes and downloaded models. It is made when first needed.
    pub cache: PathBuf,
    /// The sockets.
    pub runtime: PathBuf,
}

impl Folders {
    pub fn of_user() -> Result<Self, Problem> {
        let base = etcetera::choose_base_strategy().map_err(|_| problem!(Code::Failed, "no-home"))?;
        // On Windows the data folder roams between machines, and the cache folder is the local one.
        let data = if cfg!(windows) { base.cache_dir() } else { base.data_dir() }.join("loopbell");
        let state = base.state_dir().map_or_else(|| data.clone(), |state| state.join("loopbell"));
        let runtime = base.runtime_dir().map_or_else(|| state.clone(), |runtime| runtime.join("loopbell"));
        let cache = base.cache_dir().join("loopbell");
        // On Windows that is the data folder too, and a cache must be safe to delete.
        let cache = if cfg!(windows) { cache.join("cache") } else { cache };
        Ok(Self { config: base.config_dir().join("loopbell"), data, state, cache, runtime })
    }

    /// Makes the folders, readable by this user alone.
    pub fn create(&self) -> Result<(), Problem> {
        [&self.config, &self.data, &self.state, &self.runtime].into_iter().try_for_each(|folder| create_private(folder))
    }

    pub fn settings_file(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub fn debug_logs(&self) -> PathBuf {
        self.state.join("debug")
    }

    pub fn debug_log(&self, program: &str) -> PathBuf {
        self.debug_logs().join(format!("{program}.log"))
    }

    pub fn api_socket(&self) -> PathBuf {
        self.socket("api")
    }

    pub fn bridge_socket(&self) -> PathBuf {
        self.socket("bridge")
    }

    /// Each version has a worker of its own, so none meets one that an upgrade has left running.
    pub fn index_socket(&self) -> PathBuf {
        self.socket(concat!("index-", env!("CARGO_PKG_VERSION")))
    }

    fn socket(&self, name: &str) -> PathBuf {
        if cfg!(windows) {
            // Pipe names are machine-wide, and the user's own folder makes this one theirs.
            let user = self.runtime.to_string_lossy().replace(['\\', '/', ':'], "-");
            return format!(r"\\.\pipe\{user}-{name}").into();
        }
        self.runtime.join(format!("{name}.sock"))
    }

    /// Makes this process the user's only `program` for as long as the file is open. `None` if one runs already.
    pub fn lock_instance(&self, program: &str) -> Result<Option<File>, Problem> {
        self.create()?;
        let path = self.data.join(format!("{program}.lock"));
        let file = File::options().create(true).truncate(false).write(true).open(&path);
        let file = file.map_err(|error| cannot_write(&path, &error))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(cannot_write(&path, &error)),
        }
    }
}

/// Makes a folder and those above it, readable by this user alone.
pub fn create_private(folder: &Path) -> Result<(), Problem> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(|error| cannot_write(folder, &error))
}

/// Replaces a settings or state file in one step. A symlink, as dotfile managers make, stays a symlink.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    replace_file_if(path, bytes, || true).map(drop)
}

/// `still_wanted` is asked at the last moment, once the slow part is over, and its answer is returned.
pub(crate) fn replace_file_if(path: &Path, bytes: &[u8], still_wanted: impl FnOnce() -> bool) -> Result<bool, Problem> {
    let write = || {
        let dangling = |_| fs::read_link(path).map(|target| path.parent().unwrap_or(path).join(target));
        let real = fs::canonicalize(path).or_else(dangling).unwrap_or_else(|_| path.to_owned());
        let mut file = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
        if let Ok(old) = fs::metadata(&real) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.as_file().sync_data()?;
        let wanted = still_wanted();
        if wanted {
            // On Windows, `persist` fails while the old file is being read, and `rename` does not.
            let (_, copy) = file.keep()?;
            fs::rename(&copy, &real).inspect_err(|_| drop(fs::remove_file(&copy)))?;
        }
        Ok(wanted)
    };
    write().map_err(|error| cannot_write(path, &error))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Problem {
    problem!(Code::Failed, "cannot-write", path = path.display().to_string(), cause = error.to_string())
}

/// Where a program that outlives its caller is started, so that it keeps no project's folder in use.
pub fn resting_folder() -> PathBuf {
    std::env::home_dir().filter(|home| home.is_dir()).unwrap_or_else(std::env::temp_dir)
}

/// Another of loopbell's programs. They are installed side by side.
pub fn sibling_program(name: &str) -> PathBuf {
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    std::env::current_exe().map_or_else(|_| file.as_str().into(), |exe| exe.with_file_name(&file))
}

/// A path that starts this program on another day too. An AppImage is mounted somewhere new on each run.
pub fn lasting_program(name: &str) -> PathBuf {
    let (program, variable) = (sibling_program(name), std::env::var_os);
    // A terminal that is itself an AppImage passes these variables on.
    let mounted = variable("APPDIR").is_some_and(|image| program.starts_with(image));
    variable("APPIMAGE").filter(|_| mounted).map_or(program, PathBuf::from)
}
