#include "app/render/page.hpp"

namespace zeroset {

const std::vector<Stamp>& Page::stamps_for(const Frame& /*frame*/) { return stamps_; }

}  // namespace zeroset
