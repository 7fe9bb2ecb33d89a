### Translated by a model.

## The timeline

changes-need-bridge = 记录变更需要桥接插件。没有它时所做的编辑无法在这里回滚。
changes-empty = 没有变更记录
changes-empty-hint = 智能体的每次编辑都会列在这里，随时可以回滚。
changes-all = 显示所有会话
changes-older = 显示更早的变更
changes-cut-short = 更早的变更可能尚未列出，回滚时也会包含它们。
timeline = 会话、轮次和编辑
turn-no-prompt = 未获取到提示词
turn-missing = 本轮没有记录
turn-missing-hint = 本轮没有改动文件，或其变更已超出记录的保留时间或大小上限。
turn-count = { $count } 轮
edit-count = { $count } 次编辑
edit-number = 编辑 { $number }
changed-file-count = { $count } 个文件
changed-files = 改动的文件
change-files = { $name } +{ $count }
more-files = 另外 { $count } 个
change-rolled-back = 已回滚
change-partly-rolled-back = 已部分回滚
change-reviewed = 已审阅
change-reviewed-hint = 编辑中你接受的部分，或你自己修改后的版本。
change-shell = 可能是你的修改
change-shell-hint = 这些文件在 shell 命令运行期间改变，可能是你自己的修改。
shell-work-left = 有些文件在 shell 命令运行期间改变，可能是你自己的修改。只有你选中它们才会回滚。
change-overwrote = 覆盖了你的保存
overwrote-save = 一次编辑覆盖了你在它等待批准期间保存到 { $files } 的内容。
change-open-tool = 在差异工具中打开

## What was not recorded

not-recorded = 未记录
not-all-recorded = 部分内容未记录
nothing-recorded = 这里没有可回滚的内容
gap-no-snapshot = 未记录：shell 命令所做的改动。与所有不受 git 管理的文件夹一样，opencode 在这里不保存快照。
gap-too-many = 未记录：shell 命令所做的改动，因为它超过了 10,000 个文件或 128 MiB。
gap-edit = 未记录：一次未经桥接插件报告的编辑。
gap-edits-of = 未记录：对 { $files } 的编辑，桥接插件未报告。
gap-files = 未记录：{ $files }。过大或无法读取的文件不能回滚。

## Rolling back

roll-back-session = 回滚会话
roll-back-turn = 回滚本轮
roll-back-edit = 回滚编辑
roll-back-files = 回滚这些文件
roll-back-file = 回滚文件
roll-back-file-named = 回滚文件 { $path }
roll-back-hunk = 回滚变更块
roll-back-hunk-named = 回滚 { $path } 的变更块 { $number }
roll-back-again = 再次回滚
restore-mine = 恢复我的版本
undo-rollback = 撤销回滚
undo-last-rollback = 撤销上次回滚
outcome = 回滚结果
outcome-files = 各文件的处理结果
outcome-rolled-back = 已回滚 { $count } 个文件。
outcome-undone = 已撤销 { $count } 个文件的回滚。
outcome-save-restored = 已恢复你的版本。
outcome-nothing = 没有文件被更改。
outcome-restored = 已恢复
outcome-removed = 已删除
outcome-reapplied = 已重新应用
outcome-settled = 已按你的选择处理
outcome-kept = 保持原样
outcome-left = 未处理：可能是你自己的修改

## Conflicts

conflict-title = 与之后的工作冲突
conflict-hint = 尚未写入任何内容。请选择要保留的内容，之后仍可撤销。
conflict-changed-again = 在你选择期间文件又有变化，以下是最新情况。
conflict-places = 冲突
conflict-line = 第 { $line } 行
conflict-whole-file = 整个文件
conflict-whole = 此文件无法逐行合并：它是二进制文件，或已被新建、删除或替换。
conflict-choice = 要保留的内容
conflict-keep = 保留当前内容
conflict-restore = 恢复为智能体改动前的内容
conflict-reapply = 重新应用被回滚的内容
conflict-keep-file = 保持文件现状
conflict-restore-file = 恢复到智能体改动前的状态，文件可能因此被删除
conflict-reapply-file = 恢复到回滚前的状态，文件可能因此被删除
conflict-written = 智能体写入的内容
conflict-left = 回滚后的内容
conflict-no-lines = 无内容
conflict-cut = 另有 { $count } 个字符未显示。
conflict-keep-all = 全部保留
conflict-restore-all = 全部恢复
side-keep = 保留
side-restore = 恢复
conflict-open =
    { $count ->
        [0] 已就绪。
       *[other] 还有 { $count } 处冲突待解决
    }
conflict-cancel = 取消
conflict-roll-back = 按所选回滚
conflict-undo = 按所选撤销
