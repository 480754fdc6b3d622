#pragma once

#include <optional>
#include <vector>

#include "app/render/frame_basis.hpp"
#include "app/render/renderer.hpp"

namespace zeroset {

bool shows_hidden_marks(const Frame& frame);

// Dashes for the parts of curves and axes that lie behind opaque sheets. It keeps them while the view stays.
class HiddenMarks {
public:
    const std::vector<Mark>& dashes_for(const Frame& frame);

private:
    std::optional<FrameBasis> basis_;
    std::vector<Mark> dashes_;
};

}  // namespace zeroset
