(function_item name: (_) @name) @function
(function_signature_item name: (_) @name) @function
(struct_item name: (_) @name) @struct
(union_item name: (_) @name) @struct
(enum_item name: (_) @name) @enum
(enum_variant name: (_) @name) @variant
(field_declaration name: (_) @name) @field
(trait_item name: (_) @name) @trait
(type_item name: (_) @name) @type
(associated_type name: (_) @name) @type
(const_item name: (_) @name) @constant
(static_item name: (_) @name) @variable
(macro_definition name: (_) @name) @macro
(mod_item name: (_) @name !body) @module @declaration
(mod_item name: (_) @name) @module
(impl_item type: (_) @path) @impl @declaration
; Macros such as pin_project! hold whole items.
(macro_invocation (token_tree "struct" . (identifier) @name)) @struct
(macro_invocation (token_tree "enum" . (identifier) @name)) @enum

(attribute_item) @attribute
(impl_item "for" @public)
((attribute_item) @testing
  (#match? @testing "^#\\[(([a-z_]+::)*(test|rstest|test_case|bench)[\\](]|cfg\\((all\\()?test[,)])"))

(use_declaration argument: (_) @import.tree)
(extern_crate_declaration name: (_) @import.module alias: (_)? @import.alias)
((mod_item name: (_) @import.module !body) (#set! prefix "self::"))

(call_expression function: (_) @call)
(macro_invocation macro: (_) @call)
(token_tree (identifier) @call . (token_tree . "("))
(type_identifier) @mention
(identifier) @value
