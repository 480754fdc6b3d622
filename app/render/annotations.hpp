#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/render/renderer.hpp"
#include "app/render/stamp.hpp"

namespace zeroset {

// The dots of marked points, their labels, and the axes' names and numbers. It keeps them while the view stays, and
// their bitmaps while they are in use.
class Annotations {
public:
    // Labels keep off the stamps that are there already.
    void add_to(std::vector<Stamp>& stamps, const Frame& frame);

private:
    struct Basis;
    struct Kept;
    std::shared_ptr<Kept> kept_;
};

// Whether the scene asks for any.
bool has_annotations(const Scene& scene);

// For type_warnings(): its labels, and a sample of any other text that it has.
std::vector<std::string> annotation_texts(const Scene& scene);

}  // namespace zeroset
