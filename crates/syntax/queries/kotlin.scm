(class_declaration "interface" name: (_) @name) @interface
(class_declaration name: (_) @name (enum_class_body)) @enum
(class_declaration name: (_) @name) @class
(object_declaration name: (_) @name) @class
(enum_entry (identifier) @name) @variant
(type_alias type: (identifier) @name) @type
(function_declaration name: (_) @name) @function
(property_declaration (variable_declaration (identifier) @name)) @binding
(class_parameter ["val" "var"] . (identifier) @name) @field

[(block) (lambda_literal)] @local
(annotation) @attribute
((annotation) @testing (#match? @testing "^@(Test|ParameterizedTest|RepeatedTest)($|\\()"))

(package_header (qualified_identifier) @package)
(import) @import.tree

(call_expression . (_) @call)
(identifier) @value
