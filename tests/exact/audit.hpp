#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/exact/reference.hpp"

// Decides whether a renderer's depths and normals are right.
namespace zeroset::exact {

// As a Target receives them.
struct Picture {
    explicit Picture(Size picture_size);

    Vec3 normal(std::size_t pixel) const {
        return {normals[3 * pixel], normals[3 * pixel + 1], normals[3 * pixel + 2]};
    }

    Size size;
    std::vector<double> depth;
    std::vector<float> normals;
};

enum class Verdict { right, malformed, missed, phantom, too_near, too_far, wrong_normal };

// Nine exact rays stand for a pixel: the one through its centre, and a ring 0.01 pixels from that. The depth must lie
// within the range of theirs, give or take Reference::depth_tolerance. The normal may be a degree further from the
// centre's than the ring's are; it is free where one of the nine has none.
Verdict judge_pixel(const Reference& reference, int x, int y, double depth, const Vec3& normal);

struct WrongPixel {
    int x = 0;
    int y = 0;
    Verdict verdict = Verdict::right;
};

struct Audit {
    int judged = 0;
    int hits = 0;  // Judged pixels that show a surface.
    std::vector<WrongPixel> wrong;
    std::string report;  // The count, and the first few wrong pixels beside their right values.
};

// Judges `count` pixels, or all if there are no more: up to half that stand out from their neighbours, and the rest at
// random. Every pixel is checked for values that no ray can have.
Audit audit(const Reference& reference, const Picture& picture, int count, std::uint64_t seed = 1);

}  // namespace zeroset::exact
