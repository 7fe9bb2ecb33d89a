(block (string_lit) @owner . (string_lit) @name . (block_start)) @block
(block (identifier) . (string_lit) @name . (block_start)) @block
(block (identifier) @name . (block_start)) @block
((block (identifier) @_block (body (attribute (identifier) @name) @variable)) (#eq? @_block "locals"))
(config_file (body (attribute (identifier) @name) @variable))

((block (identifier) @_block (body (attribute (identifier) @_key (expression) @import.module)))
  (#eq? @_block "module")
  (#eq? @_key "source"))
((object_elem key: (_) @_key val: (_) @import.module)
  (#eq? @_key "source")
  (#match? @import.module "^\"([a-z0-9.-]+/)?[A-Za-z0-9-]+/[a-z0-9-]+\"$"))
