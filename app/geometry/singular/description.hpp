#pragma once

#include <string>

#include "app/geometry/singular/singular_locus.hpp"

// The words for what a search has found, which the command line and the viewer share.
namespace zeroset {

std::string short_name(const SingularPoint& point);  // "A2", or "multiplicity 3".
std::string description(const SingularPoint& point);
std::string name_of(const SingularCurve& curve);  // "double curve", "cuspidal edge", or what its cross-section is.
std::string name_of(const SpecialPoint& point);
std::string description(const Clip& clip);
std::string why_incomplete(const SingularLocus& locus);

}  // namespace zeroset
