#include "tests/exact/reference.hpp"

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include <numbers>
#include <random>

#include "tests/exact/audit.hpp"
#include "tests/exact/real_roots.hpp"

namespace zeroset::exact {
namespace {

constexpr double miss = std::numeric_limits<double>::infinity();
const std::string unit_sphere = "x^2 + y^2 + z^2 - 1";

// Looks down the x-axis from x = 5, with y to the right and z up.
Scene side_view(const std::string& equation) {
    Scene scene;
    scene.surfaces.push_back({.equation = {equation}});
    scene.camera.position = {5, 0, 0};
    scene.camera.projection = Camera::Projection::orthographic;
    return scene;
}

// One pixel is a hundredth of a unit wide.
Hit cast(const Scene& scene, double y = 0, double z = 0) {
    return Reference{scene, build_model(scene), {400, 400}}.cast(200 + 100 * y, 200 - 100 * z);
}

void expect_hit(const Hit& hit, double depth, const Vec3& normal) {
    EXPECT_NEAR(hit.depth, depth, 1e-8);
    const Vec3 found = hit.normal.value_or(Vec3{0});
    const double sign = hit.repeated && glm::dot(found, normal) < 0 ? -1 : 1;
    EXPECT_LT(glm::distance(sign * found, glm::normalize(normal)), 1e-7);
}

TEST(RealRoots, FindsTheLeastOfKnownRootsWithItsMultiplicity) {
    std::mt19937 random{1};
    for (int trial = 0; trial < 300; ++trial) {
        // Some roots are binary fractions, on which bisection lands exactly.
        const long denominator = trial % 2 == 0 ? 64 : 99;
        const long floor = trial % 3 == 0 ? denominator / 2 : 0;
        std::map<long, int> roots;
        IntegerPolynomial product;
        fmpz_poly_set_str(product, "3  1000001 -4000000 4000000");  // Complex roots close to 1/2.
        for (int count = 0; count < 1 + trial % 20; ++count) {
            const long root = static_cast<long>(random() % 120) - 10;
            IntegerPolynomial factor;
            fmpz_poly_set_coeff_si(factor, 0, -root);
            fmpz_poly_set_coeff_si(factor, 1, denominator);
            fmpz_poly_mul(product, product, factor);
            if (root >= floor && root < denominator) ++roots[root];
        }
        const std::optional<Root> found = first_root(
            product, 50, [&](const Dyadic& place) { return place.approximate() * denominator > floor - 0.5; });
        ASSERT_EQ(found.has_value(), !roots.empty()) << trial;
        if (!found) continue;
        EXPECT_NEAR(static_cast<double>(found->place.approximate() * denominator), roots.begin()->first, 1e-12);
        EXPECT_EQ(found->repeated, roots.begin()->second > 1);
    }
}

TEST(LineRestriction, AgreesWithFlintInBothForms) {
    const Form written = build_model(side_view("-(x/3 - 2*y + z)^5*chebyshev(7, z - 1/7) + 0.1")).surfaces[0].whole;
    const Line line{{Integer{3}, Integer{-5}, Integer{7}}, {Integer{2}, Integer{9}, Integer{-4}}, 3};
    const auto exact_at = [&](long s) {
        return written.expanded.evaluate({Rational{3 + 2 * s, 8}, Rational{-5 + 9 * s, 8}, Rational{7 - 4 * s, 8}});
    };
    for (const Form& form : {written, Form{written.expanded, std::nullopt}}) {
        const IntegerPolynomial along = LineRestriction{form}.along(line, 13);
        const auto found_at = [&](long s) {
            Rational value;
            fmpz_poly_evaluate_fmpz(fmpq_numref(value.raw()), along, Integer{s});
            return value;
        };
        const Rational factor = found_at(0) / exact_at(0);
        EXPECT_EQ(factor.sign(), 1);
        for (long s = 1; s <= 13; ++s) EXPECT_TRUE(found_at(s) == factor * exact_at(s)) << s;
    }
}

TEST(Reference, MeetsASphere) {
    expect_hit(cast(side_view(unit_sphere), 0.48, 0.64), 4.4, {0.6, 0.48, 0.64});
    expect_hit(cast(side_view("1 - x^2 - y^2 - z^2")), 4, {-1, 0, 0});
    EXPECT_EQ(cast(side_view(unit_sphere), 0.6, 0.801).depth, miss);
}

TEST(Reference, FollowsThePerspectiveCamera) {
    Scene scene = side_view("x");
    scene.clip.radius = 100;
    scene.camera.projection = Camera::Projection::perspective;
    scene.camera.fov = 90;
    const Model model = build_model(scene);
    EXPECT_NEAR(Reference(scene, model, {200, 100}).cast(200, 0).depth, 5 * std::sqrt(6), 1e-8);
    scene.camera.fit_shorter_side = scene.camera.centers_on_edge = true;
    EXPECT_NEAR(Reference(scene, model, {100, 300}).cast(0.5, 150 - 99).depth, 5 * std::sqrt(6), 1e-8);
}

TEST(Reference, StartsAtACameraInside) {
    Scene scene = side_view(unit_sphere);
    scene.camera.position = {0.5, 0, 0};
    expect_hit(cast(scene), 1.5, {-1, 0, 0});
}

TEST(Reference, TellsRepeatedCloseAndImaginarySheetsApart) {
    const Hit doubled = cast(side_view("x^2*(x + 1)"));
    expect_hit(doubled, 5, {1, 0, 0});
    EXPECT_TRUE(doubled.repeated);
    const Hit close = cast(side_view("(x - 0.3)*(x - 0.3 + 1e-40)"));
    expect_hit(close, 4.7, {1, 0, 0});
    EXPECT_FALSE(close.repeated);
    expect_hit(cast(side_view("((x - 1)^2 + 1e-40)*(x + 1)")), 6, {1, 0, 0});
}

TEST(Reference, IsExactAtDegree64AndAtExtremeScales) {
    expect_hit(cast(side_view("1e-300*chebyshev(64, x)")), 5 - std::cos(std::numbers::pi / 128), {1, 0, 0});
    Scene scene = side_view("1e300*(x^2 + y^2 + z^2 - 1e-18)");
    scene.camera.position = {5e-9, 0, 0};
    scene.camera.height = 4e-9;
    EXPECT_NEAR(cast(scene, 0.6).depth, 4.2e-9, 1e-17);
}

TEST(Reference, HitsARayInsideTheSurfaceWhereItEnters) { EXPECT_NEAR(cast(side_view("y")).depth, 3, 1e-8); }

TEST(Reference, DrawsNothingForAConstant) { EXPECT_EQ(cast(side_view("x - x")).depth, miss); }

TEST(Reference, Clips) {
    Scene scene = side_view("(x - 1.9)*(x - 1)*x*(x + 1)");
    EXPECT_NEAR(cast(scene).depth, 3.1, 1e-8);
    EXPECT_NEAR(cast(scene, 1).depth, 4, 1e-8);
    scene.clip.shape = Clip::Shape::box;
    EXPECT_NEAR(cast(scene, 1.9, 1.9).depth, 3.1, 1e-8);
    EXPECT_EQ(cast(scene, 2.1).depth, miss);
    scene.clip.center = {0.5, 0, 0};
    scene.clip.cut = CuttingPlane{{2, 0, 0}, 0.6};
    EXPECT_NEAR(cast(scene).depth, 4, 1e-8);
    scene.clip.inequalities = {{"x^2 - 1/4"}, {"1/2 - x"}};
    EXPECT_NEAR(cast(scene).depth, 6, 1e-8);
}

TEST(Reference, TakesTheNearestSurface) {
    Scene scene = side_view("x");
    scene.surfaces.push_back({.equation = {"y - x"}});
    expect_hit(cast(scene, 0.5), 4.5, {-1, 1, 0});
    expect_hit(cast(scene, -0.5), 5, {1, 0, 0});
}

TEST(Reference, AppliesTheTransformToPointsAndNormals) {
    Scene scene = side_view("x");
    scene.transform.matrix[0][0] = 2;
    scene.transform.matrix[1][0] = 1;
    scene.transform.offset = {-3, 0, 0};
    expect_hit(cast(scene, 1), 4, {2, 1, 0});
}

// A picture of the unit sphere from its closed form, in which to plant errors.
class PlantedErrors : public testing::Test {
protected:
    static constexpr int side = 120;
    static constexpr std::size_t on_sphere = 55 * side + 70;
    static constexpr std::size_t off_sphere = 9 * side + 17;

