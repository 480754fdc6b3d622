#include "app/render/legend.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <regex>

#include "app/base/text.hpp"
#include "app/base/unicode.hpp"
#include "app/render/type/ticks.hpp"

namespace zeroset {
namespace {

// Lengths in ems.
constexpr double bar_thickness = 0.7;
constexpr double bar_outline = 0.04;
constexpr double bar_halo = 0.08;
constexpr double tick_length = 0.2;
constexpr double point_length = 0.7;
constexpr double number_size = 0.8;
constexpr double number_gap = 0.25;  // From a tick to its number.
constexpr double title_gap = 0.4;
constexpr double least_tick_spacing = 1.5;

// Works in coordinates along the bar from its low end, and across it from the side without ticks.
class LegendDrawer {
public:
    LegendDrawer(const ColorScale& scale, const TypeStyle& style, bool upright, int length)
        : scale_(scale),
          style_(style),
          upright_(upright),
          length_(length),
          thickness_(std::max(pixels(bar_thickness), 2)),
          outline_(std::max(pixels(bar_outline), 1)),
          tick_(std::max(pixels(tick_length), 2)) {}

    LegendPicture draw(const std::string& title) {
        choose_numbers();
        add_bar();
        const int beside = thickness_ + outline_ + tick_ + pixels(number_gap);
        int top = upright_ ? -length_ - (scale_.goes_higher ? pixels(point_length) : 0) : -outline_;
        for (const auto& [at, text] : numbers_) {
            // By the baseline, so that a power of ten does not move its number.
            const int half_digit = pixels(0.35 * number_size);
            const int y = (upright_ ? -at + half_digit : beside + pixels(0.75 * number_size)) - text.baseline;
            add(text, upright_ ? beside - text.margin : at - text.width / 2, y);
            top = std::min(top, y + text.margin);
        }
        const Lettering heading = typeset(title, style_);
        const int x =
            upright_ ? std::min((thickness_ - heading.width) / 2, -heading.margin) : (length_ - heading.width) / 2;
        add(heading, x, top - pixels(title_gap) - heading.height + heading.margin);
        return finished();
    }

private:
    struct Number {
        int at;  // Along the bar.
        Lettering text;
    };

    int pixels(double ems) const { return static_cast<int>(std::lround(ems * style_.size)); }

    // The closest round values that leave room between their numbers. Where one or none fits, the ends will do.
    void choose_numbers() {
        TypeStyle small = style_;
        small.size *= number_size;
        const double per_pixel = (scale_.high - scale_.low) / length_;
        const auto crowd = [&](const Number& a, const Number& b) {
            return !upright_ && b.at - a.at < (a.text.width + b.text.width) / 2 + pixels(0.5);
        };
        for (double spacing = least_tick_spacing * style_.size; spacing < 2 * length_; spacing *= 1.3) {
            std::vector<Number> numbers;
            for (const Tick& tick : round_ticks(scale_.low, scale_.high, spacing * per_pixel))
                numbers.push_back(
                    {static_cast<int>(std::lround((tick.value - scale_.low) / per_pixel)), typeset(tick.text, small)});
            if (numbers.size() < 2 && numbers_.size() > 1) {
                numbers_.erase(numbers_.begin() + 1, numbers_.end() - 1);
                return;
            }
            numbers_ = std::move(numbers);
            if (std::ranges::adjacent_find(numbers_, crowd) == numbers_.end()) return;
        }
    }

    // How far a point is outside the bar's colours, in pixels.
    double outside_bar(double along, double across) const {
        const double aside = std::abs(across - thickness_ / 2.0) - thickness_ / 2.0;
        const auto past_end = [&](double past, bool is_pointed) {
            const double slope = thickness_ / (2 * point_length * style_.size);
            return is_pointed ? (aside + past * slope) / std::hypot(1, slope) : past;
        };
        return std::max({aside, past_end(-along, scale_.goes_lower), past_end(along - length_, scale_.goes_higher)});
    }

    // Ticks lie on whole pixels, and those at the ends continue the outline.
    double outside_ticks(double along, double across) const {
        double distance = INFINITY;
        for (const Number& number : numbers_) {
            const int first = number.at - (number.at == 0 ? outline_ : number.at == length_ ? 0 : outline_ / 2);
            distance = std::min(distance, std::abs(along - first - outline_ / 2.0) - outline_ / 2.0);
        }
        return std::max({distance, thickness_ - across, across - thickness_ - outline_ - tick_});
    }

