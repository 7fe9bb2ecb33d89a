## 代码索引的可选模型

local-model-unknown = Hugging Face 上没有名为 { $model } 的模型，或该模型不对外提供。
    .hint = 请检查名称，其格式为 owner/name。私有或受限模型需要 HF_TOKEN。
local-model-no-folder = { $model } 处没有模型。
    .hint = 请填写 config.json 所在文件夹的完整路径。
local-model-lacks = { $model } 缺少 { $file }。
    .hint = 请选择带有 config.json、tokenizer.json 和 model.safetensors 的模型。
local-model-unsupported = 无法运行 { $model }，其架构为 { $kind }。
    .hint = 请选择 BERT 模型，例如 MiniLM 或 E5 系列。
local-model-other-task = { $model } 适用于另一种任务。
    .hint = 按语义搜索需要句向量模型，重排序需要交叉编码器。
local-model-damaged = { $model } 的 { $file } 已损坏：{ $cause }
    .hint = 请重新获取该模型（git 克隆可运行 `git lfs pull`），然后关闭再开启。
local-model-offline = 无法从 { $host } 下载 { $model }：{ $cause }
    .hint = loopbell 会自动重试，其间搜索照常可用。离线时请改填模型所在的文件夹。
local-model-endpoint = HF_ENDPOINT 不是有效地址：{ $cause }
    .hint = 请更正或取消该变量，然后重新启动 loopbell。
local-model-failed = 代码索引的模型出错：{ $cause }
    .hint = 搜索不依赖它。关闭后再开启即可重试。
local-model-not-stored = 模型的结果无法存入索引：{ $cause }
    .hint = 请检查磁盘空间。loopbell 会自动重试。
summary-server-offline = 无法连接 { $host } 上的摘要模型：{ $cause }
    .hint = 请启动其服务器。在此之前，摘要根据文件中的符号生成。
summary-server-refused = { $host } 上的服务器没有写出摘要：{ $cause }
    .hint = 请检查 index.summary_url 和 index.summary_model。在此之前，摘要根据文件中的符号生成。
