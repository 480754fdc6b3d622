#include <glm/common.hpp>

#include <numbers>

#include "app/api/picture.hpp"
#include "tests/api/opening.hpp"
#include "tests/support/drawing.hpp"

// Points, labels, axes and curves, from a scene's text to its pixels.
namespace zeroset::test {
namespace {

// A page that is 4 units high, with y to the right and z upwards.
const std::string page_toml = R"(
[clip]
radius = 2
[camera]
position = [5, 0, 0]
projection = "orthographic"
height = 4
[lighting]
background = "#ffffff"
)";

// Where some pixels differ from others, in parts of the picture's height from its top left corner.
struct Blot {
    double area = 0;  // Weighted by how much they differ.
    glm::dvec2 middle{0};
};

Blot blot_of(const Image& image, const Image& without) {
    Blot blot;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const auto green = [&](const Image& each) { return static_cast<int>(each.at(x, y) >> 8 & 255); };
            const double cover = std::abs(green(image) - green(without)) / 255.0;
            blot.area += cover;
            blot.middle += cover * glm::dvec2(x + 0.5, y + 0.5);
        }
    }
    return {blot.area / image.height / image.height, blot.middle / (blot.area * image.height)};
}

class Figure : public ExportTest {
protected:
    Image draw(const std::string& toml, Size size = {400, 400}, bool transparent = false) {
        const PictureOptions options{.size = size, .samples = 1, .transparent = transparent};
        warnings = export_picture(*renderer, open_bytes(toml), {folder / "a.png"}, options).warnings();
        return image("a.png");
    }
    Blot added_by(const std::string& more, const std::string& toml, Size size = {400, 400}) {
        const Image without = draw(toml, size);
        return blot_of(draw(toml + more, size), without);
    }

    std::vector<std::string> warnings;
};
INSTANTIATE_TEST_SUITE_P(On, Figure, both_backends(), backend_name);

