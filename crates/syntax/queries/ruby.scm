(method name: (_) @name) @function
(singleton_method name: (_) @name) @method
(class name: (_) @path) @class
(module name: (_) @path) @module
(assignment left: (constant) @name) @constant
((_ method: (identifier) @_macro arguments: (argument_list (simple_symbol) @name)) @field
  (#any-of? @_macro "attr_reader" "attr_writer" "attr_accessor"))
((_ method: (identifier) @_runner arguments: (argument_list . [(string) (constant) (scope_resolution)] @name) block: (_)) @test
  (#any-of? @_runner "describe" "context" "it" "specify" "test"))

((method name: (_) @testing) (#match? @testing "^test_"))
((identifier) @private (#eq? @private "private"))
((identifier) @public (#any-of? @public "public" "protected"))

((_ method: (identifier) @_loader arguments: (argument_list (string) @import.module)) (#eq? @_loader "require"))
((_ method: (identifier) @_loader arguments: (argument_list (string) @import.module))
  (#eq? @_loader "require_relative")
  (#set! relative))

(call method: (_) @call)
(constant) @mention
(identifier) @value
