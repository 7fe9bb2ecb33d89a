## Reaching the daemon

daemon-not-running = loopbell is not running.
    .hint = Start it with `loopbell`, or with `loopbell daemon` where there is no desktop.
daemon-unresponsive = loopbell is running but does not answer.
    .hint = Quit it and start it again.
daemon-mismatch = The running loopbell is another version.
    .hint = Quit it and start it again.
daemon-lost = The connection to loopbell was lost.
    .hint = Check with `loopbell status` that it is running, and whether your last step took effect.

## Files

no-home = Your home folder could not be found.
    .hint = Set HOME and try again.
cannot-write = Could not write { $path }: { $cause }.
    .hint = Check its permissions and the free space on its disk.
