#pragma once

#include <string>
#include <vector>

#include "app/geometry/singular/singular_locus.hpp"
#include "app/viewer/core/notices.hpp"

namespace zeroset::viewer {

// Warns of missing fonts and characters, and of singular points that may be unmarked, for as long as it is so.
class LabelWatch {
public:
    void follow(const Scene& scene, const SingularLocus& locus, Notices& notices);

private:
    std::vector<std::string> texts_;
    std::string font_;
    std::vector<std::string> type_warnings_;
    std::vector<std::string> told_;
};

}  // namespace zeroset::viewer
