### Translated by a model.

## Diffs

file-count = { $count } 个文件
file-created = 新建
file-modified = 修改
file-deleted = 删除
file-moved = 移动
file-overwritten = 覆盖
file-moved-from = 原为 { $path }
diff-region = 改动的文件
diff-of = { $path } 的改动
diff-counts = 新增 { $additions } 行，删除 { $deletions } 行。
diff-hunk = 变更块 { $number }
diff-rolled-back = 已回滚
diff-unfold = 显示 { $count } 行未改动的内容
diff-unfold-first = 显示后 { $count } 行
diff-unfold-last = 显示前 { $count } 行
diff-more = 还有 { $count } 个字符
diff-more-changed = 还有 { $count } 个字符，其中有改动
diff-line-words =
    { $kind ->
        [before] 删除的第 { $line } 行：{ $text }
        [after] 新增的第 { $line } 行：{ $text }
       *[same] 第 { $line } 行：{ $text }
    }
diff-comment-on =
    { $side ->
        [before] 评论删除的第 { $line } 行
       *[after] 评论第 { $line } 行
    }
diff-split = 并排显示
diff-raw = 原始补丁
diff-find = 查找
diff-find-label = 在这些文件中查找
diff-find-close = 关闭查找
diff-match =
    { $count ->
        [0] 无匹配项
       *[other] 第 { $at } 个，共 { $count } 个
    }
diff-match-many = 前 { $count } 个中的第 { $at } 个
diff-next-line = 下一行
diff-previous-line = 上一行
diff-next-hunk = 下一个变更块
diff-previous-hunk = 上一个变更块
diff-next-file = 下一个文件
diff-previous-file = 上一个文件
diff-open = 展开行，或折叠文件
diff-comment = 评论此行
diff-comment-old = 评论删除的行
diff-empty = 文件为空。
diff-same = 内容没有变化。
diff-moved-to = 已移动到 { $path }，改动显示在那里。
diff-opaque =
    { $kind ->
        [created] 二进制文件，或过大无法显示。大小：{ $after } 字节。
        [deleted] 二进制文件，或过大无法显示。大小：{ $before } 字节。
       *[modified] 二进制文件，或过大无法显示。大小：改动前 { $before } 字节，改动后 { $after } 字节。
    }
diff-unavailable = 无法获取内容。
diff-inexact = 此预览可能不准确。
diff-inexact-hint = 这是 opencode 自己生成的差异，缩进可能与文件不同。
diff-lossy = 此文件含有非 UTF-8 字节。
diff-lossy-hint = 它们显示为 �，因此在这里看不出对它们的改动。
diff-endings =
    换行符从 { $before ->
        [mixed] 混合格式
       *[other] { $before }
    } 变为 { $after ->
        [mixed] 混合格式
       *[other] { $after }
    }。
diff-bom-added = 添加了字节顺序标记（BOM）。
diff-bom-removed = 移除了字节顺序标记（BOM）。
diff-newline-added = 文件末尾添加了换行符。
diff-newline-removed = 文件末尾的换行符被移除。
diff-warnings = { $count } 条警告
diff-warning-outside = 此文件或其链接目标在项目之外。
diff-warning-secrets = 此文件可能含有机密信息。
diff-warning-ci = 此文件会自动运行，例如 CI 工作流或 git 钩子。
diff-warning-most-deleted = 此文件的大部分内容将被删除。
diff-warning-corrupts = opencode 会损坏此编辑本不涉及的行中的字节。
diff-warning-endings = 部分行的换行符会丢失或混用。
diff-warning-overwrites = 这里已有文件，将被覆盖。

## The review window

go-to-session = 转到会话
review-queue = 等你处理
review-detail = 请求内容
review-empty = 没有需要你处理的事项
review-empty-hint = 智能体请求权限或提问时，会显示在这里。
review-next = 下一个请求
review-command =
    { $lines ->
        [1] 要运行此命令吗？
       *[other] 要运行这条 { $lines } 行的命令吗？
    }
review-command-folder = 位于 { $folder }
review-permission = 要授予“{ $permission }”权限吗？
review-in-opencode = 无法在这里答复，请在 opencode 中答复。
review-unconfirmed = opencode 可能在等待授权
review-unconfirmed-hint = 它的日志不记录请求何时得到答复，因此此请求可能已经处理过了。
review-tool = 在差异工具中打开

## Answers

allow = 允许
always = 始终允许
reject = 拒绝
review-allow-part = 允许 { $count }/{ $total } 处
review-allow-own = 允许我的版本
review-allow-seen =
    { $count ->
        [1] 允许所有已查看的
       *[other] 允许已查看的 { $count } 项
    }
