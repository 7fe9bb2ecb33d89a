(function_definition name: (_) @name) @function
(program (variable_assignment name: (variable_name) @name) @binding)
(declaration_command (variable_assignment name: (variable_name) @name)) @binding

((command name: (_) @_loader . argument: (_) @import.module) (#any-of? @_loader "source" ".") (#set! relative))

(command_name) @call
