#include "tests/exact/audit.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>
#include <random>
#include <set>
#include <span>

#include "tests/exact/parallel.hpp"

namespace zeroset::exact {
namespace {

constexpr double ring_radius = 0.01;
constexpr double one_degree = std::numbers::pi / 180;
constexpr std::array verdict_names{"right", "malformed", "missed", "phantom", "too near", "too far", "wrong normal"};

// NaN is malformed, since it fails every comparison.
bool well_formed(double depth, const Vec3& normal) {
    const double length = glm::length(normal);
    return depth >= 0 && (length == 0 || (std::isfinite(depth) && std::abs(length - 1) < 1e-3));
}

double angle_to(const Hit& hit, const Vec3& normal) {
    const double cosine = glm::dot(hit.normal.value_or(Vec3{0}), normal);
    return std::acos(std::clamp(hit.repeated ? std::abs(cosine) : cosine, -1.0, 1.0));
}

Verdict compare_normal(std::span<const Hit> hits, const Vec3& normal) {
    const Hit& centre = hits.front();
    double allowed = one_degree;
    for (const Hit& hit : hits) {
        if (!hit.normal || !centre.normal) return Verdict::right;
        allowed =
            std::max(allowed, one_degree + std::min(angle_to(centre, *hit.normal), angle_to(hit, *centre.normal)));
    }
    const bool close = normal != Vec3{0} && angle_to(centre, glm::normalize(normal)) <= allowed;
    return close ? Verdict::right : Verdict::wrong_normal;
}

Verdict compare(const Reference& reference, std::span<const Hit> hits, double depth, const Vec3& normal) {
    const auto [nearest, farthest] =
        std::minmax_element(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) { return a.depth < b.depth; });
    if (std::isinf(depth)) return std::isinf(farthest->depth) ? Verdict::right : Verdict::missed;
    if (std::isinf(nearest->depth)) return Verdict::phantom;
    const double tolerance = reference.depth_tolerance(nearest->depth);
    if (depth < nearest->depth - tolerance) return Verdict::too_near;
    if (depth > farthest->depth + tolerance) return Verdict::too_far;
    return compare_normal(hits, normal);
}

// The ways in which a pixel can stand out: a depth unlike any neighbour's, a depth unlike some neighbour's, and a
// normal unlike any neighbour's. Faults show as specks, as edges and as stray normals.
using Oddness = std::array<double, 3>;

Oddness oddness(const Picture& picture, std::size_t pixel) {
    constexpr double unbounded = std::numeric_limits<double>::infinity();
    const std::size_t width = picture.size.width;
    const double depth = picture.depth[pixel];
    Oddness odd{unbounded, 0, unbounded};
    // Indices wrap around at the edges, which at worst nominates a right pixel.
    for (const std::size_t neighbour : {pixel - 1, pixel + 1, pixel - width, pixel + width}) {
        if (neighbour >= picture.depth.size()) continue;
        const double gap = depth == picture.depth[neighbour] ? 0 : std::abs(depth - picture.depth[neighbour]);
        const Vec3 turn = picture.normal(pixel) - picture.normal(neighbour);
        odd = {std::min(odd[0], gap), std::max(odd[1], gap), std::min(odd[2], glm::dot(turn, turn))};
    }
    return odd;
}

struct Suspect {
    double oddness = 0;
    std::size_t pixel = 0;
};

// What one pass over a run of pixels finds.
struct Survey {
    std::array<Suspect, std::tuple_size_v<Oddness>> oddest;
    std::vector<std::size_t> malformed;
};

std::vector<Survey> survey(const Picture& picture, std::size_t run_length) {
    const std::size_t pixels = picture.depth.size();
    std::vector<Survey> runs((pixels + run_length - 1) / run_length);
    parallel_for(runs.size(), [&](std::size_t index) {
        Survey& run = runs[index];
        for (std::size_t pixel = index * run_length; pixel < std::min(pixels, (index + 1) * run_length); ++pixel) {
            if (!well_formed(picture.depth[pixel], picture.normal(pixel))) run.malformed.push_back(pixel);
            const Oddness odd = oddness(picture, pixel);
            for (std::size_t way = 0; way < odd.size(); ++way) {
                if (odd[way] > run.oddest[way].oddness) run.oddest[way] = {odd[way], pixel};
            }
        }
    });
    return runs;
}

std::vector<std::size_t> choose_pixels(const Picture& picture, std::size_t count, std::uint64_t seed) {
    constexpr std::size_t ways = std::tuple_size_v<Oddness>;
    const std::size_t pixels = picture.depth.size();
    std::mt19937_64 random{seed};
    std::vector<Survey> runs = survey(picture, 1 + pixels / (4 * count + 1));
    std::set<std::size_t> chosen;
    for (std::size_t way = 0; way < ways; ++way) {
        // Silhouettes all tie, and would otherwise be taken from the top of the picture.
        std::shuffle(runs.begin(), runs.end(), random);
        const auto end = runs.begin() + static_cast<long>(std::min(runs.size(), count / (2 * ways)));
        std::nth_element(runs.begin(), end, runs.end(), [&](const Survey& a, const Survey& b) {
            return a.oddest[way].oddness > b.oddest[way].oddness;
        });
        std::for_each(runs.begin(), end, [&](const Survey& run) { chosen.insert(run.oddest[way].pixel); });
    }
    while (chosen.size() < std::min(count, pixels)) chosen.insert(random() % pixels);
    for (const Survey& run : runs) chosen.insert(run.malformed.begin(), run.malformed.end());
    return {chosen.begin(), chosen.end()};
}

std::string describe(double depth, const Vec3& normal) {
    return fmt::format("depth {} and normal ({:.4f}, {:.4f}, {:.4f})", depth, normal.x, normal.y, normal.z);
}

std::string write_report(const Reference& reference, const Picture& picture, const Audit& result) {
    constexpr std::size_t examples = 3;
    std::string text = fmt::format("{} wrong of {} judged at {}x{}\n", result.wrong.size(), result.judged,
                                   picture.size.width, picture.size.height);
    for (const WrongPixel& wrong : std::span{result.wrong}.first(std::min(examples, result.wrong.size()))) {
        const std::size_t pixel = static_cast<std::size_t>(wrong.y) * picture.size.width + wrong.x;
        const Hit hit = reference.cast(wrong.x + 0.5, wrong.y + 0.5);
        text += fmt::format("  pixel ({}, {}), {}: {} for {}\n", wrong.x, wrong.y,
                            verdict_names.at(static_cast<std::size_t>(wrong.verdict)),
                            describe(picture.depth[pixel], picture.normal(pixel)),
                            describe(hit.depth, hit.normal.value_or(Vec3{0})));
    }
    return text;
}

}  // namespace