review-allow-seen-hint = 允许此编辑，以及你已完整查看的各项后续编辑，前提是结果与所示完全一致。
review-allow-turn = 允许本轮的编辑
review-allow-turn-hint = 允许此编辑及该会话在本轮结束前的后续编辑。带警告的编辑仍会询问。
review-trusted = 本轮的编辑已允许，但这一项仍需你答复。
review-distrust = 每次编辑都询问
review-stop = 拒绝并停止
review-stop-hint = 拒绝此请求并结束本轮。智能体会在你下次发送提示词时读到你的备注。
review-skip = 跳过此编辑
review-skip-hint = 略过此编辑，该步骤的其余部分继续。
review-reason = 原因（可选）
review-reason-key = 填写原因

## What an answer also does

review-rejects-others = 拒绝会连带拒绝此会话的另外 { $count } 个请求：
review-always-others = “始终允许”会同时允许这 { $count } 个等待中的请求：
review-always-saved = “始终允许”会为此仓库及其工作树保存，范围包括：
review-always-until-exit = “始终允许”在 opencode 退出前有效，范围包括：
review-grants = 已保存的授权
review-to-come = 若不拒绝，接下来还有：
review-seen-count = 后续编辑中你已完整查看 { $seen } 项，共 { $count } 项。
review-upcoming = 后续编辑：第 { $number } 项，共 { $count } 项
review-upcoming-unsure = 后续编辑：第 { $number } 项，共 { $count } 项。其结果尚不确定，届时会单独询问。
review-seen = 已查看
review-comments = { $count } 条评论：
review-notes-either-way = 无论允许还是拒绝，智能体都会收到你的备注。
review-notes-reject-only = 只有拒绝时，智能体才会收到你的备注。
review-draft-too-large = 你的修改过大，无法保存，关闭此窗口后将丢失。

## Picking, editing and trying

review-include = 包含
review-include-file = 包含 { $path }
review-include-hunk = 包含变更块 { $number }
review-toggle-hunk = 包含或排除变更块
review-toggle-file = 包含或排除文件
review-comment-remove =
    { $side ->
        [before] 删除对已删除的第 { $line } 行的评论
       *[after] 删除对第 { $line } 行的评论
    }
review-edit = 编辑
review-edit-file = 编辑 { $path }
review-edit-key = 编辑提议的文件
review-editing = 正在编辑对 { $path } 的提议
review-edit-reset = 恢复为智能体的版本
review-edit-done = 完成
review-own-version = 你的版本
review-whole = 无法挑选、编辑或试用：loopbell 不能自行写入此编辑。
review-whole-bridge = 挑选、编辑和试用需要桥接插件，而此 opencode 没有加载它。
review-whole-inexact = 确切结果未知，因此无法挑选、编辑或试用。
review-whole-others = 答复此会话的其他请求后，才能挑选、编辑或试用。
review-try = 试用
review-try-hint = 把整个提议暂时写入你的文件，以便开发服务器或测试能用到它。
review-trial = 提议已写入你的文件。
review-trial-hint = 允许则保留；拒绝或超时则撤回。
review-trial-left = 剩余 { $seconds } 秒
review-trial-end = 撤回
review-on-trial = 试用中

## Outcomes

review-settled = 此请求已不再等待。
review-settled-hint = 它已在别处得到答复，或其会话已停止。
review-not-answered = 你之前对“{ $summary }”的答复未能送达。
review-outcomes = 已处理
review-fate-word =
    { $fate ->
        [answered] 已回答
        [allowed] 已允许
        [partly_applied] 已按所选应用
        [rejected] 已拒绝
        [sent_back] 因你保存而退回
        [allowed_elsewhere] 已在别处允许
        [rejected_elsewhere] 已在别处拒绝
       *[dropped] 已失效
    }
review-fate =
    { $fate ->
        [answered] 已回答。
        [allowed] 已允许。
        [partly_applied] 只应用了你选择的部分，并已告知智能体。
        [rejected] 已拒绝。
        [sent_back] 你在它等待期间保存了文件，因此已让智能体重新读取。
        [allowed_elsewhere] 已在 opencode 中允许，或随另一个请求一并允许。
        [rejected_elsewhere] 已在 opencode 中拒绝，或随另一个请求一并拒绝。
       *[dropped] 得到答复之前，本轮或其 opencode 已经结束。
    }
review-unsent = 未发送
review-unsent-heading = 你输入的内容未发送
review-unsent-notes = 你的备注
review-unsent-file = 你修改的 { $path }
review-copy-of = 复制：{ $label }
review-discard = 丢弃

## Questions

question-send = 回答
question-one = 选择一项
question-any = 选择一项或多项
question-own = 你自己的回答
question-own-choice = 自己填写
question-progress = 已回答 { $done } 个，共 { $total } 个
