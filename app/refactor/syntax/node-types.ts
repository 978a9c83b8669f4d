// What each grammar calls the constructs that a value moves through. The rest of the analysis names no language.

type ByLanguage = Partial<
  Record<"python" | "javascript" | "java" | "go" | "c" | "csharp" | "rust" | "php" | "ruby" | "kotlin", string>
>;

/** The grammars agree wherever they share a name, so one set serves them all. */
function types(byLanguage: ByLanguage): ReadonlySet<string> {
  return new Set(Object.values(byLanguage).flatMap((names) => names.trim().split(/\s+/)));
}

export const NAMES = types({
  python: "identifier",
  javascript: `property_identifier private_property_identifier shorthand_property_identifier
    shorthand_property_identifier_pattern`,
  go: "field_identifier type_identifier package_identifier",
  csharp: "implicit_parameter",
  php: "variable_name name",
  ruby: "instance_variable constant",
});

export const STRINGS = types({
  python: "string",
  javascript: "template_string",
  java: "string_literal",
  go: "interpreted_string_literal raw_string_literal",
  csharp: "verbatim_string_literal interpolated_string_expression",
  php: "encapsed_string",
});

export const NUMBERS = types({
  python: "integer",
  javascript: "number",
  java: "decimal_integer_literal",
  go: "int_literal",
  c: "number_literal",
  csharp: "integer_literal",
});

export const FUNCTIONS = types({
  python: "function_definition lambda",
  javascript: `function_declaration function_expression arrow_function method_definition generator_function
    generator_function_declaration`,
  java: "method_declaration constructor_declaration lambda_expression",
  go: "func_literal",
  csharp: "local_function_statement property_declaration anonymous_method_expression",
  rust: "function_item closure_expression",
  ruby: "method singleton_method",
});

export const CLASSES = types({
  python: "class_definition",
  javascript: "class class_declaration abstract_class_declaration",
  java: "record_declaration enum_declaration interface_declaration",
  go: "type_spec",
  c: "class_specifier struct_specifier",
  csharp: "struct_declaration",
  rust: "impl_item struct_item",
});

export const BLOCKS = types({
  javascript: "statement_block for_in_statement",
  java: "block constructor_body enhanced_for_statement try_with_resources_statement",
  go: "for_statement if_statement",
  c: "compound_statement for_range_loop",
  csharp: "using_statement foreach_statement",
  rust: "for_expression match_arm",
});

export const LOOPS = types({
  python:
    "for_statement while_statement list_comprehension set_comprehension dictionary_comprehension generator_expression",
  javascript: "for_in_statement do_statement",
  java: "enhanced_for_statement",
  c: "for_range_loop",
  csharp: "foreach_statement",
  rust: "for_expression while_expression loop_expression",
});

export const CALLS = types({
  python: "call",
  javascript: "call_expression new_expression",
  java: "method_invocation object_creation_expression",
  csharp: "invocation_expression implicit_object_creation_expression",
  rust: "macro_invocation",
  php: "function_call_expression member_call_expression scoped_call_expression",
});

export const ARGUMENT_LISTS = types({
  python: "argument_list",
  javascript: "arguments",
  rust: "token_tree",
  kotlin: "value_arguments",
});

/** The value is the last child, and a label may come first. */
export const ARGUMENTS = types({ python: "keyword_argument", csharp: "argument", kotlin: "value_argument" });

/** The object is the first child, and the name the last. */
export const MEMBERS = types({
  python: "attribute",
  javascript: "member_expression",
  java: "field_access method_reference",
  go: "selector_expression",
  c: "field_expression qualified_identifier",
  csharp: "member_access_expression conditional_access_expression",
  rust: "scoped_identifier",
  kotlin: "navigation_expression",
});

export const SUBSCRIPTS = types({
  python: "subscript",
  javascript: "subscript_expression",
  java: "array_access",
  go: "index_expression slice_expression",
  csharp: "element_access_expression",
  ruby: "element_reference",
});

/** These have the value of their operand. */
export const WRAPPERS = types({
  python: `parenthesized_expression await list_splat dictionary_splat boolean_operator interpolation
    concatenated_string with_item`,
  javascript: `await_expression as_expression non_null_expression satisfies_expression spread_element
    template_substitution computed_property_name`,
  java: "cast_expression",
  go: "unary_expression type_conversion_expression type_assertion_expression literal_element variadic_argument composite_literal",
  c: "pointer_expression update_expression subscript_argument_list compound_literal_expression",
  csharp:
    "expression_element checked_expression bracketed_argument_list postfix_unary_expression prefix_unary_expression",
  rust: "reference_expression try_expression type_cast_expression else_clause match_block struct_expression unsafe_block",
});

