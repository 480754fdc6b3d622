#pragma once

#include <glm/vec2.hpp>

#include <functional>
#include <span>
#include <vector>

#include "app/base/size.hpp"

namespace zeroset {

struct PageBox {
    glm::dvec2 middle{0};
    glm::dvec2 half{0};  // Of its sides.
    bool operator==(const PageBox&) const = default;
};

// Keeps track of what is on the page, and finds room for more. It has no memory of other frames, so a picture does not
// depend on those before it.
class LabelLayout {
public:
    // `grain`: lines are followed in steps of this many pixels.
    LabelLayout(Size size, double grain) : size_(size.width, size.height), grain_(grain) {}

    void occupy(const PageBox& box) { solid_.push_back(box); }
    // A label avoids a line if it can, but would sooner cover it than another label. Both ends lie on the page.
    void add_line(glm::dvec2 from, glm::dvec2 to, double width);

    struct Choice {
        PageBox box;
        bool crowded;  // It covers something other than a line, or hangs over the edge.
    };
    // The first that is free, or else the one that covers least. `has_outline` tells of lines that it does not keep.
    Choice choose(std::span<const PageBox> candidates,
                  const std::function<bool(const PageBox&)>& has_outline = {}) const;

private:
    glm::dvec2 size_;
    double grain_;
    std::vector<PageBox> solid_;
    std::vector<PageBox> lines_;
};

// Places for a label at a distance from a point: above and to the right first, and then ever further round, so that
// it gives way by small steps as the view turns.
std::vector<PageBox> places_around(glm::dvec2 point, glm::dvec2 half, double distance);

// The place in a direction from a point that leaves `distance` clear of the line across that direction.
PageBox place_beside(glm::dvec2 point, glm::dvec2 half, glm::dvec2 direction, double distance);

}  // namespace zeroset
