#pragma once

namespace zeroset {

// Of a picture, in pixels.
struct Size {
    int width = 0;
    int height = 0;
    bool operator==(const Size&) const = default;
};

}  // namespace zeroset
