zeroset_library(algebra
  SOURCES
    algebraic_surface.cpp bounded_arithmetic.cpp constant.cpp expansion.cpp expression.cpp expression_builder.cpp
    input_error.cpp line_image.cpp node_table.cpp polynomial.cpp printing.cpp rational.cpp work_budget.cpp
  USES zeroset_flint)
