zeroset_library(algebra
  SOURCES
    algebraic_surface.cpp
    bounded_arithmetic.cpp
    constant.cpp
    coprime_factors.cpp
    expansion.cpp
    expression.cpp
    expression_builder.cpp
    line_image.cpp
    node_table.cpp
    polynomial.cpp
    printing.cpp
    rational.cpp
    rounded_factors.cpp
    syntax/builtins.cpp
    syntax/chatter.cpp
    syntax/formula.cpp
    syntax/lexer.cpp
    syntax/names.cpp
    syntax/parser.cpp
    syntax/statements.cpp
    syntax/transcript.cpp
    work_budget.cpp
  USES zeroset_base zeroset_flint)

zeroset_library(numeric
  SOURCES
    numeric/chebyshev_series.cpp
    numeric/interval.cpp
    numeric/magnitude.cpp
    numeric/support.cpp
  USES zeroset_algebra)
