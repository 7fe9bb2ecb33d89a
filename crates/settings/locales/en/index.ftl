## The worker

index-worker-cannot-start = The code index's process could not be started: { $cause }
    .hint = Run `loopbell doctor`. Searching with grep works meanwhile.
index-worker-unresponsive = The code index's process does not answer.
    .hint = Try again, or end the process `loopbell index-worker`. Searching with grep works meanwhile.
index-worker-crashes = The code index's process ended several times during this request.
    .hint = `loopbell index status` lists the files that failed. Searching with grep works meanwhile.
index-no-folder = { $path } is not a folder.
    .hint = Name the project's folder.
index-off = The code index is off for { $path }.
    .hint = Only the user can switch it on: in loopbell's settings, or with `loopbell index on` in that folder.
