#include "app/render/page.hpp"

namespace zeroset {

const std::vector<Stamp>& Page::stamps_for(const Frame& frame) {
    stamps_.clear();
    annotations_.add_to(stamps_, frame);
    legends_.add_to(stamps_, frame);
    return stamps_;
}

}  // namespace zeroset
