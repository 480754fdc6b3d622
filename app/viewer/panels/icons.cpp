#include "app/viewer/panels/icons.hpp"

#include <cmath>
#include <numbers>

#include "app/viewer/panels/interface.hpp"

namespace zeroset::viewer {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

// Draws in a square from -1 to 1.
struct Pen {
    ImDrawList& draw;
    ImVec2 middle;
    float radius;
    ImU32 color;

    void to(float x, float y) const { draw.PathLineTo({middle.x + x * radius, middle.y + y * radius}); }
    void stroke(bool closed) const { draw.PathStroke(color, closed ? ImDrawFlags_Closed : 0, radius * 0.15F); }

    void lines(std::initializer_list<ImVec2> corners, bool closed = false) const {
        for (const ImVec2 corner : corners) to(corner.x, corner.y);
        stroke(closed);
    }

    void ellipse(ImVec2 center, ImVec2 radii, float turn = 2 * pi) const {
        constexpr int steps = 24;
        const bool closed = turn == 2 * pi;
        for (int i = 0; i < steps + (closed ? 0 : 1); ++i) {
            const float angle = turn * static_cast<float>(i) / steps;
            to(center.x + radii.x * std::cos(angle), center.y + radii.y * std::sin(angle));
        }
        stroke(closed);
    }
};

}  // namespace

void draw_eye(bool open, ImVec2 middle, float radius, ImU32 color) {
    const Pen pen{*ImGui::GetWindowDrawList(), middle, radius, color};
    pen.ellipse({0, 0}, {1, 0.6F});
    if (open) {
        pen.draw.AddCircleFilled(middle, 0.32F * radius, color, 12);
    } else {
        pen.lines({{-0.85F, 0.85F}, {0.85F, -0.85F}});
    }
}

void draw_icon(Panel panel, ImVec2 middle, float radius, ImU32 color) {
    const Pen pen{*ImGui::GetWindowDrawList(), middle, radius, color};
    switch (panel) {
        case Panel::gallery:
            for (const float x : {-0.85F, 0.15F}) {
                for (const float y : {-0.85F, 0.15F}) {
                    pen.lines({{x, y}, {x + 0.7F, y}, {x + 0.7F, y + 0.7F}, {x, y + 0.7F}}, true);
                }
            }
            break;
        case Panel::shape:
            pen.ellipse({0, 0}, {0.95F, 0.95F});
            pen.ellipse({0, 0}, {0.95F, 0.35F}, pi);
            break;
        case Panel::look:
            pen.ellipse({0, 0}, {0.42F, 0.42F});
            for (int i = 0; i < 8; ++i) {
                const ImVec2 ray{std::cos(pi * static_cast<float>(i) / 4), std::sin(pi * static_cast<float>(i) / 4)};
                pen.lines({{0.7F * ray.x, 0.7F * ray.y}, ray});
            }
            break;
        case Panel::points:  // A double cone: the node.
            pen.ellipse({0, -0.72F}, {0.75F, 0.24F});
            pen.ellipse({0, 0.72F}, {0.75F, 0.24F}, pi);
            pen.lines({{-0.72F, -0.65F}, {0.75F, 0.72F}});
            pen.lines({{0.72F, -0.65F}, {-0.75F, 0.72F}});
            break;
        case Panel::exporting:
            pen.lines({{-0.85F, 0.25F}, {-0.85F, 0.85F}, {0.85F, 0.85F}, {0.85F, 0.25F}});
            pen.lines({{0, 0.4F}, {0, -0.85F}});
            pen.lines({{-0.45F, -0.4F}, {0, -0.85F}, {0.45F, -0.4F}});
            break;
        case Panel::tuning:  // A speedometer.
            pen.ellipse({0, 0.5F}, {1, -1.1F}, pi);
            pen.lines({{0, 0.5F}, {0.45F, -0.15F}});
            pen.ellipse({0, 0.5F}, {0.12F, 0.12F});
            break;
    }
}

}  // namespace zeroset::viewer
