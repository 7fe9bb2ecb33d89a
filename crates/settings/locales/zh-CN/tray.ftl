### Translated by a model.

## The tray icon's tooltip

tray-starting = 正在启动…
tray-tip-idle = 空闲
tray-tip-working = { $count } 个会话工作中
tray-tip-needs-you = 等你处理：{ $count } 个请求
tray-tip-failed = { $count } 个会话已失败
tray-tip-stalled = { $count } 个会话已停滞
tray-tip-paused = { $tip }。提醒已暂停。
tray-tip-down = 未在监视 opencode。请打开 loopbell 查看原因。

## The menu

tray-menu-ask = { $project } — { $request }
tray-menu-ask-unconfirmed = { $project } 可能在等待 — { $request }
tray-menu-working = { $name } — 工作中
tray-menu-retrying = { $name } — 重试中
tray-menu-stalled = { $name } — 已停滞
tray-menu-waiting = { $name } — 等你处理
tray-menu-failed = { $name } — 已失败
tray-menu-done = { $name } — 已完成
tray-menu-idle = { $name } — 空闲
tray-menu-branch = { $name }（{ $branch }）
tray-menu-muted = { $label }，已静音
tray-menu-mute = 静音提醒
tray-menu-unmute = 取消静音
tray-menu-pause = 暂停提醒
tray-menu-pause-short = 15 分钟
tray-menu-pause-hour = 1 小时
tray-menu-pause-long = 8 小时
tray-menu-resume = 恢复提醒
tray-menu-more = 还有 { $count } 项…
tray-menu-empty = 没有正在运行的 opencode
tray-menu-changes = 变更
tray-menu-log = 日志
tray-menu-prompt = 发送提示词
tray-menu-open = 打开 loopbell
tray-menu-setup = 设置
tray-menu-debug-log = 调试日志
tray-menu-quit =
    { $turns ->
        [0] 退出
       *[other] 退出并停止 { $turns } 个进行中的回合
    }
tray-untitled = 未命名会话
tray-unknown-project = opencode

## What is asked, in the menu and in notifications

tray-ask-edit = 编辑：{ $summary }
tray-ask-command = 运行：{ $summary }
tray-ask-question = 提问：{ $summary }
tray-ask-other = 权限：{ $summary }

## What a session does, and what can be done with it

tray-step-read = 正在读取 { $target }
tray-step-edit = 正在编辑 { $target }
tray-step-command = 正在运行 { $target }
tray-step-search = 正在搜索 { $target }
tray-step-web = 正在查阅 { $target }
tray-step-subagent = 正在委派“{ $target }”
tray-step-other = 正在使用 { $target }
tray-step-model = 思考中
tray-step-retry = 第 { $attempt } 次尝试：{ $reason }
tray-go-to = 转到会话
tray-stop = 停止

## Lengths of time

tray-seconds = { $seconds } 秒
tray-minutes =
    { $seconds ->
        [0] { $minutes } 分钟
       *[other] { $minutes } 分 { $seconds } 秒
    }
tray-hours =
    { $minutes ->
        [0] { $hours } 小时
       *[other] { $hours } 小时 { $minutes } 分
    }

## Notifications

tray-alert-ask = { $project } 等你处理
tray-alert-reminder = { $project } 仍在等你处理
tray-alert-unconfirmed = { $project } 可能在等待授权
tray-alert-done = { $project } 已完成
tray-alert-failed = { $project } 已失败
tray-alert-stalled = { $project } 已停滞
tray-alert-looping = { $project } 陷入了循环
tray-alert-overwritten = 你在 { $project } 中保存的内容被覆盖了
tray-alert-overwritten-files = 在 opencode 中批准的编辑替换了你在 { $files } 中保存的内容
tray-alert-subagent = 子智能体：{ $name }
tray-alert-waited = 已等待 { $time }
tray-alert-took = 用时 { $time }
tray-alert-files = 改动了 { $count } 个文件
tray-alert-no-progress = 已有 { $time }没有进展
tray-alert-last = 最近活动：{ $call }
tray-alert-last-model = 最近活动：等待模型响应
tray-alert-retrying = 模型提供商持续出错
tray-alert-retrying-for = 模型提供商持续出错，已有 { $time }
tray-alert-repeats = 不断重复：{ $call }
tray-alert-allow = 允许
tray-alert-reject = 拒绝
tray-alert-review = 审阅
tray-alert-changes = 查看变更
tray-alert-answer = 查看回答
tray-alert-restore = 恢复我的版本
tray-alert-dismiss = 忽略
tray-alert-open = 打开
tray-notice-hotkey = loopbell 的快捷键无法使用
tray-notice-unsent = 你的提示词未发送
tray-notice-unopened = 未能打开调试日志

## The summary of a burst of notifications

tray-summary-asks = { $count } 个请求在等待
tray-summary-news = { $count } 个会话有新动态
tray-summary-project = { $project }：{ $counts }
tray-summary-requests = { $count } 个请求
tray-summary-overwritten = { $count } 次保存被覆盖
tray-summary-reminders = { $count } 个仍在等待
tray-summary-stalled = { $count } 个已停滞
tray-summary-looping = { $count } 个陷入循环
tray-summary-failed = { $count } 个已失败
tray-summary-done = { $count } 个已完成
tray-summary-new = { $all }（新增 { $count } 个）

