#include "app/render/skies.hpp"

#include <glm/gtc/color_space.hpp>

namespace zeroset {

SkyDesign design_of(const Sky& sky) {
    if (sky.even) {
        const Color color = glm::convertSRGBToLinear(*sky.even);
        return {color, color, color};
    }
    switch (sky.name) {
        case Sky::Name::studio:
            return {Color{0.42},
                    Color{0.2},
                    Color{0.1},
                    {{-62, 12, 36, 70, {1.9, 1.85, 1.75}},
                     {68, 8, 18, 85, {1.8, 1.9, 2.1}},
                     {15, 62, 75, 34, Color{1.5}},
                     {8, -4, 60, 30, Color{0.45}},
                     {150, 22, 24, 60, Color{1.4}},
                     {-140, 15, 14, 70, Color{1.4}}}};
        case Sky::Name::softbox:
            return {Color{0.62},
                    Color{0.42},
                    Color{0.36},
                    {{-50, 25, 60, 60, Color{0.9}}, {70, 10, 35, 75, Color{0.6}}, {180, 55, 80, 30, Color{0.6}}}};
        case Sky::Name::daylight:
            return {{0.2, 0.36, 0.75},
                    {0.72, 0.78, 0.85},
                    {0.2, 0.17, 0.13},
                    {{55, 30, 60, 16, Color{0.7}}, {-120, 22, 70, 12, Color{0.6}}}};
        case Sky::Name::sunset:
            return {{0.12, 0.17, 0.4},
                    {0.42, 0.3, 0.32},
                    {0.08, 0.06, 0.06},
                    {{-65, 14, 110, 26, {1.9, 0.95, 0.35}}, {110, 35, 70, 18, {0.5, 0.35, 0.6}}}};
        case Sky::Name::night:
            break;
    }
    return {{0.07, 0.08, 0.11},
            {0.035, 0.04, 0.05},
            Color{0.015},
            {{-72, 10, 16, 95, {3.2, 3.0, 2.6}},
             {80, 5, 12, 95, {2.0, 2.5, 3.4}},
             {0, 68, 95, 14, Color{2.6}},
             {10, 0, 70, 40, Color{0.2}},
             {165, 20, 60, 12, {1.6, 1.9, 2.6}}}};
}

}  // namespace zeroset
