#pragma once

#include <array>
#include <map>
#include <string>
#include <utility>

#include "app/render/dots.hpp"
#include "app/render/type/typesetter.hpp"

namespace zeroset {

// Makes each bitmap once, so that a moving view neither sets its type nor uploads it again.
class StampStore {
public:
    // Both throw InputError once the bitmaps of one page are unreasonably large.
    Stamp dot(const DotStyle& style, glm::dvec2 middle);
    Lettering lettering(const std::string& text, const TypeStyle& style);

    void start_page(const std::string& font);  // Forgets all, if it has grown large or the font is another.

private:
    using Numbers = std::array<double, 11>;
    void charge(int width, int height);

    std::map<Numbers, Stamp> dots_;
    std::map<std::pair<std::string, Numbers>, Lettering> letterings_;
    std::string font_;
    double kept_pixels_ = 0;
    double page_pixels_ = 0;
};

}  // namespace zeroset
