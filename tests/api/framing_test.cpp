#include "app/api/framing.hpp"

#include <fmt/format.h>

#include <glm/trigonometric.hpp>
#include <random>

#include "app/api/open.hpp"
#include "app/base/cancelled.hpp"
#include "tests/api/opening.hpp"

namespace zeroset::test {
namespace {

Scene framed(const std::string& formula) { return open_scene(read_formula(formula)).scene; }

// The clip ball holds the given one, and is at most `slack` times as large.
void expect_clip_around(const std::string& formula, const Vec3& center, double radius, double slack) {
    const Clip clip = framed(formula).clip;
    EXPECT_GE(clip.radius, glm::distance(clip.center, center) + radius) << formula;
    EXPECT_LE(clip.radius, slack * radius) << formula;
}

// The share of the view's height that a ball takes, with the room between it and the view's axis.
double share_of_view(const Camera& camera, const Vec3& center, double radius) {
    const Vec3 forward = glm::normalize(camera.target - camera.position);
    const Vec3 to_center = center - camera.position;
    const double aside = glm::length(glm::cross(forward, to_center));
    if (camera.projection == Camera::Projection::orthographic) return 2 * (aside + radius) / camera.height;
    const double angle = std::atan2(aside, glm::dot(forward, to_center)) + std::asin(radius / glm::length(to_center));
    return 2 * glm::degrees(angle) / camera.fov;
}

MATCHER(FillsTheView, "") { return arg > 0.7 && arg < 1; }

TEST(Framing, BallsOfAnySizeAnywhere) {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> spread(-1, 1);
    for (int exponent = -9; exponent <= 9; ++exponent) {
        const double radius = std::pow(10.0, exponent + spread(random));
        const Vec3 center =
            Vec3(spread(random), spread(random), spread(random)) * radius * std::pow(1e4, 1 + spread(random));
        const std::string ball =
            fmt::format("(x-({}))^2 + (y-({}))^2 + (z-({}))^2 = ({})^2", center.x, center.y, center.z, radius);
        expect_clip_around(ball, center, radius, 1.2);
        EXPECT_THAT(share_of_view(framed(ball).camera, center, radius), FillsTheView()) << ball;
    }
}

TEST(Framing, BoundedSurfacesShowWhole) {
    expect_clip_around("x^2 + y^2 + z^2 = 10000", {0, 0, 0}, 100, 1.2);
    expect_clip_around("x^2/1e6 + y^2 + z^2 = 1", {0, 0, 0}, 1000, 1.2);
    expect_clip_around("(x^2 + y^2 + z^2 + 9999)^2 = 40000*(x^2 + y^2)", {0, 0, 0}, 101, 1.2);
    expect_clip_around("(x - 100)^4 + (y - 50)^2 + (z - 7)^2 = 1", {100, 50, 7}, 1.11, 1.3);
    expect_clip_around("((x - 50)^2 + y^2 + z^2 - 0.01)*((x + 50)^2 + y^2 + z^2 - 0.01)", {0, 0, 0}, 50.1, 1.2);
    expect_clip_around("((x - 1e6)^2 + y^2 + z^2 - 1e-6)*(x^2 + y^2 + z^2 + 1)", {1e6, 0, 0}, 1e-3, 1.3);
    expect_clip_around("(x^2 + y^2 + z^2 - 9)^2", {0, 0, 0}, 3, 1.2);
    expect_clip_around("1e-300*(x^2 + y^2) + 1e-300*z^2 - 4e-300", {0, 0, 0}, 2, 1.2);
    expect_clip_around("x^64 + y^64 + z^64 = 1", {0, 0, 0}, 1.7, 1.3);
    expect_clip_around("(x^2 + y^2 + z^2 + x/100 + y/100 + z/100)^20 + x^2 = 2^40", {0, 0, 0}, 2.01, 1.4);
}

TEST(Framing, PartsWithoutArea) {
    expect_clip_around("((x - 100)^2 + y^2 - 25)^2 + z^2", {100, 0, 0}, 5, 1.2);
    expect_clip_around("x^2 + y^2 + (z^2 - 49)^2", {0, 0, 0}, 7, 1.2);
    expect_clip_around("(x - 30)^2 + (y - 1/3)^2 + z^2", {30, 1.0 / 3, 0}, 1, 3);
    expect_clip_around("x^2*y^2 + y^2*z^2 + z^2*x^2 = 20*x*y*z", {0, 0, 0}, 11.6, 1.5);
}

TEST(Framing, UnboundedSurfacesShowWhereTheyBend) {
    expect_clip_around("x^2 + y^2 - z^2 = 1e6", {0, 0, 0}, 1500, 3);
    expect_clip_around("z - 300 = (x - 100)^2 + y^2", {100, 0, 300}, 0.5, 16);
    expect_clip_around("(x - 70)^2 = y^2*(z - 20)", {70, 0, 20}, 1, 5);
    expect_clip_around("(x - sqrt(2))^2 + (y - 1000*pi)^2 = z^2", {1.414, 3141.59, 0}, 1, 3);
    expect_clip_around("(x - 40)^2 + (y + z)^2 = 1", {40, 0, 0}, 1.5, 3);
    expect_clip_around("x^2 + y^2 + z^2 - 1 + 1e-12*x^3", {0, 0, 0}, 1, 2);
    expect_clip_around("(z - 1)*(z - 2)*(z - 10)", {0, 0, 5.5}, 4.5, 4);
    expect_clip_around("x^2 = 25", {0, 0, 0}, 6, 3);
    expect_clip_around("x + y + z = 300", {100, 100, 100}, 1, 3);
}

TEST(Framing, APartOfAConeHasNoSizeOfItsOwn) {
    const std::pair<const char*, Vec3> cones[] = {{"z = sqrt(x^2 + y^2)", {0, 0, 0}},
                                                  {"z - 50 = 2 hypot(x - 7, y)", {7, 0, 50}},
                                                  {"z = |x - 1/3| + |y + 20| + 5", {1.0 / 3, -20, 5}},
                                                  {"z = |x + y - 8|", {4, 4, 0}}};
    for (const auto& [formula, apex] : cones) {
        const Clip clip = framed(formula).clip;
        EXPECT_EQ(clip.radius, 2) << formula;
        EXPECT_LT(glm::distance(clip.center, apex), 1.5) << formula;
        EXPECT_GT(clip.center.z, apex.z + 0.4) << formula;
    }
    expect_clip_around("z = sqrt(x^2 + y^2), z < 30", {0, 0, 30}, 30, 1.3);
}

struct Example {
    const char* formula;
    double least_radius;
    double most_radius;
    std::vector<Vec3> shown;  // Points that the clip region must hold.
};

const std::vector<Example> hard_examples{
    {"y^4 - 3*y^2 - 2*x^2*z^2", 2.2, 8, {{0, 1.74, 0}, {0, -1.74, 0}}},
    {"x^2 + y^2 - z^2*(1 - z) + 0.1", 0.8, 4, {{0, 0, 0.87}, {0, 0, -0.4}}},
    {"y^2*z^2*(y^2 + 2*z^2 - 1) + x^6", 0.9, 2.5, {{0, 0.9, 0}, {0, -0.9, 0}}},
    {"(x^2 + y^2)^2*((x^2 + y^2 + z^2 + 3)^2 - 16*(x^2 + y^2)) + 1", 2.9, 5, {{2.9, 0, 0}, {-2.9, 0, 0}}},
    {"z^2 + x^2*y^3", 0.8, 5, {{0, 0, 0}}},
    {"(x^2 + y^2 - z + 8)^2 - 36*(x^2 - z)", 7, 45, {{0, 0, -16}, {0, 0, -4}}},
    {"x^2 + y^2 - ((z - 1)*(z - 1/2)*(z - 1/3)*(z - 1/4)*(z - 1/5)*(z - 1/6))^2", 0.42, 3, {{0, 0, 1}, {0, 0, 0.16}}},
    {"x*y - (z*(z - 1/100))^4", 0.005, 5, {{0, 0, 0}, {0, 0, 0.01}}},
    {"x*y + y*z + z*x - 1", 1.5, 8, {Vec3{0.6}, Vec3{-0.6}}},
    {"256*z^3 - 128*x^2*z^2 + 16*x^4*z + 144*x*y^2*z - 4*x^3*y^2 - 27*y^4", 0.8, 12, {{0, 0, 0}}},
    {"z - (x^2 - 1)^2 - y^2", 1.3, 6, {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}}},
    {"((x - 20)^2 + y^2 + z^2 - 1)*(x^2 + y^2 - z)", 10, 40, {{21, 0, 0}, {0, 0, 0}}},
};

TEST(Framing, ShowsEverySheetAndSingularPointWhereverTheyLie) {
    std::mt19937 random(11);
    std::uniform_real_distribution<double> spread(-1, 1);
    for (const Example& example : hard_examples) {
        for (const bool moved : {false, true}) {
            const double unit = moved ? std::pow(10.0, std::round(4 * spread(random))) : 1;
            const Vec3 shift = glm::round((moved ? 50.0 : 0.0) * Vec3{spread(random), spread(random), spread(random)});
            std::string formula;
            for (const char letter : std::string_view(example.formula)) {
                const int axis = letter - 'x';
                formula += axis >= 0 ? fmt::format("({}/{} - ({}))", letter, unit, shift[axis]) : std::string{letter};
            }
            const Clip clip = framed(formula).clip;
            EXPECT_GE(clip.radius / unit, example.least_radius) << formula;
            EXPECT_LE(clip.radius / unit, example.most_radius) << formula;
            for (const Vec3& point : example.shown) {
                EXPECT_LT(glm::distance(unit * (point + shift), clip.center), clip.radius) << formula;
            }
        }
    }
}

TEST(Framing, LooksFromASideThatShowsTheShape) {
    const auto view_of = [](const std::string& formula) {
        const Camera camera = framed(formula).camera;
        return glm::normalize(camera.position - camera.target);
    };
    const Vec3 usual = glm::normalize(Camera{}.position);
    EXPECT_LT(glm::distance(view_of("x^2 + y^2 + z^2 - 1"), usual), 1e-3);
    // From there, one sheet of this hyperboloid hides the other, and this plane is edge on.
    EXPECT_LT(std::abs(glm::dot(view_of("x*y + y*z + z*x - 1"), glm::normalize(Vec3{1}))), 0.6);
    EXPECT_GT(std::abs(glm::dot(view_of("4.107*x - 5.734*y"), glm::normalize(Vec3{4.107, -5.734, 0}))), 0.3);
    EXPECT_GT(std::abs(view_of("x").x), 0.5);
    // A body thinner than a sketch's spacing shows its broad side too.
    EXPECT_GT(std::abs(view_of("x^2/100 + y^2 + 100*z^2 - 1").z), 0.35);
    EXPECT_GT(std::abs(glm::dot(view_of("z = sqrt(x)"), glm::normalize(Vec3{-1, 0, 2}))), 0.4);
    // The tail opens towards negative x.
    EXPECT_LT(view_of("256*z^3 - 128*x^2*z^2 + 16*x^4*z + 144*x*y^2*z - 4*x^3*y^2 - 27*y^4").x, -0.3);

    const Camera given = open_scene(read_formula("x*y + y*z + z*x - 1"), {.overrides = {.view = Vec3{1}}}).scene.camera;
    EXPECT_LT(glm::distance(glm::normalize(given.position - given.target), glm::normalize(Vec3{1})), 1e-3);
}

TEST(Framing, FollowsASmallChangeWithoutAJump) {
    for (const Example& example : hard_examples) {
        const Scene before = framed(example.formula);
        EXPECT_EQ(framed(example.formula), before);
        Study study{before};
        std::string& formula = study.scene.surfaces[0].equation.text = "";
        for (const char letter : std::string_view(example.formula)) {
            formula += letter == 'z' ? "(1.01*z)" : std::string{letter};
        }
        frame_scene(study);
        const Clip& clip = study.scene.clip;
        EXPECT_NEAR(clip.radius / before.clip.radius, 1, 0.1) << formula;
        EXPECT_LT(glm::distance(clip.center, before.clip.center), 0.1 * clip.radius) << formula;
    }
}

TEST(Framing, ShowsWhatTheInequalitiesLeave) {
    const auto expect_around = [](const std::string& formula, const std::string& inequalities, const Vec3& center,
                                  double radius) {
        const Clip clip =
            open_bytes(fmt::format("[[surface]]\nequation = '{}'\n[clip]\ninequalities = [{}]", formula, inequalities))
                .scene.clip;
        EXPECT_GE(clip.radius, glm::distance(clip.center, center) + radius) << formula;
        EXPECT_LE(clip.radius, 2.5 * radius) << formula;
    };
    expect_around("((x - 50)^2 + y^2 + z^2 - 1)*(x^2 + y^2 + z^2 - 4)", "'x - 10'", {50, 0, 0}, 1);
    expect_around("z - x^2 - y^2", "'25 - z'", {0, 0, 13}, 13);
    expect_around("x^2 + y^2 + z^2 - 10000", "'z - 99.5'", {0, 0, 99.5}, 9.98);
    expect_around("z", "'1 - (x - 300)^2 - y^2'", {300, 0, 0}, 1);
    expect_around("x^2 + y^2 - z^2", "'z - 10', '12 - z'", {0, 0, 12}, 12);
    EXPECT_THAT(warnings(open_bytes(ball_toml + "[clip]\ninequalities = ['z - 2']")),
                ElementsAre(HasSubstr("no real point")));
}

TEST(Framing, ASurfacesOwnInequalitiesTrimItAlone) {
    const Clip clip =
        open_bytes(ball_toml + "[[surface]]\nequation = 'z'\ninequalities = ['1 - (x - 10)^2 - y^2']").scene.clip;
    EXPECT_NEAR(clip.center.x, 5, 0.3);
    EXPECT_NEAR(clip.radius, 6.8, 0.7);
}

TEST(Framing, SaysWhenThereIsNothing) {
    for (const char* formula : {"x^2 + y^2 + z^2 + 1", "(x^2 + y^2 + z^2 - 1)^2 + 1e-6", "3"}) {
        const OpenedScene opened = open_scene(read_formula(formula));
        EXPECT_THAT(warnings(opened), ElementsAre(HasSubstr("no real point"))) << formula;
        EXPECT_EQ(opened.scene.clip.radius, 2);
    }
    EXPECT_THAT(warnings(open_scene(read_formula("(x^2 + y^2 + z^2 + 1)*(z - 5)"))), IsEmpty());
}

TEST(Framing, KeepsWhatTheFileGives) {
    const std::string ball = "[[surface]]\nequation = '(x - 50)^2 + y^2 + z^2 = 1'\n";
    const Vec3 center{50, 0, 0};

    const Scene with_camera = open_bytes(ball + "[camera]\nposition = [60, 1, 2]").scene;
    EXPECT_TRUE((with_camera.camera == Camera{.position = {60, 1, 2}}));
    EXPECT_EQ(with_camera.clip.center, center);

    const Scene with_clip = open_bytes(ball + "[clip]\ncenter = [50, 0, 1]\nradius = 0.5\nshape = 'box'").scene;
    EXPECT_TRUE((with_clip.clip == Clip{Clip::Shape::box, {50, 0, 1}, 0.5}));
    EXPECT_THAT(share_of_view(with_clip.camera, {50, 0, 1}, 0.866), FillsTheView());

    for (const char* rest : {"[clip]\nradius = 1000", "[camera]\nfov = 5", "[camera]\nprojection = 'orthographic'",
                             "[camera]\ntarget = [50, 0, 0.05]", "[clip]\nshape = 'sphere'"}) {
        EXPECT_THAT(share_of_view(open_bytes(ball + rest).scene.camera, center, 1), FillsTheView()) << rest;
    }
}

TEST(Framing, SeveralSurfacesAndATransform) {
    const Clip clip = open_bytes(ball_toml + "[[surface]]\nequation = '(x - 10)^2 + y^2 + z^2 = 1'\n" +
                                 "[transform]\nmatrix = [[2, 0, 0], [0, 2, 0], [0, 0, 2]]\noffset = [1, 0, 0]")
                          .scene.clip;
    EXPECT_NEAR(clip.center.x, 2, 0.1);
    EXPECT_NEAR(clip.radius, 3.1, 0.1);
}

TEST(Framing, CanBeCancelled) {
    OpenedScene opened = open_bytes(ball_toml);
    const std::stop_source source;
    source.request_stop();
    EXPECT_THROW(frame_scene(opened, source.get_token()), Cancelled);
}

}  // namespace
}  // namespace zeroset::test
