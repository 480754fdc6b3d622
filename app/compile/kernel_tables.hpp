#pragma once

#include <vector>

// Constant tables that the kernels read. They depend on neither surface nor camera.
namespace zeroset {

std::vector<double> chebyshev_tables(int most_nodes, int pitch);  // See ChebyshevTables.
std::vector<double> stencil_tables();                             // See Stencil.

}  // namespace zeroset
