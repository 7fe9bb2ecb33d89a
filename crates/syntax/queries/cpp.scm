; Read before c.scm.
((function_definition
  declarator: (function_declarator
    declarator: (identifier) @_macro
    parameters: (parameter_list . (_) @owner . (_) @name))) @test
  (#any-of? @_macro "TEST" "TEST_F" "TEST_P" "TYPED_TEST"))
(class_specifier name: (_) @name body: (_)) @class
(namespace_definition name: (_) @name) @module
(alias_declaration name: (_) @name) @type
(concept_definition name: (_) @name) @interface

(template_declaration) @wrapper
(class_specifier "class" @private body: (_))
(struct_specifier "struct" @public body: (_))
(field_declaration_list (access_specifier "private") @private)
(field_declaration_list (access_specifier ["public" "protected"]) @public)

(new_expression type: (_) @call)
