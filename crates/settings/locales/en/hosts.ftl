## Other machines

host-wants-name = a host's name is 2 to 100 letters, digits or . _ - @, and starts with a letter or a digit
host-bad-name = “{ $name }” cannot be a host's name.
    .hint = Use 2 to 100 letters, digits or . _ - @. For a port or an IPv6 address, give the host a name in your SSH config.
host-unknown = There is no host called { $name }.
    .hint = `loopbell host list` shows them.
host-state-disconnected = disconnected
host-menu-disconnected = { $name } — disconnected
host-state-connecting = connecting
host-state-connected = connected
host-state-slow = slow
host-menu-connecting = { $name } — connecting…
host-none = No hosts. Add one with `loopbell host add NAME`.
host-saved = Saved. loopbell connects to { $name } when it starts.
host-removed = Removed { $name }. Its daemon and its journal stay there.
host-left-out = { $name } is slow, disconnected or unable to list this, so its part is left out.
host-wants-whole-path = give the whole path there, as in devbox:/srv/shop
host-doctor = { $name } is connected.
host-doctor-connecting = { $name } is still being connected to.

## Why there is no link

host-no-ssh = There is no ssh program here to reach { $name } with. Install OpenSSH's client.
    .hint = For example, run `{ $command }`.
host-no-wsl = There is no wsl program here to reach { $name } with.
    .hint = On Windows, install it with `{ $command }`.
host-ssh-said = { $hint } (ssh said: { $said })
host-unknown-name = No address is known for { $name }.
    .hint = Check its spelling, its HostName in your SSH config, and that you are on its network or VPN.
host-no-route = There is no route to { $name } from this network.
    .hint = Check that it is on, and that you are on its network or VPN. It is tried again by itself.
host-timed-out = { $name } has not answered in time. It may be off, asleep or behind a firewall.
    .hint = Check that it is on, and that you are on its network or VPN. It is tried again by itself.
host-port-closed = { $name } has refused the connection, so no SSH server listens on that port.
    .hint = Start its SSH server, or set the right Port in your SSH config. It is tried again by itself.
host-hung-up = { $name } has closed the connection before the login. It may be starting, busy or blocking this address.
    .hint = It is tried again by itself. If this lasts, look in the log of its SSH server.
host-unknown-key = The host key of { $name } is not known yet. Log in once, check the fingerprint and accept it.
    .hint = Run `{ $command }`.
host-changed-key = The host key of { $name } has changed, so this may be another machine. Ask its administrator why.
    .hint = `{ $command }` shows the new fingerprint, and how to remove the old one.
host-login-refused = { $name } has refused the login. loopbell cannot type a password, so load your key with ssh-add or install it there.
    .hint = `{ $command }` installs it. Then run `loopbell host retry { $name }`.
host-no-distribution = There is no WSL distribution called { $name }.
    .hint = `{ $command }` shows their names.
host-not-installed = loopbell is not installed on { $name }. Install it there, from a clone of its source.
    .hint = Run `{ $command }` in that clone. It needs Rust and a C compiler.
host-mismatch = loopbell on { $name } is { $theirs }, which does not fit. Install { $ours } there, from a clone of its source.
    .hint = Run `{ $command }` in that clone. It needs Rust and a C compiler.
host-other-version = another version
host-old-daemon = The daemon on { $name } still runs from before its upgrade. Stop it, and the new one is started.
    .hint = Run `{ $command }`.
host-excessive = { $name } has sent more than loopbell takes, so the link was closed.
    .hint = It is tried again. If you do not trust it, run `loopbell host remove { $name }`.
host-silent = { $name } does not answer.
    .hint = It is tried again by itself. `{ $command }` shows whether it can be reached.
host-ended = { $name } is disconnected.
    .hint = It is tried again by itself. `{ $command }` shows whether it can be reached.
host-ended-saying = { $name } is disconnected: { $cause }
    .hint = It is tried again by itself. `{ $command }` shows whether it can be reached.
host-no-bridge = The bridge is not installed on { $name }, so its edits are not recorded. Install it, and restart opencode there.
    .hint = Run `{ $command }`.

## Requests

host-not-connected = { $name } is disconnected.
    .hint = Try again once it is back. `loopbell host list` says why.
host-has-active = You were last working on { $name }, which is disconnected, so nothing was done.
    .hint = Try again once it is back (`loopbell host retry { $name }`), or name a place here with --dir or --session.
host-lost-acting = The link to { $name } was lost before it answered, so this may or may not have been done.
    .hint = What has begun there is finished there. Look again once the link is back.
host-sent-there = This was sent to { $name } before, and may have arrived, so it is not sent to another machine.
    .hint = Repeat it once { $name } is back, with --session or --dir naming the place there.
host-busy = { $name } has too many requests unanswered.
    .hint = Try again in a moment.
host-unreadable = The answer from { $name } cannot be read.
    .hint = Install the same version of loopbell on both machines.
host-mixed = This names things on more than one machine.
    .hint = Give each id and path its host, as in devbox:/srv/shop, and take one machine at a time.
host-no-tool = Files from { $name } are never handed to a program on this machine.
    .hint = Use the review window, or `loopbell diff`.
host-no-manage = opencode on { $name } is set up from there.
    .hint = Log in to it, and run `loopbell opencode`.
host-no-logs = This command reads only this machine's log.
    .hint = Run it on { $name }, or use `loopbell show logs`.
host-resume-there = This command is not safe to paste into a terminal here: { $command }
    .hint = Log in to { $name }, and run it there.

## Help

host-help = Show agents on other machines here too
host-help-list = List the hosts and the state of their links
host-help-add = Add a host by its SSH name, and wait until it connects
host-help-wsl = The name is that of a WSL distribution
host-help-remove = Remove a host
host-help-retry = Try a lost link again now
host-help-setup = Install the bridge on a host