TEST_P(Figure, ADotHasItsPlaceAndSize) {
    const Blot dot = added_by("[[point]]\nposition = [0, 1.5, 1]\nsize = 50\n", ball_toml + page_toml);
    EXPECT_NEAR(dot.area, std::numbers::pi * 0.025 * 0.025, 4e-5);
    EXPECT_NEAR(dot.middle.x, 0.875, 1e-3);
    EXPECT_NEAR(dot.middle.y, 0.25, 1e-3);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_P(Figure, AHiddenPointIsHollow) {
    const auto middle_with = [&](const std::string& position) {
        return draw(ball_toml + page_toml + "[[point]]\nsize = 50\nposition = " + position).at(200, 200);
    };
    EXPECT_EQ(middle_with("[1, 0, 0]"), 0xff000000);
    EXPECT_GT(middle_with("[-1, 0, 0]") & 255, 128);
}

// The larger picture takes two bands, and the label lies across their seam.
TEST_P(Figure, APreviewPredictsThePrint) {
    const std::string scene = "type_size = 80\n" + ball_toml + page_toml;
    const std::string label = "[[point]]\nposition = [0, 1.2, -1.3]\nsize = 0\nlabel = 'α_1^2'\n";
    const Blot preview = added_by(label, scene), print = added_by(label, scene, {1600, 1600});
    EXPECT_GT(preview.area, 3e-4);
    EXPECT_NEAR(print.area / preview.area, 1, 0.03);
    EXPECT_LT(glm::distance(print.middle, preview.middle), 0.005);
}

// Above and to the right of this point, where a label would go first, is the ball's outline.
TEST_P(Figure, ALabelKeepsOffTheInk) {
    const std::string scene = "type_size = 60\n" + ball_toml + page_toml + "preset = 'ink'\n";
    const Image plain = draw(scene);
    const Image labelled = draw(scene + "[[point]]\nposition = [1, 0.62, 0.62]\nsize = 0\nlabel = 'M'\n");
    EXPECT_GT(blot_of(labelled, plain).area, 2e-4);
    for (std::size_t i = 0; i < plain.pixels.size(); ++i) {
        if (plain.pixels[i] == 0xff000000) {
            ASSERT_EQ(labelled.pixels[i], plain.pixels[i]) << i;
        }
    }
}

TEST_P(Figure, DotsAreOpaqueOnATransparentPicture) {
    const Image picture =
        draw(ball_toml + page_toml + "[[point]]\nposition = [0, 1.5, 1]\nsize = 50\n", {400, 400}, true);
    EXPECT_EQ(picture.at(350, 100), 0xff000000);
    EXPECT_EQ(picture.at(350, 300) >> 24, 0);
}

TEST_P(Figure, SingularPointsAreMarkedWhereTheyAre) {
    const std::string cone = "[[surface]]\nequation = '(y - 1/2)^2 + x^2 = (z + 1/4)^2'\n" + page_toml;
    const Image plain = draw(cone), marked = draw("singular_points = 'marked'\n" + cone);
    EXPECT_LT(glm::distance(blot_of(marked, plain).middle, {0.625, 0.5625}), 0.004);
    EXPECT_GT(blot_of(draw("singular_points = 'labelled'\n" + cone), marked).area, 5e-5);
}

TEST_P(Figure, ASpaceCurveHasItsWidthAtAnySize) {
    const std::string ring = "[[surface]]\nequation = 'ideal(x^2 + y^2 + z^2 - 1, y^2 + z^2 - 1)'\nwidth = 20\n";
    for (const int side : {200, 800}) {
        const Image picture = draw(ring + page_toml + "preset = 'ink'\n", {side, side});
        EXPECT_THAT(warnings, IsEmpty());
        Image blank = picture;
        std::ranges::fill(blank.pixels, 0xffffffff);
        EXPECT_NEAR(blot_of(picture, blank).area / (0.02 * std::numbers::pi / 2), 1, 0.1) << side;
    }
}

TEST_P(Figure, AFlatCurveKeepsItsIsolatedPoint) {
    const auto flat = [](const std::string& equation) {
        return "flat = true\n[clip]\nradius = 2\n[camera]\nheight = 5\n[[surface]]\nequation = '" + equation + "'\n";
    };
    const Blot dot = blot_of(draw(flat("(x^2 + y^2 - 3)((x - 1)^2 + (y - 1/2)^2)")), draw(flat("x^2 + y^2 - 3")));
    EXPECT_LT(glm::distance(dot.middle, {0.7, 0.4}), 0.002);
}

// A line passes behind the ball, whose outline is 2 units wide.
TEST_P(Figure, AHiddenCurveIsDashedOnRequest) {
    const std::string scene =
        ball_toml + "[[surface]]\nequation = 'x + 1.5 = z = 0'\n" + page_toml + "preset = 'ink'\n";
    const auto dashes_in = [](const Image& picture) {
        int count = 0;
        for (int x = 110; x < 290; ++x) count += picture.at(x, 200) != picture.at(x + 1, 200);
        return count / 2;
    };
    EXPECT_EQ(dashes_in(draw(scene)), 0);
    EXPECT_NEAR(dashes_in(draw(scene + "hidden_lines = true")), 180 / (0.4 * 27), 1.5);
}

TEST(FramedCurves, AreNotSeenEdgeOn) {
    const Camera camera = open_bytes("[[surface]]\nequation = 'x^2 + y^2 + z^2 - 1 = 5z - 2.8x = 0'").scene.camera;
    const Vec3 normal = glm::normalize(Vec3{-2.8, 0, 5});
    EXPECT_GT(std::abs(glm::dot(glm::normalize(camera.position - camera.target), normal)), 0.6);
}

TEST(Curves, SayWhichKeysDoNothingForThem) {
    EXPECT_THAT(warnings(open_bytes("singular_points = 'marked'\n[[surface]]\nequation = 'x = y = 0'\ncolor_by = 'z'")),
                ElementsAre(HasSubstr("does not colour a curve"), HasSubstr("are not marked")));
}

TEST(FramedCurves, HoldTheirOvalsAndIsolatedPoints) {
    const auto holds = [](const std::string& toml, const Vec3& point, double most_radius) {
        const Clip clip = open_bytes(toml).scene.clip;
        return glm::distance(clip.center, point) < clip.radius && clip.radius < most_radius;
    };
    EXPECT_TRUE(holds("[[surface]]\nequation = '(x - 100)^2 + y^2 - 1 = z - 7 = 0'", {101, 0, 7}, 2));
    EXPECT_TRUE(holds("[[surface]]\nequation = 'ideal(y - x^2, z - x^3)'", {0.5, 0.25, 0.125}, 4));
    EXPECT_THAT(warnings(open_bytes("[[surface]]\nequation = 'ideal(y - x^2, z - x^3)'")), IsEmpty());
    EXPECT_TRUE(holds("flat = true\n[[surface]]\nequation = 'y^2 = x^2 (x - 10)'", {0, 0, 0}, 40));
    EXPECT_TRUE(holds("flat = true\n[[surface]]\nequation = '(x - 30)^2 + (y + 40)^2'", {30, -40, 0}, 20));
}

}  // namespace
}  // namespace zeroset::test
