diff-syntax-error = 此编辑似乎在第 { $line } 行引入了语法错误。
diff-removes = “{ $name }”被删除，但仍有 { $count } 处在使用。
diff-redeclares = “{ $name }”被重新声明，有 { $count } 处在使用。
diff-callers = { $name } 的调用方
diff-caller-by-name = 仅名称匹配
diff-callers-more = 以及另外 { $count } 处
diff-needs-index = 其他文件可能用到这里改动的内容。
diff-needs-index-hint = 在设置中为此项目开启代码索引即可查看。