    PlantedErrors() {
        for (std::size_t pixel = 0; pixel < picture.depth.size(); ++pixel) {
            const std::size_t row = pixel / side;
            const double y = (pixel % side + 0.5) * 4 / side - 2;
            const double z = 2 - (row + 0.5) * 4 / side;
            const double x = std::sqrt(1 - y * y - z * z);
            plant(pixel, x >= 0 ? 5 - x : miss, x >= 0 ? Vec3{x, y, z} : Vec3{0});
        }
    }

    void plant(std::size_t pixel, double depth, const Vec3& normal) {
        picture.depth[pixel] = depth;
        for (int axis = 0; axis < 3; ++axis) picture.normals[3 * pixel + axis] = static_cast<float>(normal[axis]);
    }

    // What an audit of 2% of the picture says of one changed pixel.
    Verdict found_after(std::size_t pixel, double depth, const Vec3& normal) {
        const Picture before = picture;
        plant(pixel, depth, normal);
        const Audit result = audit(reference, picture, 300);
        picture = before;
        EXPECT_LE(result.wrong.size(), 1U) << result.report;
        return result.wrong.empty() ? Verdict::right : result.wrong.front().verdict;
    }

    Scene scene = side_view(unit_sphere);
    Reference reference{scene, build_model(scene), {side, side}};
    Picture picture{{side, side}};
};

TEST_F(PlantedErrors, ARightPictureHasNone) {
    const Audit result = audit(reference, picture, side * side);
    EXPECT_EQ(result.judged, side * side);
    EXPECT_NEAR(result.hits, std::numbers::pi * side * side / 16, 20);
    EXPECT_TRUE(result.wrong.empty()) << result.report;
}

TEST_F(PlantedErrors, AreFoundAmongFewJudgedPixels) {
    const double depth = picture.depth[on_sphere];
    const Vec3 normal = picture.normal(on_sphere);
    EXPECT_EQ(found_after(on_sphere, miss, Vec3{0}), Verdict::missed);
    EXPECT_EQ(found_after(off_sphere, depth, normal), Verdict::phantom);
    EXPECT_EQ(found_after(on_sphere, depth - 0.3, normal), Verdict::too_near);
    EXPECT_EQ(found_after(on_sphere, depth + 0.3, normal), Verdict::too_far);
    EXPECT_EQ(found_after(on_sphere, depth, -normal), Verdict::wrong_normal);
    EXPECT_EQ(found_after(on_sphere, depth, Vec3{0}), Verdict::wrong_normal);
    EXPECT_EQ(found_after(on_sphere, depth, 1.01 * normal), Verdict::malformed);
    EXPECT_EQ(found_after(off_sphere, std::nan(""), Vec3{0}), Verdict::malformed);
    EXPECT_EQ(found_after(off_sphere, miss, normal), Verdict::malformed);
}

TEST(JudgePixel, AllowsWhatTheManualPromises) {
    const Scene scene = side_view("x");
    const Reference reference{scene, build_model(scene), {4, 4}};
    const auto tilted = [](double degrees) {
        return Vec3{std::cos(degrees * std::numbers::pi / 180), std::sin(degrees * std::numbers::pi / 180), 0};
    };
    EXPECT_EQ(judge_pixel(reference, 1, 1, 5.079, tilted(0.9)), Verdict::right);
    EXPECT_EQ(judge_pixel(reference, 1, 1, 5.081, tilted(0)), Verdict::too_far);
    EXPECT_EQ(judge_pixel(reference, 1, 1, 4.919, tilted(0)), Verdict::too_near);
    EXPECT_EQ(judge_pixel(reference, 1, 1, 5, tilted(1.1)), Verdict::wrong_normal);
}

TEST(JudgePixel, AllowsNoMoreInADeepZoom) {
    Scene scene = side_view("x");
    scene.camera.height *= 1e-9;
    const Reference reference{scene, build_model(scene), {4, 4}};
    EXPECT_EQ(judge_pixel(reference, 1, 1, 5 + 0.07e-9, {1, 0, 0}), Verdict::right);
    EXPECT_EQ(judge_pixel(reference, 1, 1, 5 + 0.09e-9, {1, 0, 0}), Verdict::too_far);
}

TEST(JudgePixel, AllowsEitherAnswerOnlyWithinAHundredthOfAPixelOfASilhouette) {
    const auto verdict_on_a_miss = [](const std::string& radius) {
        const Scene scene = side_view("x^2 + (y - 1.5)^2 - " + radius + "^2");
        return judge_pixel(Reference{scene, build_model(scene), {4, 4}}, 2, 1, miss, Vec3{0});
    };
    EXPECT_EQ(verdict_on_a_miss("1.009"), Verdict::right);
    EXPECT_EQ(verdict_on_a_miss("1.011"), Verdict::missed);
}

TEST(JudgePixel, AllowsEitherSignOnlyOnARepeatedSheet) {
    const Scene scene = side_view("(x - y)^2*x");
    const Reference reference{scene, build_model(scene), {4, 4}};
    const Vec3 diagonal = glm::normalize(Vec3{1, -1, 0});
    EXPECT_EQ(judge_pixel(reference, 2, 1, 4.5, diagonal), Verdict::right);
    EXPECT_EQ(judge_pixel(reference, 2, 1, 4.5, -diagonal), Verdict::right);
    EXPECT_EQ(judge_pixel(reference, 1, 1, 5, {1, 0, 0}), Verdict::right);
    EXPECT_EQ(judge_pixel(reference, 1, 1, 5, {-1, 0, 0}), Verdict::wrong_normal);
}

}  // namespace
}  // namespace zeroset::exact