## Window titles

tray-window-main = loopbell
tray-window-review = loopbell：审阅
tray-window-prompt = loopbell：提示词
tray-window-overlay = loopbell：进度

## Starting

tray-usage = loopbell-tray 只接受 --show 参数，后跟 JSON 格式的视图。
    .hint = 要打开窗口，请使用 `loopbell show`。
tray-no-display = 没有可以显示 loopbell 托盘图标的桌面。
    .hint = 请在图形会话中启动，或运行无需桌面的 `loopbell daemon`。
tray-cannot-start = 托盘应用无法启动：{ $cause }。
    .hint = 请运行 `loopbell doctor`。`loopbell daemon` 无需托盘应用也能工作。
tray-cannot-draw = 无法更新托盘或窗口：{ $cause }。
tray-daemon-cannot-start = 无法从 { $path } 启动 loopbell 的守护进程：{ $cause }。
    .hint = 请重新安装 loopbell：`loopbell` 和 `loopbell-tray` 应位于同一文件夹。
tray-daemon-ended = loopbell 的守护进程反复退出。{ $cause }
    .hint = 它会被再次启动。如需查看详情，请退出 loopbell 并在终端中运行 `loopbell daemon`。

## The desktop

tray-host-ok = 桌面可以显示托盘图标。
tray-host-absent = 此桌面不显示托盘图标。
    .hint = 在 GNOME 上请安装 AppIndicator 扩展；其他桌面请在面板中添加托盘。在此之前，可运行 `loopbell` 打开窗口。
tray-notifications-ok = 桌面可以显示通知。
tray-notifications-absent = 没有正在运行的通知服务。
    .hint = 请启动一个，例如 dunst 或 mako。
tray-notifications-unresponsive = 通知服务没有响应。
    .hint = 如果它弹出了权限请求，请先答复；否则请重启它。
tray-notifications-off = loopbell 的通知已被关闭。
    .hint = 请在系统的通知设置中开启。
tray-notifications-not-bundled = macOS 只为应用程序包中的程序显示通知。
    .hint = 请通过 loopbell.app 启动 loopbell。
tray-notifications-failed = 无法显示通知：{ $cause }。
    .hint = 请检查系统的通知设置。托盘图标仍会显示待处理的数量。
tray-overlay-wayland = 在 Wayland 下进度浮窗会抢占焦点，因此不予显示。
    .hint = 如需使用，请以 GDK_BACKEND=x11 启动 loopbell；否则请关闭浮窗。
tray-login-failed = 无法更改“登录时启动”：{ $cause }。
    .hint = 请在桌面自己的启动程序列表中添加或移除 loopbell-tray。
tray-cannot-open = 没有程序能打开 { $path }：{ $cause }。
    .hint = 请从编辑器或文件管理器中打开。
tray-hotkey-purpose = 向 opencode 发送提示词
tray-hotkey-ok = 按 { $hotkey } 可打开提示词窗口。
tray-hotkey-off = 快捷键已关闭。
tray-hotkey-unreadable = 快捷键“{ $hotkey }”不是有效的组合键。
    .hint = 请在设置文件中按 Ctrl+Alt+Shift+Space 的格式填写。
tray-hotkey-taken = { $hotkey } 已被其他程序占用。
    .hint = 请在设置中另选快捷键，或释放该组合键后重启 loopbell。
tray-hotkey-wayland = 此 Wayland 桌面不允许程序自行注册 { $hotkey }。
    .hint = 请在桌面的键盘设置中为 `loopbell show prompt` 绑定按键。
tray-hotkey-declined = 桌面没有为 loopbell 分配快捷键。
    .hint = 请在桌面的键盘设置中分配一个，或在那里为 `loopbell show prompt` 绑定按键。
tray-hotkey-failed = 无法将 { $hotkey } 设为快捷键：{ $cause }。
    .hint = 请在设置文件中另选一个，或为 `loopbell show prompt` 绑定按键。

## The selection and the clipboard

tray-selection-ok = 可以读取选中的文本。
tray-selection-unsupported = 此 Wayland 桌面不允许其他程序读取选中的文本。
    .hint = 请开启 XWayland，或复制文本后粘贴到提示词中。
tray-selection-too-large = 选中的文本超过 { $mebibytes } MiB，因此未附加。
    .hint = 请少选一些，或在提示词中指明文件。
tray-selection-timed-out = 选中文本所在的程序未能及时提供内容。
    .hint = 请重试，或把文本粘贴到这里。
tray-selection-not-permitted = loopbell 无权读取选中的文本。
    .hint = 请在“系统设置”的“隐私与安全性”>“辅助功能”中允许。
tray-selection-failed = 无法读取选中的文本：{ $cause }。
    .hint = 请复制后粘贴到提示词中。
tray-clipboard-too-large = 剪贴板内容超过 { $mebibytes } MiB，因此未附加。
    .hint = 请将其保存为文件，并在提示词中指明该文件。
tray-clipboard-timed-out = 持有剪贴板的程序未能及时提供内容。
    .hint = 请重新复制。
tray-clipboard-failed = 无法读取剪贴板：{ $cause }。
    .hint = 请改用粘贴。
tray-copy-failed = 复制失败：{ $cause }。
    .hint = 请选中文本后用键盘复制。
