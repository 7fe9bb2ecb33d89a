### Translated by a model.

## The settings window

settings-pages = 设置页面
settings-setup = 安装
settings-general = 通用
settings-alerts = 提醒
settings-overlay = 浮窗
settings-edits = 编辑
settings-prompt = 提示词
settings-doctor = 诊断
settings-open-file = 打开文件
settings-reset = 重置
settings-reset-of = 重置：{ $label }
settings-add = 添加
settings-add-to = 添加到：{ $label }
settings-new-in = 新条目：{ $label }
settings-entry-of = { $label }：{ $name }
settings-remove = 移除 { $name }
settings-user-of = { $url } 的用户名
settings-usual-user = 用户名（opencode）
settings-password-of = { $url } 的密码
settings-password-saved = 密码已保存
settings-no-password = 密码
settings-forget-password = 清除密码
settings-record = { $label }：{ $keys }。按下可录制其他按键。
settings-press-keys = 请按下组合键…
settings-hotkey-none = 无
settings-hotkey-off = 关闭
unit-milliseconds = 毫秒
unit-seconds = 秒
unit-days = 天
unit-times = 次
unit-pixels = 像素

## Its fields

setting-follow-system = 跟随系统
setting-language = 语言
setting-language-hint = 中文由模型翻译。
setting-theme = 主题
setting-light = 浅色
setting-dark = 深色
setting-text-size = 文字大小
setting-font = 界面字体
setting-code-font = 代码字体
setting-system-font = 系统字体
setting-start-at-login = 登录时启动
setting-sound = 每次提醒时播放声音
setting-remind = 请求未处理多久后再次提醒
setting-remind-hint = 之后每次提醒的间隔加倍。0 表示不再提醒。
setting-stall = 多久没有进展算作停滞
setting-stall-hint = 等你处理的时间不计在内。
setting-retry = 重试多久后提醒
setting-retry-hint = 即模型提供商持续拒绝或出错的时长。
setting-loop = 重复多少次算作循环
setting-loop-hint = 同一调用重复这么多次，且没有文件变化。
setting-settle = 提醒前的等待时间
setting-settle-hint = 在这段时间内自行结束的请求不会提醒。
setting-muted = 静音的文件夹
setting-muted-hint = 其中的项目不会发出提醒，但请求仍会列出。
setting-command = 每次提醒时运行的命令
setting-command-hint = 在 shell 中运行，并通过标准输入接收 JSON 格式的提醒。
setting-overlay = 进度浮窗
setting-overlay-hint = 显示智能体各个步骤的小窗口，不会抢占焦点。
setting-corner = 位置
setting-top-left = 左上角
setting-top-right = 右上角
setting-bottom-left = 左下角
setting-bottom-right = 右下角
setting-exclude = 不显示的步骤
setting-exclude-hint = FILE 等标签，或 read 等权限。
setting-ask-first = 编辑前询问
setting-ask-first-hint = 本机的每次编辑都会等你允许。需要桥接插件。
setting-exceptions = 按文件夹设置编辑前询问
setting-exceptions-hint = 对该文件夹及其子文件夹有效，优先于上面的开关。
setting-open = 有编辑请求时打开
setting-open-hint = 审阅窗口打开时不会抢占焦点。
setting-open-nothing = 不打开
setting-open-window = 审阅窗口
setting-open-tool = 差异工具
setting-tool = 差异工具
setting-tool-hint = 每个文件运行一次，并自动填入 {"{"}before{"}"} 和 {"{"}after{"}"}。
setting-try = “试用”多久后撤回
setting-max-age = 变更记录的保留时间
setting-max-size = 变更记录的大小上限
setting-max-size-hint = 超出任一限制时会删除最早的记录，它们将无法再回滚。
setting-hotkey = 快捷键
setting-hotkey-hint = 打开提示词窗口，并带上你选中的文本。
setting-agent = 新会话的智能体
setting-model = 新会话的模型
setting-model-hint = provider/model 或 provider/model:variant
setting-opencode-chooses = 由 opencode 决定
setting-instructions = 固定指令
setting-instructions-hint = 随 loopbell 发出的每条提示词一起发送。
setting-project-instructions = 按文件夹设置指令
setting-project-instructions-hint = 对该文件夹及其子文件夹追加这些指令。
setting-snippets = 片段
setting-snippets-hint = 在提示词窗口中输入 / 加名称即可使用。
setting-path = opencode 程序
setting-path-hint = 留空则在 PATH 和常用安装位置中查找。
setting-idle-stop = 空闲多久后停止自启的服务器
setting-idle-stop-hint = loopbell 启动的 opencode 1 服务器空闲这么久后会退出。
setting-servers = 要监视的其他服务器
setting-servers-hint = 密码保存在设置文件中，不会在这里显示。

## The doctor

check-summary =
    { $count ->
        [0] 一切正常
       *[other] 有 { $count } 项需要留意
    }
check-ok = 正常
check-warning = 警告
check-error = 错误
check-open-log = 打开调试日志

## Set-up

setup-version = 版本 { $version }
setup-not-found = 在这台电脑上未找到 opencode。
setup-install-with = 请用以下任一命令安装：
setup-check-again = 重新检查
setup-bridge = 桥接插件
setup-absent = 未安装
setup-absent-hint = 一个小巧的 opencode 插件，让你可以在这里答复请求、查看差异、回滚编辑和发送提示词。
setup-install = 安装桥接插件
setup-remove = 移除桥接插件
setup-will-write = 安装时会写入以下文件：
setup-wrote = 相关文件：
setup-removed = 已删除或恢复原样：
setup-waiting = 正在等待 opencode
setup-waiting-hint = 桥接插件已安装。请启动 opencode；如果它已在运行，请重启。
setup-connected = 已连接
setup-connected-hint = 正在运行的 opencode 已通过桥接插件响应。
setup-desktop = 桌面
