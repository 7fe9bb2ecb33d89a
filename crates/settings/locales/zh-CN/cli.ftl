### Translated by a model.

## Help

help-about = opencode 的托盘助手。不带命令运行时，会启动托盘应用或打开其窗口。
help-after =
    ID 可以缩写，只要不产生歧义。
    退出码：0 完成，1 失败，2 用法错误，3 已拒绝且未作任何更改。
help-json = 输出 JSON
help-dir = 项目文件夹
help-session = 会话 ID
help-status = 列出项目、会话和待处理的请求
help-status-line = 只输出一行摘要，供 tmux 等使用
help-status-waybar = 以 JSON 输出该行，供 Waybar 模块使用
help-answer = 回答问题
help-answer-values = 为每个问题给出选项或自己的回答；多个选项用英文逗号分隔
help-goto = 切换到会话所在的终端
help-pause = 暂停所有提醒一段时间
help-pause-time = 例如 90s、15m 或 2h；off 表示结束暂停
help-dismiss = 按 `status --json` 中的 ID 关闭提醒
help-events = 持续输出更新，每行一个 JSON 对象
help-diff = 显示请求或已记录的变更
help-diff-tool = 在差异工具中打开
help-diff-upcoming = 显示排在此请求之后的编辑及各自的校验码
help-approve = 允许请求，或只允许编辑的一部分
help-approve-always = 今后也允许匹配的命令；不适用于编辑
help-approve-hunks = 只应用这些变更块，编号见 `diff`
help-approve-file = 只应用此文件；可重复指定
help-approve-edit = 用文件 YOURS 的内容代替对 PATH 提议的内容
help-approve-with = 同时允许带有这些校验码的后续编辑，前提是结果与所示一致
help-approve-turn = 同时允许本轮结束前的后续编辑，带警告的除外
help-try = 把编辑暂时写入实际文件，直到请求得到答复或超时
help-try-off = 立即撤回
help-grants = 列出通过“始终允许”授予的权限
help-revoke = 按 `grants` 中的 ID 撤销“始终允许”
help-revoke-turn = 撤销此会话的 `approve --turn`
help-reject-comment = 评论提议中的某一行；加负号（PATH:-12）则评论当前文件中的行
help-reject-stop = 同时结束本轮
help-reject-only = 只跳过此编辑，该步骤的其余部分继续
help-reject = 拒绝请求；智能体会跳过它继续工作
help-reject-message = 告诉智能体原因
help-show = 打开窗口
help-daemon = 在前台运行引擎，不显示托盘
usage-not-a-folder = 这不是文件夹
usage-time = 请给出 90s、15m 或 2h 这样的时长，或 off

## Results

cli-allowed = 已允许。
cli-rejected = 已拒绝。
cli-trying = 提议已写入文件。允许即可保留；拒绝或超时则会撤回。
cli-taken-back = 提议已从文件中撤回。
cli-revoked = 已撤销。
cli-no-grants = 已打开的项目没有保存任何授权。
cli-grants-unlisted = { $path } 中的 opencode 不提供授权列表。opencode 1 退出后授权即失效。
cli-nothing-upcoming = 此请求之后没有等待中的编辑。
cli-upcoming = 校验码 { $seal }
cli-upcoming-unsure = 发出请求之前无法得知其结果
cli-warn-inexact = { $path } 的预览可能不准确。
cli-warn-outside = { $path } 在项目之外。
cli-warn-secrets = { $path } 可能含有机密信息。
cli-warn-ci = { $path } 会在 CI 中或作为钩子自动运行。
cli-warn-most-deleted = { $path } 的大部分内容将被删除。
cli-warn-corrupts = { $path } 不是 UTF-8 编码，opencode 会损坏它。安装桥接插件后在此批准，其余各行的字节会保持不变。
cli-warn-line-endings = { $path } 的换行符将会改变。
cli-warn-overwrites = { $path } 已存在，将被覆盖。
cli-answered = 已回答。
cli-shown = 已显示。
cli-dismissed = 已关闭。
cli-paused = 提醒已暂停。运行 `loopbell pause off` 可恢复。
cli-resumed = 提醒已开启。
cli-line-state = { $count } 个{ $state }
cli-line-paused = 已暂停
cli-line-off = 未运行
cli-nothing-running = 没有正在运行的 opencode。
cli-bridge-absent = 尚未安装桥接插件；运行 `loopbell doctor` 了解它的作用。
cli-unknown-project = 未知项目
cli-asks = 请求
cli-may-ask = 疑似请求
cli-state-working = 工作中
cli-state-waiting = 等待中
cli-state-retrying = 重试中
cli-state-stalled = 已停滞
cli-state-failed = 已失败
cli-state-done = 已完成
cli-state-idle = 空闲

## Problems

cli-remark-needs-part = opencode 会丢弃随普通批准发送的消息。
    .hint = 请指定要应用的变更块或文件，或用 `loopbell prompt` 发送消息。
cli-not-in-ask = { $path } 无法对应到此请求中的某一个文件。
    .hint = `loopbell diff` 会显示各文件的路径。
cli-comment-place = “{ $place }”没有指明行号。
    .hint = 请写成 PATH:LINE，例如 src/cart.ts:12。
cli-version-unreadable = 无法读取 { $path }：{ $cause }。
    .hint = 请求仍在等待。请提供可读的 UTF-8 文本文件。
cli-no-session-there = 那里没有活动会话。
    .hint = 请用 --session 指定；`loopbell status` 会列出所有会话。
cli-tray-missing = 无法启动 { $path }：{ $cause }。
    .hint = 它应与 `loopbell` 程序位于同一文件夹。没有桌面时请使用 `loopbell daemon`。
cli-tray-failed = 托盘应用未能启动。{ $said }
    .hint = `loopbell daemon` 无需桌面即可运行，并会显示守护进程自身的错误。
