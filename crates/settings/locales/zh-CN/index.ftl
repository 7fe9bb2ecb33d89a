## The worker

index-worker-cannot-start = 无法启动代码索引进程：{ $cause }
    .hint = 请运行 `loopbell doctor`。在此期间仍可用 grep 搜索。
index-worker-unresponsive = 代码索引进程没有响应。
    .hint = 请重试，或结束 `loopbell index-worker` 进程。在此期间仍可用 grep 搜索。
index-worker-crashes = 代码索引进程在处理此请求时多次退出。
    .hint = `loopbell index status` 会列出失败的文件。在此期间仍可用 grep 搜索。
index-no-folder = { $path } 不是文件夹。
    .hint = 请指定项目的文件夹。
index-off = { $path } 的代码索引未开启。
    .hint = 只有用户可以开启：在 loopbell 的设置中，或在该文件夹运行 `loopbell index on`。
