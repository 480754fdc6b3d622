#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace zeroset {

// A small picture that goes over the finished one, such as a label.
struct Stamp {
    int x, y;  // Its top left corner in the whole picture. It may hang over the edge.
    int width, height;
    // Rows from the top, of sRGB bytes R, G, B and straight alpha. They must not change: a back end keeps its copy for
    // as long as it can, however many stamps and frames share them.
    std::shared_ptr<const std::vector<std::uint32_t>> pixels;
};

}  // namespace zeroset
