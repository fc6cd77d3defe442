#pragma once

// Every token longer than one character, in the order of PHP's token numbers:
// X(kind, PHP's name for it, its spelling or what error messages call it, TokenClass).
// clang-format off
#define CALF_NAMED_TOKENS(X) \
    X(Integer, "T_LNUMBER", "integer", Varying) \
    X(Float, "T_DNUMBER", "floating-point number", Varying) \
    X(Identifier, "T_STRING", "identifier", Varying) \
    X(FullyQualifiedName, "T_NAME_FULLY_QUALIFIED", "fully qualified name", Varying) \
    X(RelativeName, "T_NAME_RELATIVE", "namespace-relative name", Varying) \
    X(QualifiedName, "T_NAME_QUALIFIED", "namespaced name", Varying) \
    X(Variable, "T_VARIABLE", "variable", Varying) \
    X(InlineHtml, "T_INLINE_HTML", "T_INLINE_HTML", Varying) \
    X(StringContent, "T_ENCAPSED_AND_WHITESPACE", "string content", Varying) \
    X(QuotedString, "T_CONSTANT_ENCAPSED_STRING", "quoted string", Varying) \
    X(VariableName, "T_STRING_VARNAME", "variable name", Varying) \
    X(OffsetNumber, "T_NUM_STRING", "number", Varying) \
    X(Include, "T_INCLUDE", "include", Keyword) \
    X(IncludeOnce, "T_INCLUDE_ONCE", "include_once", Keyword) \
    X(Eval, "T_EVAL", "eval", Keyword) \
    X(Require, "T_REQUIRE", "require", Keyword) \
    X(RequireOnce, "T_REQUIRE_ONCE", "require_once", Keyword) \
    X(Or, "T_LOGICAL_OR", "or", Keyword) \
    X(Xor, "T_LOGICAL_XOR", "xor", Keyword) \
    X(And, "T_LOGICAL_AND", "and", Keyword) \
    X(Print, "T_PRINT", "print", Keyword) \
    X(Yield, "T_YIELD", "yield", Keyword) \
    X(YieldFrom, "T_YIELD_FROM", "yield from", Symbol) \
    X(Instanceof, "T_INSTANCEOF", "instanceof", Keyword) \
    X(New, "T_NEW", "new", Keyword) \
    X(Clone, "T_CLONE", "clone", Keyword) \
    X(Exit, "T_EXIT", "exit", Keyword) \
    X(If, "T_IF", "if", Keyword) \
    X(Elseif, "T_ELSEIF", "elseif", Keyword) \
    X(Else, "T_ELSE", "else", Keyword) \
    X(Endif, "T_ENDIF", "endif", Keyword) \
    X(Echo, "T_ECHO", "echo", Keyword) \
    X(Do, "T_DO", "do", Keyword) \
    X(While, "T_WHILE", "while", Keyword) \
    X(Endwhile, "T_ENDWHILE", "endwhile", Keyword) \
    X(For, "T_FOR", "for", Keyword) \
    X(Endfor, "T_ENDFOR", "endfor", Keyword) \
    X(Foreach, "T_FOREACH", "foreach", Keyword) \
    X(Endforeach, "T_ENDFOREACH", "endforeach", Keyword) \
    X(Declare, "T_DECLARE", "declare", Keyword) \
    X(Enddeclare, "T_ENDDECLARE", "enddeclare", Keyword) \
    X(As, "T_AS", "as", Keyword) \
    X(Switch, "T_SWITCH", "switch", Keyword) \
    X(Endswitch, "T_ENDSWITCH", "endswitch", Keyword) \
    X(Case, "T_CASE", "case", Keyword) \
    X(Default, "T_DEFAULT", "default", Keyword) \
    X(Match, "T_MATCH", "match", Keyword) \
    X(Break, "T_BREAK", "break", Keyword) \
    X(Continue, "T_CONTINUE", "continue", Keyword) \
    X(Goto, "T_GOTO", "goto", Keyword) \
    X(Function, "T_FUNCTION", "function", Keyword) \
    X(Fn, "T_FN", "fn", Keyword) \
    X(Const, "T_CONST", "const", Keyword) \
    X(Return, "T_RETURN", "return", Keyword) \
    X(Try, "T_TRY", "try", Keyword) \
    X(Catch, "T_CATCH", "catch", Keyword) \
    X(Finally, "T_FINALLY", "finally", Keyword) \
    X(Throw, "T_THROW", "throw", Keyword) \
    X(Use, "T_USE", "use", Keyword) \
    X(Insteadof, "T_INSTEADOF", "insteadof", Keyword) \
    X(Global, "T_GLOBAL", "global", Keyword) \
    X(Static, "T_STATIC", "static", Keyword) \
    X(Abstract, "T_ABSTRACT", "abstract", Keyword) \
    X(Final, "T_FINAL", "final", Keyword) \
    X(Private, "T_PRIVATE", "private", Keyword) \
    X(Protected, "T_PROTECTED", "protected", Keyword) \
    X(Public, "T_PUBLIC", "public", Keyword) \
    X(PrivateSet, "T_PRIVATE_SET", "private(set)", Symbol) \
    X(ProtectedSet, "T_PROTECTED_SET", "protected(set)", Symbol) \
    X(PublicSet, "T_PUBLIC_SET", "public(set)", Symbol) \
    X(Readonly, "T_READONLY", "readonly", Keyword) \
    X(Var, "T_VAR", "var", Keyword) \
    X(Unset, "T_UNSET", "unset", Keyword) \
    X(Isset, "T_ISSET", "isset", Keyword) \
    X(Empty, "T_EMPTY", "empty", Keyword) \
    X(HaltCompiler, "T_HALT_COMPILER", "__halt_compiler", Keyword) \
    X(Class, "T_CLASS", "class", Keyword) \
    X(Trait, "T_TRAIT", "trait", Keyword) \
    X(Interface, "T_INTERFACE", "interface", Keyword) \
    X(Enum, "T_ENUM", "enum", Keyword) \
    X(Extends, "T_EXTENDS", "extends", Keyword) \
    X(Implements, "T_IMPLEMENTS", "implements", Keyword) \
    X(Namespace, "T_NAMESPACE", "namespace", Keyword) \
    X(List, "T_LIST", "list", Keyword) \
    X(Array, "T_ARRAY", "array", Keyword) \
    X(Callable, "T_CALLABLE", "callable", Keyword) \
    X(MagicLine, "T_LINE", "__LINE__", Keyword) \
    X(MagicFile, "T_FILE", "__FILE__", Keyword) \
    X(MagicDir, "T_DIR", "__DIR__", Keyword) \
    X(MagicClass, "T_CLASS_C", "__CLASS__", Keyword) \
    X(MagicTrait, "T_TRAIT_C", "__TRAIT__", Keyword) \
    X(MagicMethod, "T_METHOD_C", "__METHOD__", Keyword) \
    X(MagicFunction, "T_FUNC_C", "__FUNCTION__", Keyword) \
    X(MagicProperty, "T_PROPERTY_C", "__PROPERTY__", Keyword) \
    X(MagicNamespace, "T_NS_C", "__NAMESPACE__", Keyword) \
    X(Attribute, "T_ATTRIBUTE", "#[", Symbol) \
    X(PlusAssign, "T_PLUS_EQUAL", "+=", Symbol) \
    X(MinusAssign, "T_MINUS_EQUAL", "-=", Symbol) \
    X(StarAssign, "T_MUL_EQUAL", "*=", Symbol) \
    X(SlashAssign, "T_DIV_EQUAL", "/=", Symbol) \
    X(DotAssign, "T_CONCAT_EQUAL", ".=", Symbol) \
    X(PercentAssign, "T_MOD_EQUAL", "%=", Symbol) \
    X(AmpersandAssign, "T_AND_EQUAL", "&=", Symbol) \
    X(PipeAssign, "T_OR_EQUAL", "|=", Symbol) \
    X(CaretAssign, "T_XOR_EQUAL", "^=", Symbol) \
    X(ShiftLeftAssign, "T_SL_EQUAL", "<<=", Symbol) \
    X(ShiftRightAssign, "T_SR_EQUAL", ">>=", Symbol) \
    X(CoalesceAssign, "T_COALESCE_EQUAL", "?\?=", Symbol) \
    X(BooleanOr, "T_BOOLEAN_OR", "||", Symbol) \
    X(BooleanAnd, "T_BOOLEAN_AND", "&&", Symbol) \
    X(Equal, "T_IS_EQUAL", "==", Symbol) \
    X(NotEqual, "T_IS_NOT_EQUAL", "!=", Symbol) \
    X(Identical, "T_IS_IDENTICAL", "===", Symbol) \
    X(NotIdentical, "T_IS_NOT_IDENTICAL", "!==", Symbol) \
    X(LessOrEqual, "T_IS_SMALLER_OR_EQUAL", "<=", Symbol) \
    X(GreaterOrEqual, "T_IS_GREATER_OR_EQUAL", ">=", Symbol) \
    X(Spaceship, "T_SPACESHIP", "<=>", Symbol) \
    X(ShiftLeft, "T_SL", "<<", Symbol) \
    X(ShiftRight, "T_SR", ">>", Symbol) \
    X(Increment, "T_INC", "++", Symbol) \
    X(Decrement, "T_DEC", "--", Symbol) \
    X(IntCast, "T_INT_CAST", "(int)", Symbol) \
    X(FloatCast, "T_DOUBLE_CAST", "(float)", Symbol) \
    X(StringCast, "T_STRING_CAST", "(string)", Symbol) \
    X(ArrayCast, "T_ARRAY_CAST", "(array)", Symbol) \
    X(ObjectCast, "T_OBJECT_CAST", "(object)", Symbol) \
    X(BoolCast, "T_BOOL_CAST", "(bool)", Symbol) \
    X(UnsetCast, "T_UNSET_CAST", "(unset)", Symbol) \
    X(VoidCast, "T_VOID_CAST", "(void)", Symbol) \
    X(Arrow, "T_OBJECT_OPERATOR", "->", Symbol) \
    X(NullsafeArrow, "T_NULLSAFE_OBJECT_OPERATOR", "?->", Symbol) \
    X(DoubleArrow, "T_DOUBLE_ARROW", "=>", Symbol) \
    X(Comment, "T_COMMENT", "comment", Varying) \
    X(DocComment, "T_DOC_COMMENT", "doc comment", Varying) \
    X(OpenTag, "T_OPEN_TAG", "open tag", Varying) \
    X(OpenTagWithEcho, "T_OPEN_TAG_WITH_ECHO", "<?=", Symbol) \
    X(CloseTag, "T_CLOSE_TAG", "?>", Symbol) \
    X(Whitespace, "T_WHITESPACE", "whitespace", Varying) \
    X(HeredocStart, "T_START_HEREDOC", "heredoc start", Varying) \
    X(HeredocEnd, "T_END_HEREDOC", "heredoc end", Varying) \
    X(DollarBrace, "T_DOLLAR_OPEN_CURLY_BRACES", "${", Symbol) \
    X(BraceDollar, "T_CURLY_OPEN", "{$", Symbol) \
    X(DoubleColon, "T_DOUBLE_COLON", "::", Symbol) \
    X(Backslash, "T_NS_SEPARATOR", "\\", Symbol) \
    X(Ellipsis, "T_ELLIPSIS", "...", Symbol) \
    X(Coalesce, "T_COALESCE", "??", Symbol) \
    X(Power, "T_POW", "**", Symbol) \
    X(PowerAssign, "T_POW_EQUAL", "**=", Symbol) \
    X(PipeInto, "T_PIPE", "|>", Symbol) \
    X(AmpersandBeforeVariable, "T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG", "&", Symbol) \
    X(Ampersand, "T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG", "&", Symbol) \
    X(BadCharacter, "T_BAD_CHARACTER", "invalid character", Varying)
// clang-format on
