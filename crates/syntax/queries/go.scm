(function_declaration name: (_) @name) @function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name) @method
(method_elem name: (_) @name) @method
(type_spec name: (_) @name type: (struct_type)) @struct
(type_spec name: (_) @name type: (interface_type)) @interface
(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type
(const_spec (identifier) @name) @constant
(var_spec (identifier) @name) @variable
(field_declaration (field_identifier) @name) @field

[(type_declaration) (const_declaration) (var_declaration)] @wrapper
(func_literal) @local
((function_declaration name: (_) @testing parameters: (_) @_takes)
  (#match? @testing "^(Test|Benchmark|Fuzz)")
  (#match? @_takes "testing\\.[TBFM]\\)$"))

(package_clause (_) @package)
((import_spec name: (dot) path: (_) @import.module) (#set! name "*"))
(import_spec name: [(package_identifier) (blank_identifier)] @import.alias path: (_) @import.module)
(import_spec path: (_) @import.module)

(call_expression function: (_) @call)
(type_identifier) @mention
(argument_list [(identifier) (selector_expression)] @mention)
(identifier) @value
