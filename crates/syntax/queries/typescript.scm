(function_signature name: (_) @name) @function @declaration
(abstract_class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(type_alias_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @enum
(enum_body name: (_) @name @variant)
(enum_assignment name: (_) @name) @variant
(internal_module name: (_) @name) @module
(module name: (_) @name) @module
(class_body (method_signature name: (_) @name) @method @declaration)
(method_signature name: (_) @name) @method
(abstract_method_signature name: (_) @name) @method
(_ name: (property_identifier) @name value: [(arrow_function) (function_expression)]) @method
(public_field_definition name: (_) @name) @field
(property_signature name: (_) @name) @field

(ambient_declaration) @wrapper
(import_require_clause (identifier) @import.alias source: (_) @import.module)
(type_identifier) @mention
