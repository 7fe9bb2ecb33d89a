//! Another machine: a second sandbox, behind a real OpenSSH server on loopback that has its own config and keys.
//!
//! Under root it belongs to a second user. The server learns of its one account from nss_wrapper, so no real account
//! is made, and no real home folder is read.

use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use crate::process::{Finish, build_folder, free_port, read_text};
use crate::product::programs;
use crate::relay::Relay;
use crate::sandbox::write_file;
use crate::wait::wait_for;
use crate::{Loopbell, Model, Project, Sandbox, Version};

pub const NAME: &str = "devbox";
const NOBODY: u32 = 65_534;
/// Neither UTF-8 nor a whole line.
const NOISY_SHELL: &str = "#!/bin/sh\nprintf 'Welcome\\n{\"news\": \\377'\nexec /bin/sh \"$@\"\n";

pub struct Machine {
    /// All that `ssh` sends goes through it.
    pub relay: Relay,
    /// For commands that are typed there.
    pub loopbell: Loopbell,
    pub sandbox: Sandbox,
}

impl Machine {
    /// Gives `near` an `ssh` that knows it as [`NAME`]. To that `ssh` it is also `stranger`, whose key is not known,
    /// `impostor`, whose key has changed, and `locked`, where the login is refused. `nameless` has no address, and
    /// `closed` no server.
    pub fn start(near: &Sandbox, version: Version, model: &Model) -> Self {
        let sandbox = Sandbox::create();
        version.set_up(&sandbox, model);
        let loopbell = Loopbell::install(&sandbox);
        // Copies, since the second user may not be able to read the checkout.
        let programs = ["loopbell", "loopbell-index"].map(|name| (programs().join(name), ".cargo/bin"));
        for (program, folder) in programs.into_iter().chain([(version.program(), ".opencode/bin")]) {
            let folder = sandbox.home().join(folder);
            sandbox.command("install").arg("-Dt").arg(&folder).arg(program).finish().exits(0);
            sandbox.put_first_on_path(&folder);
        }
        for (owner, key) in [(&sandbox, "host-key"), (near, "user-key"), (near, "other-key")] {
            let mut keygen = owner.command("ssh-keygen");
            keygen.args(["-q", "-t", "ed25519", "-N", "", "-C", "", "-f"]).arg(owner.path(key)).finish().exits(0);
        }
        let port = serve(&sandbox, &read_text(near.path("user-key.pub")));
        let relay = Relay::to(port);
        give_ssh(near, relay.port, &read_text(sandbox.path("host-key.pub")));
        Self { relay, loopbell, sandbox }
    }

    /// A folder in its home, with these files.
    pub fn project(&self, name: &str, files: &[(&str, &str)]) -> Project {
        let project = Project::create(&self.sandbox, name);
        files.iter().for_each(|(file, text)| project.write(file, text));
        self.sandbox.hand_over(project.directory.as_ref());
        project
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.sandbox.log_tails());
        }
    }
}

/// How the near side names an id or a path of it.
pub fn labelled(name: &str) -> String {
    format!("{NAME}:{name}")
}

pub fn write_program(path: &Path, script: &str) {
    write_file(path, script);
    std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).expect("a file in the sandbox");
}

