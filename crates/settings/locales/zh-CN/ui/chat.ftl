### Translated by a model.

## Tabs

chat-tabs = 对话
chat-new = 新对话
chat-next-tab = 下一个标签页
chat-previous-tab = 上一个标签页
chat-close-tab = 关闭标签页
chat-close-tab-named = 关闭标签页 { $title }
chat-no-tabs = 没有打开的对话
chat-no-tabs-hint = 开始新对话，或在历史记录中查找以前的对话。
chat-begin-in = 在 { $project } 中开始新对话
chat-no-project = 这个对话用于哪个项目？
chat-choose-project = 选择项目
chat-find-project = 搜索项目，或输入文件夹路径
chat-deleted = 此对话已被删除
chat-manage-here = 这里是本机的 opencode。{ $machine } 上的 opencode 需要在那台机器上设置。
chat-retry = 重试
chat-open-in = 在对话窗口中打开
chat-open-in-named = 在对话窗口中打开 { $title }
chat-send-key = 对话中的发送键
chat-send-key-hint = Shift 加 Enter 总是换行。

## Messages

chat-messages = 消息
chat-you = 你
chat-older = 显示更早的消息
chat-older-in-tab = 打开以查看更早的消息
chat-latest = 跳到最新
chat-thinking = 正在思考…
chat-reasoning = 推理
chat-note = 给智能体的说明
chat-summary = 此前内容的摘要
chat-image = 图片
chat-copy = 复制消息
chat-copy-code = 复制代码
chat-quote = 引用
chat-quote-selection = 引用所选内容
chat-fork-here = 在此消息之前分叉
chat-go-back = 回到此消息
chat-go-back-hint = 回到此处：回滚此后的编辑，并在分叉中重写此消息
chat-go-back-busy = 请先停止智能体，再回到此处。
chat-show-start = 显示开头
chat-show-more = 显示更多（还有 { $count } 个字符）
chat-show-lines = 显示更多（还有 { $count } 行）
chat-show-all = 内容已截断。显示全部

## Tool calls

chat-tool-read = 读取
chat-tool-command = 运行
chat-tool-search = 搜索
chat-tool-web = 网页
chat-tool-other = 工具
chat-subagent = 子智能体
chat-open-parent = 打开上级对话
chat-input = 输入
chat-output = 输出
chat-exit-code = 退出码 { $code }
chat-reason = 原因
chat-call-rejected = 已拒绝
chat-call-reviewed = 已由你应用
chat-unfinished = 未完成
chat-roll-back = 回滚
chat-roll-back-named = 回滚对 { $path } 的编辑

## Finding

chat-find = 在此对话中查找
chat-find-earlier = 更早
chat-find-later = 更晚
chat-match-many = 最近 { $count } 处中的第 { $at } 处

## Under the messages

chat-placeholder = 给智能体发消息。/ 命令，@ 文件和智能体，! 运行 shell
chat-not-dropped = 未附加任何内容：{ $name } 是文件夹、过大或无法读取。请去掉它后再拖入其余文件。
chat-plan = 计划
chat-plan-question = 要开始执行这个计划吗？
prompt-model-first = opencode 没有说明会使用哪个模型。请先选择模型。
chat-to-box = 转到消息框
chat-to-ask = 转到请求
chat-more-asks = 还有 { $count } 个
chat-review = 在审阅窗口中打开
chat-run = 运行
chat-queue = 排队
chat-queued = 本轮结束后
chat-steering = 这一步之后
chat-take-back = 撤回
chat-depth = 深度
chat-change-depth = 更改推理深度
chat-pin = 置顶
chat-unpin = 取消置顶
chat-pinned = 已置顶
chat-todos = 待办
chat-todo-pending = 未开始
chat-todo-cancelled = 已取消
chat-context = 上下文
chat-context-named = 已用上下文：{ $fullness }
chat-context-of = { $used } / { $limit }
chat-tokens-input = 输入
chat-tokens-cached = 缓存
chat-tokens-output = 输出
chat-tokens-all = 整个对话的 Token 数
chat-cost = 整个对话的费用
chat-compact = 压缩
chat-compact-hint = 压缩可释放上下文：模型将根据此前内容的摘要继续。
chat-compact-busy = 本轮结束后才能压缩。

## History

chat-history = 历史记录
chat-history-search = 按标题或文件夹搜索
chat-history-only = 仅 { $project }
chat-history-lacks = 连接恢复前，不会列出 { $hosts } 上的对话。
chat-history-empty = 还没有对话
chat-history-empty-hint = 所有项目中的 opencode 会话都会列在这里。
chat-favourite = 收藏
chat-rename = 重命名
chat-title = 标题
chat-fork = 分叉对话
chat-export = 导出为 Markdown
chat-exported = 已保存为 { $path }
chat-delete = 删除对话
chat-delete-question = 删除“{ $title }”？
chat-delete-hint = opencode 会连同其子智能体一起删除，且无法撤销。你的文件保持不变。
chat-delete-for-good = 永久删除
