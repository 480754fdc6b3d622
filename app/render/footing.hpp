#pragma once

#include <cstdint>
#include <optional>

#include "app/compile/geometry.hpp"

namespace zeroset {

// The height of a scene's floor, which by default is where the surface would stand on it.
class Footing {
public:
    double floor_height(const Scene& scene, const Geometry& geometry);

private:
    struct Key {
        std::uint64_t geometry;
        Clip clip;
        bool operator==(const Key&) const = default;
    };

    std::optional<Key> key_;
    double height_ = 0;
};

}  // namespace zeroset