/// Gives the server's port.
fn serve(sandbox: &Sandbox, user_key: &str) -> u16 {
    let (port, root) = (free_port(), sandbox.path(""));
    let own = root.metadata().expect("the sandbox's folder");
    let (user, group) = if own.uid() == 0 { (NOBODY, NOBODY) } else { (own.uid(), own.gid()) };
    // The PATH stays as short as the server makes it.
    let shell = sandbox.command("sh");
    let variables = shell.get_envs().filter(|(name, _)| *name != "PATH");
    let variables: String =
        variables.filter_map(|(name, value)| Some(format!(" \"{}={}\"", name.display(), value?.display()))).collect();
    let at = root.display();
    write_file(&sandbox.path("passwd"), format!("dev:x:{user}:{group}::{at}home:{at}login-shell\n"));
    write_file(&sandbox.path("group"), format!("dev:x:{group}:\n"));
    write_file(&sandbox.path("authorized-keys"), user_key);
    write_program(&sandbox.path("login-shell"), NOISY_SHELL);
    let config = format!(
        "ListenAddress 127.0.0.1:{port}\nHostKey {at}host-key\nAuthorizedKeysFile {at}authorized-keys\nPidFile none\n\
         StrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\nSetEnv{variables}\n"
    );
    write_file(&sandbox.path("sshd-config"), config + &copy_unpacked_server(sandbox));
    sandbox.belong_to(user, group);

    // The server overwrites its own environment, by which the sweep would know it, so a shell stays to end it.
    let script = r#"LD_PRELOAD=libnss_wrapper.so "$(PATH=$PATH:/usr/sbin; command -v sshd)" -De -f "$1" &
        trap 'kill $!' TERM; wait"#;
    let mut server = sandbox.command("sh");
    server.args(["-c", script, "sh"]).arg(sandbox.path("sshd-config"));
    server.env("NSS_WRAPPER_PASSWD", sandbox.path("passwd")).env("NSS_WRAPPER_GROUP", sandbox.path("group"));
    let server = sandbox.start("sshd", &mut server);
    wait_for("the SSH server", || {
        assert!(server.is_running(), "sshd or nss_wrapper is missing, or it has failed: {}", sandbox.log("sshd"));
        sandbox.log("sshd").contains("listening")
    });
    port
}

/// Takes the server that `scripts/test` has unpacked, if any, in place of the system's. Gives the config that it needs.
fn copy_unpacked_server(sandbox: &Sandbox) -> String {
    let (unpacked, folder) = (build_folder().with_file_name("openssh"), sandbox.path("sbin"));
    let mut config = String::new();
    // Later releases come in several programs.
    for (program, option) in [
        ("sbin/sshd", None),
        ("lib/openssh/sshd-session", Some("SshdSessionPath")),
        ("lib/openssh/sshd-auth", Some("SshdAuthPath")),
    ] {
        let program = unpacked.join("usr").join(program);
        if let Some(name) = program.file_name().filter(|_| program.exists()) {
            sandbox.command("install").arg("-Dt").arg(&folder).arg(&program).finish().exits(0);
            config.extend(option.map(|option| format!("{option} {}\n", folder.join(name).display())));
        }
    }
    sandbox.put_first_on_path(&folder);
    config
}

/// `ssh` looks for its config in the real home folder whatever `HOME` says, so it is given one by name.
fn give_ssh(near: &Sandbox, port: u16, host_key: &str) {
    let (root, other_key) = (near.path(""), read_text(near.path("other-key.pub")));
    let at = root.display();
    write_file(&near.path("known-hosts"), format!("{NAME},locked {host_key}impostor {other_key}"));
    let alias = |name, key| format!("Host {name}\nHostKeyAlias {name}\nIdentityFile {at}{key}\n");
    let aliases =
        [NAME, "stranger", "impostor"].map(|name| alias(name, "user-key")).concat() + &alias("locked", "other-key");
    // An address of the wrong family fails as an unknown name does, with no name server asked.
    let astray = format!("Host nameless\nHostName ::1\nAddressFamily inet\nHost closed\nPort {}\n", free_port());
    let config = format!(
        "{aliases}{astray}Host *\nHostName 127.0.0.1\nPort {port}\nUser dev\nIdentitiesOnly yes\nIdentityAgent none\n\
         UserKnownHostsFile {at}known-hosts\nGlobalKnownHostsFile /dev/null\nUpdateHostKeys no\n"
    );
    write_file(&near.path("ssh-config"), config);
    let real = near.command("sh").args(["-c", "command -v ssh"]).finish().text();
    write_program(&near.path("bin/ssh"), &format!("#!/bin/sh\nexec {} -F {at}ssh-config \"$@\"\n", real.trim()));
    near.put_first_on_path(&near.path("bin"));
}
