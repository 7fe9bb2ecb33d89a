### Translated by a model.

## Everywhere

loading = 正在加载…
close = 关闭
back = 返回
next = 下一个
previous = 上一个
choose = 选择
remove = 移除
copy = 复制
copied = 已复制
dismiss = 忽略
keys = 快捷键
key-ctrl = Ctrl
key-shift = Shift
key-alt = Alt
key-enter = Enter
key-escape = Esc
reply-unexpected = 此窗口无法识别 loopbell 的响应。请退出后重新启动。
start-opencode = 在项目文件夹中运行 opencode，它就会出现在这里。
project-unknown = 未知项目
session-untitled = 未命名会话
ago-now = 刚刚
span-hours = { $hours }{ $minutes }
state-working = 工作中
state-retrying = 重试中
state-stalled = 已停滞
state-waiting = 等你处理
state-failed = 已失败
state-done = 已完成
state-idle = 空闲
state-disconnected = 已断开
ask-edit = 编辑
ask-command = 命令
ask-question = 提问
ask-other = 权限
ask-unconfirmed = 可能在等待
ask-waited = 已等待 { $time }
ask-from = 来自子智能体“{ $title }”

## What an agent is doing

doing-read = 正在读取 { $target }
doing-edit = 正在编辑 { $target }
doing-command = 正在运行 { $target }
doing-search = 正在搜索 { $target }
doing-web = 正在查阅 { $target }
doing-subagent = 正在委派“{ $target }”
doing-other = 正在使用 { $target }
doing-retry = 第 { $attempt } 次尝试：{ $reason }
doing-again = 陷入循环：{ $activity }
step-started = 已开始
step-edited = 已编辑 { $path }
step-asked = 等你处理：{ $summary }
step-answered = 已答复
step-rejected = 已拒绝
step-retrying = 正在重试：{ $reason }
step-failed = 失败：{ $reason }
step-stopped = 已停止

## What the bridge would add

open-setup = 打开设置
bridge-adds-log = 目前只能通过 opencode 的日志查看。有了桥接插件，还可以答复请求、查看差异、回滚和发送提示词。
bridge-adds-service = 目前通过 opencode 的服务查看。有了桥接插件，还可以回滚、在编辑前询问，并得知屏幕上是哪个会话。
bridge-restart = 桥接插件已安装，重启 opencode 即可加载。

## The main window

tabs = 视图
tab-sessions = 会话
tab-changes = 变更
tab-log = 日志
tab-grants = 授权
tab-settings = 设置
quit =
    { $turns ->
        [0] 退出
       *[other] 退出并停止 { $turns } 个进行中的回合
    }
sessions-empty = 没有正在运行的 opencode
sessions-none = 暂无会话
ask-first = 编辑前询问
ask-first-in = 在 { $project } 中编辑前询问
stop = 停止
stop-session = 停止 { $title }
dismiss-session = 忽略 { $title }
see-changes = 查看变更
see-changes-of = 查看 { $title } 的变更
see-answer = 查看回答
see-answer-of = 查看 { $title } 的回答
trusted = 本轮结束前的编辑均已允许。
distrust = 恢复询问
distrust-session = 恢复在 { $title } 编辑前询问
overwritten-alert = 在 opencode 中批准的编辑覆盖了你在 { $files } 中保存的内容（{ $project }）。
review = 审阅
review-ask = 审阅 { $summary }
review-asks = 审阅请求
send-prompt = 发送提示词
open = 打开
open-session = 打开 { $title }
session-not-listed = 该会话已不在任何 opencode 中打开。
worktree-count = { $count } 个工作树
state-count =
    { $state ->
        [waiting] { $count } 个等你处理
        [failed] { $count } 个已失败
        [stalled] { $count } 个已停滞
        [retrying] { $count } 个重试中
       *[working] { $count } 个工作中
    }
time-running = 运行时长
time-waited = 等待时长
time-stalled = 停滞时长
todo-short = { $done }/{ $total }
todo-done = 待办已完成 { $done } 项，共 { $total } 项
token-count = { $count } Token
cost-under = <{ $cost }
mute = 静音
mute-project = 将 { $project } 静音
unmute = 取消静音
unmute-project = 取消 { $project } 的静音
muted = 已静音
pause = 暂停提醒
pause-minutes = { $count } 分钟
pause-hours = { $count } 小时
paused-until = 暂停至 { $time }
resume = 恢复
recent = 最近的提醒
recent-show = 显示最近的提醒
recent-hide = 隐藏最近的提醒
recent-reminder = 再次提醒
recent-looping = 陷入循环
recent-overwritten = 已覆盖
recent-files = 改动了 { $count } 个文件
answer = 最新回答
answer-reply = 回复
answer-running = 智能体仍在工作，后面可能还有内容。
answer-empty = 智能体尚未回答
grants-about = 你通过“始终允许”授予的权限。每项授权对其仓库的所有工作树都有效。
grants-empty = 没有始终允许的操作
grants-empty-hint = 在 opencode 已打开的项目中，你选择“始终允许”的操作会列在这里。
grants-unlisted = opencode 1 无法列出或撤销“始终允许”的授权。它退出后授权即失效，重启即可恢复询问。
revoke = 撤销
revoke-grant = 撤销 { $project } 中的 { $pattern }
grant-revoked = 已不再始终允许 { $pattern }。
log-entries = 条目
log-project = 项目
log-session = 会话
log-all-projects = 所有项目
log-all-sessions = 所有会话
log-tags = 只显示这些标签
log-find = 按文本筛选
log-clear = 清除筛选
log-empty = 暂无日志
log-no-match = 没有匹配的条目
log-no-match-hint = 新的匹配条目会出现在这里。
log-raw = opencode 写入的原文
log-live = 实时事件，不在 opencode 的日志中
log-follow = 跟踪
log-follow-new = 跟踪（{ $count } 条新条目）
