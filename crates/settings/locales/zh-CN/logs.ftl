### Translated by a model.

## Help

logs-help = 以易读的形式显示并跟踪 opencode 的日志
logs-help-file = 要读取的日志，默认为 opencode 自己的日志
logs-help-lines = 从最近 N 条匹配的条目开始；0 表示只看新条目 [默认：50；使用 --no-follow 时为全部]
logs-help-no-follow = 输出后退出
logs-help-dir = 只看此文件夹及其子文件夹 [默认：git 根目录，否则为当前文件夹]
logs-help-all = 所有项目，包括项目未知的条目
logs-help-exclude = 隐藏这些内容，用英文逗号分隔：标签、eval、ask、reply，或 bash、PERM:read 等权限
logs-help-raw = 同时输出原始行，也可只输出这些标签的原始行
logs-help-after = 标签：{ $tags }

## Notes on standard error

logs-file = 正在跟踪 { $path }
logs-folder = 正在显示 { $path } 及其子文件夹；--all 可显示所有项目
logs-every-project = 正在显示所有项目
logs-legend = 标签：{ $tags }
logs-marks = ! 表示警告或错误，[?] 表示日志未指明项目的条目
logs-excluded = 已隐藏 { $items }
logs-raw = 附带 { $tags } 的原始行
logs-not-yet = { $path } 尚不存在。
logs-none-here = 没有 { $path } 的条目；--all 可显示所有项目。
logs-custom-permission = opencode 自身没有名为“{ $name }”的权限；它只会匹配插件或 MCP 服务器的工具。

## Problems

logs-cannot-read = 无法读取日志 { $path }：{ $cause }
    .hint = 请检查路径，并确认你有权读取该文件。
logs-not-a-file = { $path } 不是普通文件。
    .hint = 请指定日志文件本身。管道输入请先保存为文件。
logs-cannot-print = 无法输出条目：{ $cause }
    .hint = 请检查输出的目标位置。
logs-one-file = 一次只能读取一个日志，“{ $word }”是多余的。
    .hint = 列表请用英文逗号分隔且不含空格，或加上引号。
logs-unknown-tag = “{ $item }”不是标签。
    .hint = 可用的标签有 { $tags }。
logs-unknown-item = “{ $item }”不是标签、PERM 行的类型或 opencode 的权限。
    .hint = 请使用 eval、ask、reply、bash 等权限、表示插件或 MCP 服务器工具的 PERM:NAME，或以下标签：{ $tags }。
logs-bad-cursor = 该游标不属于此日志。
    .hint = 请不带游标重新请求。
