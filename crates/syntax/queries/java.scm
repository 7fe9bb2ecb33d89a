(class_declaration name: (_) @name) @class
(record_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(annotation_type_declaration name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
(enum_constant name: (_) @name) @variant
(method_declaration name: (_) @name) @method
(constructor_declaration name: (_) @name) @method
(compact_constructor_declaration name: (_) @name) @method
(annotation_type_element_declaration name: (_) @name) @method
(field_declaration declarator: (variable_declarator name: (_) @name)) @binding
(constant_declaration declarator: (variable_declarator name: (_) @name)) @constant

[(annotation) (marker_annotation)] @attribute
([(annotation) (marker_annotation)] @testing
  (#match? @testing "^@([a-z.]+\\.)?(Test|ParameterizedTest|RepeatedTest|TestFactory)($|\\()"))

(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration) @import.tree

(method_invocation name: (_) @call)
(object_creation_expression type: (_) @call)
(method_reference) @call
(type_identifier) @mention
(identifier) @value
