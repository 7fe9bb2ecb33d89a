(namespace_definition name: (_) @name) @module
(class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(trait_declaration name: (_) @name) @trait
(enum_declaration name: (_) @name) @enum
(enum_case name: (_) @name) @variant
(function_definition name: (_) @name) @function
(method_declaration name: (_) @name) @method
(const_declaration (const_element . (name) @name)) @constant
(property_declaration (property_element name: (variable_name (name) @name))) @field

(attribute_list) @attribute
((method_declaration name: (_) @testing) (#match? @testing "^test[A-Z_]"))
((attribute) @testing (#eq? @testing "Test"))

(namespace_use_declaration) @import.tree
((include_expression (_) @import.module) (#set! relative))
((include_once_expression (_) @import.module) (#set! relative))
((require_expression (_) @import.module) (#set! relative))
((require_once_expression (_) @import.module) (#set! relative))

(function_call_expression function: (_) @call)
(member_call_expression name: (_) @call)
(nullsafe_member_call_expression name: (_) @call)
(scoped_call_expression name: (_) @call)
(object_creation_expression [(name) (qualified_name)] @call)
(name) @value
