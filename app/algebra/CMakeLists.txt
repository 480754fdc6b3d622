zeroset_library(algebra
  SOURCES
    algebraic_surface.cpp bounded_arithmetic.cpp constant.cpp expansion.cpp expression.cpp expression_builder.cpp
    formula.cpp input_error.cpp line_image.cpp node_table.cpp polynomial.cpp printing.cpp rational.cpp work_budget.cpp
    syntax/builtins.cpp syntax/chatter.cpp syntax/lexer.cpp syntax/names.cpp syntax/parser.cpp syntax/statements.cpp
    syntax/transcript.cpp
  USES zeroset_flint)
