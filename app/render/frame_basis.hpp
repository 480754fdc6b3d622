#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "app/render/renderer.hpp"

namespace zeroset {

// A copy of what a frame shows, to tell whether something worked out from it still holds for a later one.
class FrameBasis {
public:
    explicit FrameBasis(const Frame& frame)
        : scene_(frame.scene),
          geometry_(frame.geometry.serial),
          size_(frame.size),
          marks_(frame.marks.begin(), frame.marks.end()) {}

    bool holds_for(const Frame& frame) const {
        return geometry_ == frame.geometry.serial && size_ == frame.size && scene_ == frame.scene &&
               std::ranges::equal(marks_, frame.marks);
    }

private:
    Scene scene_;
    std::uint64_t geometry_;
    Size size_;
    std::vector<Mark> marks_;
};

}  // namespace zeroset
