### Translated by a model.

## Changes and rollback

change-unknown = 没有与 { $id } 匹配的变更或会话记录。
    .hint = `loopbell changes` 会列出所有记录。
change-rolled-back = 变更 { $id } 已经回滚。
    .hint = `loopbell redo` 可撤销上一次回滚。
nothing-to-roll-back = 这些变更都已不再生效。
    .hint = `loopbell changes` 会显示它们的状态。
only-shell-changes = 剩下的文件是在 shell 命令运行期间改变的，可能是你自己的修改。
    .hint = 未作任何更改。请用 `loopbell diff { $id }` 查看，再用 `loopbell rollback { $id }` 指名回滚。
only-gaps = 这部分工作没有记录，无法回滚。
    .hint = 未作任何更改。`loopbell changes` 会说明原因。
rollback-overtaken = 准备此次回滚期间，另一次回滚已经执行。
    .hint = 未作任何更改。请重试。
rollback-unknown = 没有与 { $id } 匹配且仍可撤销的回滚。
    .hint = 它已被撤销，或时间太久。`loopbell changes` 会显示每项变更的状态。
file-not-in-change = { $path } 不在此编辑涉及的文件中。
    .hint = `loopbell diff` 会显示这些文件。
file-unreadable-now = { $path } 现在是文件夹、无法读取或大于 64 MiB。
    .hint = 未作任何更改。请将其移走，或指名回滚其他文件。
file-not-text = { $path } 是二进制文件或过大，无法在这里编辑。
    .hint = 请整体接受或放弃。
nothing-to-redo = 没有可撤销的回滚。
    .hint = `loopbell changes` 会显示每项变更的状态。
file-changed = { $path } 此后又有改动，因此没有覆盖任何内容。
    .hint = 请查看后重试。如果其文件夹已变成链接，请先恢复该文件夹。
file-unrecorded = 没有 { $path } 的副本：它当时无法读取、大于 64 MiB、是子模块或受 git 过滤器管理。
    .hint = 未作任何更改。请指名回滚其他文件，并从版本控制或备份中恢复此文件。
copy-damaged = { $path } 的副本已丢失或损坏。
    .hint = 未作任何更改。请从版本控制或备份中恢复。
file-read-only = { $path } 或其所在文件夹是只读的。
    .hint = 未作任何更改。请设为可写后重试。
disk-full = { $path } 所在的磁盘已满。
    .hint = 未作任何更改。请释放一些空间后重试。
half-written = 写入中途停止，且无法撤回。{ $cause }
    .hint = 请排除该原因后重启 loopbell，届时会自动还原文件。
journal-newer = 变更记录 { $path } 由较新版本的 loopbell 写入，因此不会记录编辑。
    .hint = 请更新 loopbell。
journal-failed = 变更记录出错，编辑可能未被记录：{ $cause }。
    .hint = 请检查磁盘剩余空间，然后重启 loopbell。
journal-stopped = 变更记录已停止，编辑不会被记录。
    .hint = 请重启 loopbell。
hunks-unsure = 无法确定 { $path } 的确切结果，因此不能拆分此编辑。
    .hint = 请整体允许或拒绝。
hunk-unknown = 没有变更块 { $hunk }：此编辑共有 { $count } 个。
    .hint = `loopbell diff` 会在 @@ 之后显示各变更块的编号。
hunks-half-move = 从 { $from } 到 { $to } 的移动只能整体处理。
    .hint = 请同时指定两个文件的变更块，或都不指定。

## On the command line

help-changes = 按轮次列出已记录的智能体编辑，最新的在前
help-changes-limit = 只列出最近的若干项
help-rollback = 回滚编辑并保留之后的工作；要么全部成功，要么不作更改
help-rollback-changes = `changes` 列出的 ID
help-rollback-turn = 此会话中最近一个改动过文件的轮次
help-rollback-at = 与 --turn 连用：按 `changes` 中的编号指定更早的轮次
help-rollback-session = 此会话及其子智能体的所有编辑
help-rollback-file = 只回滚某项变更中的此文件；可重复指定
help-rollback-hunks = 只回滚某项变更中的这些变更块，编号见 `diff`
help-settle = 解决冲突：全部 `keep` 或 `restore`，或用 MARK=keep,restore 逐处指定某个文件；可重复指定
help-redo = 撤销回滚
help-redo-id = 回滚或撤销时输出的 ID；默认为上一次回滚
usage-settle = 应为 keep、restore 或 MARK=keep,restore
usage-one-change = --file 和 --hunks 只能用于单项变更。
    .hint = `loopbell changes` 会列出各项变更的 ID。
cli-rolled-back = 已回滚（可用 `loopbell redo { $id }` 撤销）：
cli-redone = 已撤销（可再用 `loopbell redo { $id }` 撤销此操作）：
cli-nothing-written = 没有文件需要更改。
cli-left = 以下文件在 shell 命令运行期间改变，可能是你自己的修改，因此未作处理：
cli-no-changes = 没有变更记录。只有 loopbell 及其桥接插件运行时才会记录编辑。
cli-turn = { $session }  第 { $turn } 轮  { $title }
cli-applied = 已应用
cli-partly-undone = 已部分回滚
cli-undone = 已回滚
cli-cause-reviewed = 按你接受的内容
cli-cause-overwrote = 覆盖了你保存的内容
cli-cause-shell = 发生于 shell 命令运行期间，可能是你自己的修改
cli-file-created = 已新建
cli-file-deleted = 已删除
cli-file-unrecorded = 未记录
cli-gap-no-snapshot = 未记录：有 shell 命令在 opencode 不保存 git 快照的位置运行过，可能改动了文件。
cli-gap-edit-unseen = 未记录：有一次编辑未经桥接插件报告。
cli-gap-too-many = 未记录：shell 命令运行期间的改动超过 10,000 个文件或 128 MiB，其中包括：
cli-conflict-file = { $path }  （标记 { $mark }）
cli-conflict-whole = 它此后被修改、新建或删除过，只能整体保留或恢复。
cli-conflict-line = 第 { $line } 行
cli-conflict-now = 当前内容（keep）：
cli-conflict-written = 当时写入的内容：
cli-conflict-restored = 之前的内容（restore）：
cli-conflict-empty = （无内容）
cli-conflicts = 有 { $count } 个文件与之后的工作冲突，因此未写入任何内容。
    .hint = 请加上 `--settle keep` 或 `--settle restore` 重新运行，或用 `--settle { $example }` 逐处选择。
cli-minutes-ago = { $count } 分钟前
cli-hours-ago = { $count } 小时前
cli-days-ago = { $count } 天前