// A pixel that the renderer does not write stays malformed.
Picture::Picture(Size picture_size)
    : size{picture_size},
      depth(static_cast<std::size_t>(size.width) * size.height, std::numeric_limits<double>::quiet_NaN()),
      normals(3 * depth.size(), std::numeric_limits<float>::quiet_NaN()) {}

Verdict judge_pixel(const Reference& reference, int x, int y, double depth, const Vec3& normal) {
    if (!well_formed(depth, normal)) return Verdict::malformed;
    std::vector<Hit> hits{reference.cast(x + 0.5, y + 0.5)};
    if (compare(reference, hits, depth, normal) == Verdict::right) return Verdict::right;
    for (const double right : {-ring_radius, 0.0, ring_radius}) {
        for (const double down : {-ring_radius, 0.0, ring_radius}) {
            if (right != 0 || down != 0) hits.push_back(reference.cast(x + 0.5 + right, y + 0.5 + down));
        }
    }
    return compare(reference, hits, depth, normal);
}

Audit audit(const Reference& reference, const Picture& picture, int count, std::uint64_t seed) {
    const std::vector<std::size_t> pixels = choose_pixels(picture, count, seed);
    std::vector<WrongPixel> verdicts(pixels.size());
    parallel_for(pixels.size(), [&](std::size_t index) {
        const std::size_t pixel = pixels[index];
        const auto x = static_cast<int>(pixel % picture.size.width);
        const auto y = static_cast<int>(pixel / picture.size.width);
        verdicts[index] = {x, y, judge_pixel(reference, x, y, picture.depth[pixel], picture.normal(pixel))};
    });
    std::erase_if(verdicts, [](const WrongPixel& pixel) { return pixel.verdict == Verdict::right; });

    Audit result;
    result.judged = static_cast<int>(pixels.size());
    for (const std::size_t pixel : pixels) result.hits += std::isfinite(picture.depth[pixel]) ? 1 : 0;
    result.wrong = std::move(verdicts);
    result.report = write_report(reference, picture, result);
    return result;
}

}  // namespace zeroset::exact
