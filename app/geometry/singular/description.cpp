#include "app/geometry/singular/description.hpp"

#include <fmt/format.h>

namespace zeroset {

std::string short_name(const SingularPoint& point) {
    return point.type.empty() ? fmt::format("multiplicity {}", point.multiplicity) : point.type;
}

std::string description(const SingularPoint& point) {
    std::string text = fmt::format("multiplicity {}", point.multiplicity);
    if (point.node) text += ", node";
    if (!point.type.empty()) text += ", " + point.type;
    if (!point.real_form.empty() && !point.type.empty()) text += " like " + point.real_form;
    if (point.type.empty() && point.corank) text += fmt::format(", corank {}", *point.corank);
    text += point.milnor ? fmt::format(", Milnor number {}", *point.milnor) : ", Milnor number infinite or not settled";
    return text + (point.bare ? ", on no sheet" : "");
}

std::string name_of(const SingularCurve& curve) {
    if (curve.type == "A1") return "double curve";
    if (curve.type == "A2") return "cuspidal edge";
    if (!curve.type.empty()) return "curve of type " + curve.type;
    return curve.multiplicity ? fmt::format("curve of multiplicity {}", *curve.multiplicity) : "curve";
}

std::string name_of(const SpecialPoint& point) {
    if (point.kind == SpecialPoint::Kind::pinch) return "pinch point";
    if (point.kind == SpecialPoint::Kind::triple) return "triple point";
    return fmt::format("special point of multiplicity {}", point.multiplicity);
}

std::string description(const Clip& clip) {
    const Vec3 half = clip.radius * clip.proportions, center = clip.center + 0.0;
    const std::string shape = clip.shape == Clip::Shape::sphere
                                  ? fmt::format("the ball of radius {:.9g}", clip.radius)
                                  : fmt::format("the box with half edges {:g}, {:g} and {:g}", half.x, half.y, half.z);
    return fmt::format("{} about ({:.12g}, {:.12g}, {:.12g}){}", shape, center.x, center.y, center.z,
                       clip.cut || !clip.inequalities.empty() ? ", less what is cut away" : "");
}

std::string why_incomplete(const SingularLocus& locus) {
    if (locus.out_of_time) return "the search ran out of time";
    const std::size_t places = locus.unsettled.size() + locus.at_infinity.unsettled.size();
    if (places == 0) return "the degree or the region is beyond the search";
    return fmt::format("the search could not settle {} place{}", places, places == 1 ? "" : "s");
}

}  // namespace zeroset
