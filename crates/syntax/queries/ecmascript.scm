; What JavaScript and TypeScript share.
(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(class_declaration name: (_) @name) @class
(method_definition name: (_) @name) @method
(variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression)]) @function
(variable_declarator name: (identifier) @name value: (class)) @class
(variable_declarator name: (identifier) @name) @binding
(pair key: (property_identifier) @name value: [(arrow_function) (function_expression)]) @method
(export_statement "default" @name value: [(arrow_function) (function_expression)]) @function
(export_statement "default" @name value: (class)) @class
(_ left: (member_expression) @path "=" right: [(arrow_function) (function_expression)]) @function
((call_expression function: (_) @_runner arguments: (arguments . [(string) (template_string)] @name . (_))) @test
  (#match? @_runner "^(describe|it|test|suite)($|\\.(only|skip|each|concurrent|serial|describe|skipIf|runIf)(\\(|$))"))

[(export_statement) (lexical_declaration) (variable_declaration)] @wrapper
[(statement_block) (for_statement) (switch_body)] @local
(decorator) @attribute

(export_statement "default" @export.as [(identifier) @export (_ name: (_) @export)])
(export_specifier name: (_) @export alias: (_)? @export.as)
((_ left: (member_expression) @_target "=" right: (_) @export)
  (#match? @_target "^(module\\.)?exports($|\\.)"))

(import_statement source: (_) @import.module)
((import_statement (import_clause (identifier) @import.alias) source: (_) @import.module) (#set! name "default"))
(import_statement (import_clause (namespace_import (identifier) @import.alias)) source: (_) @import.module)
(import_statement
  (import_clause (named_imports (import_specifier name: (_) @import.name alias: (_)? @import.alias)))
  source: (_) @import.module)
(export_statement "*" @import.name source: (_) @import.module)
(export_statement (namespace_export (_) @import.alias) source: (_) @import.module)
(export_statement
  (export_clause (export_specifier name: (_) @import.name alias: (_)? @import.alias))
  source: (_) @import.module)
((_ function: (identifier) @_loader arguments: (arguments . (string) @import.module)) (#eq? @_loader "require"))
(_ function: (import) arguments: (arguments . (string) @import.module))
((variable_declarator
  name: [
    (identifier) @import.alias
    (object_pattern [
      (shorthand_property_identifier_pattern) @import.name
      (pair_pattern key: (_) @import.name value: (_) @import.alias)])]
  value: (_ function: (identifier) @_loader arguments: (arguments (string) @import.module)))
  (#eq? @_loader "require"))

(call_expression function: (_) @call)
(new_expression constructor: (_) @call)
[(identifier) (shorthand_property_identifier)] @value
