(function_definition declarator: (_) @declarator) @function
(type_definition declarator: (_) @declarator) @type
((declaration (storage_class_specifier) @_storage declarator: (_) @declarator) @variable @declaration
  (#eq? @_storage "extern"))
(declaration declarator: (_) @declarator) @variable
(field_declaration declarator: (_) @declarator) @field
(struct_specifier name: (_) @name body: (_)) @struct
(union_specifier name: (_) @name body: (_)) @struct
(enum_specifier name: (_) @name body: (_)) @enum
(enumerator name: (_) @name) @variant
(preproc_def name: (_) @name) @macro
(preproc_function_def name: (_) @name) @macro

(compound_statement) @local

((preproc_include path: (string_literal) @import.module) (#set! relative))
(preproc_include path: (system_lib_string) @import.module)

(call_expression function: (_) @call)
(type_identifier) @mention
(identifier) @value