    std::uint32_t bar_pixel(double along, double across) const {
        const auto cover = [](double outside) { return std::clamp(0.5 - outside, 0.0, 1.0); };
        const double from_colors = outside_bar(along, across);
        const double from_ink = std::min(from_colors - outline_, outside_ticks(along, across));
        const Color color = scale_.color_at(scale_.place_of(std::lerp(scale_.low, scale_.high, along / length_)));
        return inked_pixel(glm::mix(style_.color, color, cover(from_colors)), cover(from_ink),
                           style_.halo.value_or(Color{1}), cover(from_ink - bar_halo * style_.size), 1);
    }

    void add_bar() {
        const int border = outline_ + pixels(bar_halo) + 1;
        const auto overhang = [&](bool is_pointed) { return is_pointed ? pixels(point_length) + 2 * border : border; };
        const int below = overhang(scale_.goes_lower);
        const int above = overhang(scale_.goes_higher);
        const int long_side = below + length_ + above;
        const int short_side = thickness_ + tick_ + 2 * border;
        Stamp bar = upright_ ? Stamp{-border, -length_ - above, short_side, long_side, {}}
                             : Stamp{-below, -border, long_side, short_side, {}};
        std::vector<std::uint32_t> colors;
        colors.reserve(std::size_t(long_side) * short_side);
        for (int y = bar.y; y < bar.y + bar.height; ++y) {
            for (int x = bar.x; x < bar.x + bar.width; ++x)
                colors.push_back(upright_ ? bar_pixel(-y - 0.5, x + 0.5) : bar_pixel(x + 0.5, y + 0.5));
        }
        bar.pixels = std::make_shared<const std::vector<std::uint32_t>>(std::move(colors));
        picture_.stamps.push_back(std::move(bar));
    }

    void add(const Lettering& text, int x, int y) {
        if (text.width > 0) picture_.stamps.push_back({x, y, text.width, text.height, text.pixels});
    }

    LegendPicture finished() {
        const int left = std::ranges::min(picture_.stamps, {}, &Stamp::x).x;
        const int top = std::ranges::min(picture_.stamps, {}, &Stamp::y).y;
        for (Stamp& stamp : picture_.stamps) {
            stamp.x -= left;
            stamp.y -= top;
            picture_.width = std::max(picture_.width, stamp.x + stamp.width);
            picture_.height = std::max(picture_.height, stamp.y + stamp.height);
        }
        return std::move(picture_);
    }

    const ColorScale& scale_;
    const TypeStyle& style_;
    bool upright_;
    int length_, thickness_, outline_, tick_;
    std::vector<Number> numbers_;
    LegendPicture picture_;
};

}  // namespace

LegendPicture draw_legend(const std::string& title, const ColorScale& scale, const TypeStyle& style, bool upright,
                          int length) {
    return LegendDrawer(scale, style, upright, length).draw(title);
}

std::string legend_title(const std::string& formula) {
    constexpr std::size_t most_read = 200;  // Bytes.
    constexpr std::size_t most_shown = 32;  // Characters.
    static const std::pair<std::regex, const char*> rewritings[]{
        {std::regex(R"(\bgaussian_curvature\b)"), "K"},
        {std::regex(R"(\bmean_curvature\b)"), "H"},
        {std::regex(R"(\s*(\*\*|\^)\s*)"), "^"},
        {std::regex(R"(\^\(([^()]*)\))"), "^{$1}"},
        {std::regex(R"(\^(-?\d*\.\d+))"), "^{$1}"},
        {std::regex(R"(\babs\(([^()]*)\))"), "|$1|"},
        {std::regex(R"((^|[^\\\w])sqrt\()"), "$1√("},
        {std::regex(R"((^|[^\\\w])pi\b)"), "$1π"},
        {std::regex(R"(\s*\*\s*(?=[\d.+-]))"), "·"},
        {std::regex(R"(\s*\*\s*)"), "\u2009"},
        {std::regex(R"(\s+)"), " "},
    };
    std::string title(trimmed(formula).substr(0, most_read));
    for (const auto& [pattern, replacement] : rewritings) title = std::regex_replace(title, pattern, replacement);
    if (character_count(title) <= most_shown) return title;
    std::size_t end = 0;
    for (std::size_t count = 1; count < most_shown; ++count) end += character_at(title, end).length;
    return title.substr(0, end) + "…";
}

}  // namespace zeroset
