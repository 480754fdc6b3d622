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
            // Its dark parts are warm, or they would turn gold olive.
            return {{0.31, 0.295, 0.285},
                    {0.145, 0.128, 0.117},
                    {0.088, 0.074, 0.066},
                    {{-58, 14, 34, 80, {2.0, 1.95, 1.85}},
                     {72, 4, 14, 95, {1.7, 1.8, 2.0}},
                     {10, 64, 70, 28, Color{1.4}},
                     {12, -12, 70, 26, Color{0.3}},
                     {150, 18, 18, 70, Color{1.4}},
                     {-138, 10, 12, 80, Color{1.4}}}};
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