export const OPERATORS = types({
  python: "binary_operator comparison_operator",
  javascript: "binary_expression",
  ruby: "binary",
});
export const CHOICES = types({ python: "conditional_expression", javascript: "ternary_expression" });

/** Only whether the value exists matters here. */
export const DISCARDS = types({
  python:
    "expression_statement if_statement elif_clause while_statement not_operator if_clause assert_statement with_clause delete_statement",
  go: "defer_statement go_statement",
  c: "sizeof_expression condition_clause",
  csharp: "using_statement lock_statement",
});

export const RETURNS = types({
  python: "return_statement yield",
  javascript: "yield_expression",
  csharp: "arrow_expression_clause yield_statement",
  rust: "return_expression",
});

export const THROWS = types({ python: "raise_statement", javascript: "throw_statement", csharp: "throw_expression" });

/** Elements are told apart by position. */
export const TUPLES = types({ python: "tuple expression_list", csharp: "tuple_expression" });

export const LISTS = types({
  python: "list set list_comprehension generator_expression",
  javascript: "array",
  java: "array_initializer array_creation_expression",
  go: "literal_value",
  c: "initializer_list",
  csharp: "initializer_expression implicit_array_creation_expression collection_expression",
  rust: "array_expression",
  php: "array_element_initializer",
});

/** The key is the first child, the value the last, and the parent is the whole object. */
export const ENTRIES = types({
  python: "pair",
  go: "keyed_element",
  c: "initializer_pair",
  rust: "field_initializer shorthand_field_initializer",
});

/** What may stand between a name and the construct that gives it a value. */
export const PATTERNS = types({
  python: "pattern_list tuple_pattern list_pattern as_pattern_target",
  javascript: "array_pattern object_pattern pair_pattern rest_pattern assignment_pattern object_assignment_pattern",
  go: "expression_list",
  c: "pointer_declarator array_declarator reference_declarator structured_binding_declarator",
  rust: "match_pattern ref_pattern mut_pattern reference_pattern tuple_struct_pattern",
});

export const PARAMETER_LISTS = types({
  python: "parameters lambda_parameters",
  javascript: "formal_parameters",
  java: "inferred_parameters",
  go: "parameter_list",
  rust: "closure_parameters",
  ruby: "method_parameters",
  kotlin: "function_value_parameters",
});

export const IMPORTS = types({
  python: "import_statement import_from_statement",
  java: "import_declaration",
  csharp: "using_directive",
  rust: "use_declaration",
});

export interface Binder {
  /** The fields that may hold the target. The value is whatever follows the operator. */
  targets: string[];
  /** `first`: the first assignment in a function declares the name. */
  declares: boolean | "first";
  iterates?: boolean;
}

const declares = (...targets: string[]): Binder => ({ targets, declares: true });
const assigns: Binder = { targets: ["left"], declares: false };
const iterates = (...targets: string[]): Binder => ({ targets, declares: true, iterates: true });

export const BINDERS: Readonly<Record<string, Binder>> = {
  assignment: { targets: ["left"], declares: "first" },
  augmented_assignment: assigns,
  named_expression: declares("name"),
  as_pattern: declares("alias"),
  for_statement: iterates("left"),
  for_in_clause: iterates("left"),

  variable_declarator: declares("name"),
  assignment_expression: assigns,
  augmented_assignment_expression: assigns,
  for_in_statement: iterates("left"),
  field_definition: declares("property"),
  public_field_definition: declares("name"),

  enhanced_for_statement: iterates("name"),
  resource: declares("name"),

  short_var_declaration: declares("left"),
  assignment_statement: assigns,
  var_spec: declares("name"),
  const_spec: declares("name"),
  range_clause: iterates("left"),
  field_declaration: declares("name", "declarator"),

  init_declarator: declares("declarator"),
  declaration: declares("declarator"),
  for_range_loop: iterates("declarator"),
  preproc_def: declares("name"),

  foreach_statement: iterates("left"),
  property_declaration: declares("name"),
  declaration_expression: declares("name"),

  let_declaration: declares("pattern"),
  let_condition: declares("pattern"),
  match_arm: declares("pattern"),
  for_expression: iterates("pattern"),
  compound_assignment_expr: assigns,
  const_item: declares("name"),
  static_item: declares("name"),
};
