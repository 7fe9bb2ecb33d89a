((decorated_definition (decorator) @_by definition: (function_definition name: (_) @name) @function @declaration)
  (#match? @_by "^@(\\w+\\.)?overload\\s*$"))
(function_definition name: (_) @name) @function
(class_definition name: (_) @name) @class
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)])) @type
(assignment left: [(identifier) @name (pattern_list (identifier) @name)]) @binding

(decorated_definition) @wrapper
(decorator) @attribute
((function_definition name: (_) @testing) (#match? @testing "^test($|_|[A-Z])"))
((assignment left: (identifier) @_list right: (_) @export) (#eq? @_list "__all__"))

(import_statement name: [(dotted_name) @import.module (aliased_import name: (_) @import.module alias: (_) @import.alias)])
(import_from_statement
  module_name: (_) @import.module
  name: [(dotted_name) @import.name (aliased_import name: (_) @import.name alias: (_) @import.alias)])
(import_from_statement module_name: (_) @import.module (wildcard_import) @import.name)
(future_import_statement "__future__" @import.module name: (_) @import.name)

(call function: (_) @call)
(identifier) @value
