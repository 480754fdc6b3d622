#include <stdexcept>

#include "kernels/backend.hpp"

namespace zeroset {

std::unique_ptr<Backend> make_cuda_backend() { throw std::runtime_error("zeroset was built without the CUDA Toolkit"); }

}  // namespace zeroset
