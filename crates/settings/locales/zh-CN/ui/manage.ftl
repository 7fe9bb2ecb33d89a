manage-title = 管理 opencode
manage-project = 项目
manage-this-project = 此项目
manage-all-projects = 所有项目
manage-built-in = 来自 opencode 及其插件
manage-refresh = 刷新

manage-mcp = MCP 服务器
manage-mcp-about = 为智能体提供更多工具的程序和服务。
manage-mcp-add = 添加服务器
manage-agents = 智能体
manage-agents-about = 每个智能体都有自己的提示词、模型和权限。
manage-agents-add = 添加智能体
manage-skills = 技能
manage-skills-about = 智能体在任务需要时加载的说明。
manage-skills-add = 添加技能
manage-commands = 命令
manage-commands-about = 保存好的提示词。输入 / 加名称即可发送。
manage-commands-add = 添加命令
manage-empty = 还没有条目
manage-empty-hint = 可以为所有项目添加，也可以只为一个项目添加。

manage-connected = 已连接
manage-connecting = 连接中
manage-off = 已停用
manage-sign-in = 需要登录
manage-sign-in-hint = 请在终端中登录：opencode mcp auth { $name }
manage-not-loaded = 未加载
manage-overridden = 已被覆盖
manage-at-start = opencode 没有运行。它会在启动时读取这些文件。
manage-after-turn = 正在运行的回合结束后，opencode 会应用你的修改。
manage-after-restart = 你自己启动的 opencode 需要重启后才会应用你的修改。

manage-use = 启用 { $name }
manage-edit = 编辑 { $name }
manage-tools = 工具
manage-tools-of = { $name } 的工具
manage-tools-hint = 会启动或访问该服务器来查询
manage-tools-asking = 正在查询服务器…
manage-tools-none = 它没有工具。

manage-name = 名称
manage-scope = 适用于
manage-only = 仅 { $name }
manage-type = 类型
manage-local = 本地程序
manage-remote = 远程服务
manage-command = 命令
manage-url = 地址
manage-variables = 环境变量
manage-variables-add = 添加环境变量
manage-headers = 请求头
manage-headers-add = 添加请求头
manage-value-of = { $name } 的值
manage-secrets-hint = 已保存的机密显示为 { "{hidden:1}" }，其值保持不变。如果不想把机密写入文件，请写 { "{env:NAME}" }。
manage-text = 文本
manage-text-hint = 设置写在两行连字符之间，说明写在其下方。
manage-command-hint = 提示词写在连字符下方。$ARGUMENTS 代表在名称之后输入的内容。
manage-prompt-hint = 这是它的提示词。文件中的其他设置保持不变。
manage-save = 保存
manage-cancel = 取消
manage-load-again = 放弃我的修改并载入

manage-edits = 修改记录
manage-edits-about = 通过 loopbell 对 opencode 文件所做的修改。
manage-edits-newest = 最新的在前
manage-edits-none = 还没有任何修改
manage-added = 已添加 { $name }。
manage-edited = 已修改 { $name }。
manage-switched-on = 已启用 { $name }。
manage-switched-off = 已停用 { $name }。
manage-removed = 已移除 { $name }。
manage-undone = 已撤销对 { $name } 的一次修改。
manage-undo = 撤销
manage-undo-of = 撤销：{ $edit }

manage-opencode-about = 程序本身、正在运行的服务器，以及可用的提供商。
manage-program = 程序
manage-servers = 正在运行
manage-none-runs = opencode 没有运行。
manage-start = 启动
manage-own = loopbell 的服务器
manage-service = 共享服务
manage-terminal = 终端
manage-other = 服务器
manage-process = 进程 { $id }
manage-no-answer = 没有响应
manage-turns =
    { $count ->
        [0] 空闲
       *[other] { $count } 个回合正在运行
    }
manage-restart = 重启
manage-restart-of = 重启：{ $name }
manage-restart-anyway = 仍然重启
manage-is-shared = 你的终端也在使用这个服务。
manage-may-stop = 它没有响应，重启可能会停止某个回合。
manage-would-stop = 重启会停止正在运行的 { $count } 个回合。
manage-providers = 提供商
manage-models = { $count } 个模型
manage-providers-none = 尚未设置提供商。请在终端中运行 `opencode auth login`。
manage-providers-unknown = opencode 运行后会在这里列出。
