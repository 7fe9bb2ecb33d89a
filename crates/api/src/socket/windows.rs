use std::ffi::c_void;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::ptr::null_mut;
use std::time::{Duration, Instant};

use tokio::net::windows::named_pipe::{ClientOptions, NamedPipeClient, NamedPipeServer, ServerOptions};
use tokio_util::either::Either;
use windows_sys::Win32::Foundation::{ERROR_PIPE_BUSY, ERROR_SUCCESS, LocalFree};
use windows_sys::Win32::Security::Authorization::{
    ConvertSidToStringSidA, ConvertStringSecurityDescriptorToSecurityDescriptorA, GetSecurityInfo, SDDL_REVISION_1,
    SE_KERNEL_OBJECT,
};
use windows_sys::Win32::Security::{
    GetTokenInformation, OWNER_SECURITY_INFORMATION, PSID, SECURITY_ATTRIBUTES, TOKEN_QUERY, TOKEN_USER, TokenUser,
};
use windows_sys::Win32::System::Pipes::GetNamedPipeClientProcessId;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

/// A pipe is busy from one client's arrival until the listener has made the next instance.
const BUSY_LIMIT: Duration = Duration::from_secs(5);

pub type Stream = Either<NamedPipeServer, NamedPipeClient>;

pub struct Listener {
    next: NamedPipeServer,
    address: PathBuf,
}

impl Listener {
    /// Fails if any process has a pipe of this name already.
    pub fn bind(address: &Path) -> io::Result<Self> {
        Ok(Self { next: create_instance(address, true)?, address: address.to_owned() })
    }

    /// The next connection from this user, with the process id that the OS gives for it.
    pub async fn accept(&mut self) -> io::Result<(Stream, Option<u32>)> {
        loop {
            let connected = self.next.connect().await;
            // The next instance is made first, so that the name is never free for someone else to take.
            let pipe = std::mem::replace(&mut self.next, create_instance(&self.address, false)?);
            if connected.is_ok() {
                let mut pid = 0;
                // SAFETY: the handle is an open pipe, and `pid` is a live local.
                let known = unsafe { GetNamedPipeClientProcessId(pipe.as_raw_handle(), &mut pid) } != 0;
                return Ok((Either::Left(pipe), known.then_some(pid)));
            }
        }
    }
}

/// Pipe names are machine-wide, so a pipe that another user has made is refused before anything is sent.
pub async fn connect(address: &Path) -> io::Result<Stream> {
    let started = Instant::now();
    let pipe = loop {
        match ClientOptions::new().open(address) {
            Err(error) if error.raw_os_error() == Some(ERROR_PIPE_BUSY as i32) && started.elapsed() < BUSY_LIMIT => {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
            opened => break opened?,
        }
    };
    if owner_of(&pipe)? != this_user()? {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    Ok(Either::Right(pipe))
}

/// A byte pipe that belongs to this user, and that nobody else may open. The default would let everyone read.
fn create_instance(address: &Path, first: bool) -> io::Result<NamedPipeServer> {
    let user = this_user()?;
    let rules = format!("O:{user}D:P(A;;GA;;;{user})\0");
    let mut descriptor = Local(null_mut());
    // SAFETY: `rules` ends in a NUL, and the descriptor outlives the call that reads it.
    unsafe {
        succeeded(ConvertStringSecurityDescriptorToSecurityDescriptorA(
            rules.as_ptr(),
            SDDL_REVISION_1,
            &mut descriptor.0,
            null_mut(),
        ))?;
        let mut attributes = SECURITY_ATTRIBUTES {
            nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
            lpSecurityDescriptor: descriptor.0,
            bInheritHandle: 0,
        };
        ServerOptions::new()
            .first_pipe_instance(first)
            .reject_remote_clients(true)
            .create_with_security_attributes_raw(address, (&raw mut attributes).cast())
    }
}

fn this_user() -> io::Result<String> {
    // Aligned for a TOKEN_USER, with room for the longest SID after it.
    let mut buffer = [0u64; 16];
    let (mut token, mut length) = (null_mut(), 0);
    // SAFETY: the token is closed once, and on success the buffer holds a TOKEN_USER whose SID points into it.
    unsafe {
        succeeded(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &mut token))?;
        let _open = OwnedHandle::from_raw_handle(token);
        let size = size_of_val(&buffer) as u32;
        succeeded(GetTokenInformation(token, TokenUser, buffer.as_mut_ptr().cast(), size, &mut length))?;
        spell((*buffer.as_ptr().cast::<TOKEN_USER>()).User.Sid)
    }
}

fn owner_of(pipe: &NamedPipeClient) -> io::Result<String> {
    let (mut owner, mut descriptor) = (null_mut(), Local(null_mut()));
    // SAFETY: the handle is open, and `owner` points into the descriptor, which lives to the end of the function.
    unsafe {
        let (handle, part) = (pipe.as_raw_handle(), OWNER_SECURITY_INFORMATION);
        match GetSecurityInfo(
            handle,
            SE_KERNEL_OBJECT,
            part,
            &mut owner,
            null_mut(),
            null_mut(),
            null_mut(),
            &mut descriptor.0,
        ) {
            ERROR_SUCCESS => spell(owner),
            code => Err(io::Error::from_raw_os_error(code as i32)),
        }
    }
}

/// # Safety
/// `sid` must point to a live SID.
unsafe fn spell(sid: PSID) -> io::Result<String> {
    let mut text = null_mut();
    // SAFETY: on success `text` ends in a NUL, and is ours to free.
    unsafe {
        succeeded(ConvertSidToStringSidA(sid, &mut text))?;
        let text = Local(text.cast());
        Ok(std::ffi::CStr::from_ptr(text.0.cast()).to_string_lossy().into_owned())
    }
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Memory that Windows has allocated for us.
struct Local(*mut c_void);

impl Drop for Local {
    fn drop(&mut self) {
        // SAFETY: the pointer is null or comes from LocalAlloc, and is freed only here.
        unsafe { LocalFree(self.0) };
    }
}
