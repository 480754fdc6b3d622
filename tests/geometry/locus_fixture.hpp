#pragma once

#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include <algorithm>
#include <string>

#include "app/formats/load.hpp"
#include "app/geometry/singular/singular_locus.hpp"

namespace zeroset {

inline Scene scene_of(const std::string& formula, double radius = 2) {
    Scene scene;
    scene.surfaces.push_back({.equation = {formula}});
    scene.clip.radius = radius;
    return scene;
}

inline Scene test_scene(const std::string& name) {
    return load_file(ZEROSET_SOURCE_DIR "/tests/scenes/" + name + ".toml").scene;
}

// With a budget that no load on the machine should exhaust.
inline SingularLocus complete_locus(const Scene& scene, bool bare_only = false) {
    SingularLocus locus =
        find_singular_locus(build_model(scene), scene, {.budget = std::chrono::minutes{5}, .bare_only = bare_only});
    EXPECT_TRUE(locus.complete);
    return locus;
}

inline SingularLocus complete_locus(const std::string& formula, double radius = 2) {
    return complete_locus(scene_of(formula, radius));
}

inline long node_count(const SingularParts& locus) {
    return std::count_if(locus.points.begin(), locus.points.end(), [](const SingularPoint& p) { return p.node; });
}

inline void expect_only_nodes(const SingularParts& locus, long count) {
    EXPECT_EQ(node_count(locus), count);
    EXPECT_EQ(static_cast<long>(locus.points.size()), count);
    EXPECT_TRUE(locus.curves.empty());
}

inline double curve_length(const SingularLocus& locus, bool bare_only = false) {
    double length = 0;
    for (const SingularCurve& curve : locus.curves) {
        EXPECT_EQ(curve.bare.size() + 1, curve.polyline.size());
        for (std::size_t i = 0; i < curve.bare.size(); ++i) {
            if (curve.bare[i] || !bare_only) length += glm::distance(curve.polyline[i], curve.polyline[i + 1]);
        }
    }
    return length;
}

inline double distance_to_nearest_point(const SingularParts& locus, const Vec3& to) {
    double nearest = 1e300;
    for (const SingularPoint& point : locus.points) nearest = std::min(nearest, glm::distance(point.position, to));
    return nearest;
}

}  // namespace zeroset
