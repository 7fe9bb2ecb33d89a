## Other machines

host-wants-name = a host's name is 2 to 100 letters, digits or . _ - @, and starts with a letter or a digit
host-bad-name = “{ $name }” cannot be a host's name.
    .hint = Use 2 to 100 letters, digits or . _ - @. For a port or an IPv6 address, give the host a name in your SSH config.
host-unknown = There is no host called { $name }.
    .hint = `loopbell host list` shows them.
host-state-disconnected = disconnected
host-menu-disconnected = { $name } — disconnected
