#include "app/api/picture.hpp"

#include <cmath>
#include <random>

#include "app/base/cancelled.hpp"
#include "tests/support/drawing.hpp"

namespace zeroset::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// Noise does not compress, and so fills the writer's buffers; runs do the opposite.
TEST(PngWriter, LibpngReadsBackAnyPictureFromAnyBands) {
    std::mt19937 random(1);
    const TemporaryFolder folder;
    for (const Size size : {Size{1, 1}, {1, 700}, {799, 451}, {max_picture_side, 5}, {21845, 3}, {5461, 9}}) {
        for (const int kind : {0, 1, 2, 3}) {
            Image image{size.width, size.height, kind % 2 == 1, std::vector<std::uint32_t>(size.width * size.height)};
            std::uint32_t color = 0;
            for (std::uint32_t& pixel : image.pixels) {
                if (kind < 2 || random() % 100 == 0) color = random();
                pixel = image.has_alpha ? color : color | 0xff000000;
            }
            AtomicFile file(folder / "a.png");
            const RowSink write_rows = start_picture(file, PictureFormat::png, size, image.has_alpha, "");
            for (std::span<const std::uint32_t> rest = image.pixels; !rest.empty();) {
                const std::size_t count = (1 + random() % (rest.size() / size.width)) * size.width;
                write_rows(rest.first(count));
                rest = rest.subspan(count);
            }
            file.commit();
            EXPECT_TRUE(decode_png(read_file(folder / "a.png")) == image) << size.width << " wide, kind " << kind;
        }
    }
}

class Picture : public ExportTest {
protected:
    ExportReport draw(const Scene& scene, const PictureOptions& options, const Progress& progress = {}) {
        return export_picture(*renderer, scene, {folder / "a.png", folder / "d.npy", folder / "n.npy"}, options,
                              progress);
    }
    bool is_empty(const Scene& scene) {
        return export_picture(*renderer, scene, {folder / "a.png"}, {.size = {40, 40}, .samples = 1}).nothing_in_view;
    }
};
INSTANTIATE_TEST_SUITE_P(On, Picture, both_backends(), backend_name);

TEST_P(Picture, DepthAndNormalsAreThoseOfTheCentreRays) {
    const int width = 31;
    const int height = 20;
    const ExportReport report = draw(ball_scene("x^2 + (y - 1/4)^2 + (z - 1/2)^2 - 1"), {{width, height}, 4});
    EXPECT_THAT(report.warnings(), IsEmpty());
    const NumpyArray depth = decode_npy(read_file(folder / "d.npy"));
    const NumpyArray normals = decode_npy(read_file(folder / "n.npy"));
    EXPECT_EQ(depth.header, "{'descr': '<f8', 'fortran_order': False, 'shape': (20, 31), }");
    EXPECT_EQ(normals.header, "{'descr': '<f4', 'fortran_order': False, 'shape': (20, 31, 3), }");
    ASSERT_EQ(depth.values.size(), width * height);
    ASSERT_EQ(normals.values.size(), 3 * width * height);
    for (int pixel = 0; pixel < width * height; ++pixel) {
        const int row = pixel / width;
        const double y = (pixel % width + 0.5 - width / 2.0) * 4 / height - 0.25;
        const double z = -(row + 0.5 - height / 2.0) * 4 / height - 0.5;
        const double x = std::sqrt(1 - y * y - z * z);
        const Vec3 normal = std::isnan(x) ? Vec3{0} : Vec3{x, y, z};
        EXPECT_EQ(std::isinf(depth.values[pixel]), std::isnan(x));
        if (!std::isnan(x)) {
            EXPECT_NEAR(depth.values[pixel], 5 - x, 1e-3);
        }
        for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(normals.values[3 * pixel + axis], normal[axis], 1e-2);
    }
}

TEST_P(Picture, BandsJoinWithoutSeams) {
    const Size size{max_picture_side, 130};  // Three bands.
    const Scene scene = ball_scene("x^2 + y^2 + z^2 - 3.5");
    std::vector<double> fractions;
    export_picture(*renderer, scene, {folder / "a.png"}, {size, 2}, {[&](double at) { fractions.push_back(at); }});
    EXPECT_GE(fractions.size(), 6);
    EXPECT_TRUE(std::is_sorted(fractions.begin(), fractions.end()));
    EXPECT_EQ(fractions.back(), 1);

    export_picture(*renderer, scene, {folder / "whole.png"}, {{size.height, size.height}, 2});
    const Image wide = image("a.png");
    const Image whole = image("whole.png");
    const auto red = [](std::uint32_t pixel) { return static_cast<int>(pixel & 0xff); };
    for (int row = 8; row < size.height - 8; ++row) {
        EXPECT_NEAR(red(wide.at(size.width / 2, row)), red(whole.at(size.height / 2, row)), 6) << "row " << row;
    }
}

TEST_P(Picture, TransparentEdgesOweNothingToTheBackground) {
    Scene scene = ball_scene();
    draw(scene, {.size = {32, 32}, .samples = 16, .transparent = true});
    const Image on_dark = image("a.png");
    ASSERT_TRUE(on_dark.has_alpha);
    double coverage = 0;
    int partial = 0;
    for (const std::uint32_t pixel : on_dark.pixels) {
        coverage += (pixel >> 24) / 255.0;
        partial += pixel >> 24 != 0 && pixel >> 24 != 255;
    }
    EXPECT_NEAR(coverage, M_PI * 8 * 8, 3);
    EXPECT_GT(partial, 30);

    scene.lighting.background = {1, 0, 1};
    draw(scene, {.size = {32, 32}, .samples = 16, .transparent = true});
    const Image on_magenta = image("a.png");
    for (std::size_t i = 0; i < on_dark.pixels.size(); ++i) {
        if (on_dark.pixels[i] >> 24 == 0) continue;
        EXPECT_EQ(on_dark.pixels[i], on_magenta.pixels[i]);
    }
}

TEST_P(Picture, CarriesItsSceneAndSize) {
    Scene scene = ball_scene();
    scene.title = "Endraß \"octic\"\n$(date)";
    draw(scene, {{12, 7}, 1});
    const LoadedScene loaded = load_file(folder / "a.png");
    EXPECT_TRUE(loaded.scene == scene);
    EXPECT_EQ(loaded.size, (Size{12, 7}));
}

TEST_P(Picture, DrawsPartsWithoutAreaUnlessTurnedOff) {
    Scene scene = ball_scene("x^2 + y^2 + z^2");
    EXPECT_FALSE(is_empty(scene));
    EXPECT_NE(image("a.png").at(20, 20), image("a.png").at(0, 0));
    scene.parts_without_area = false;
    EXPECT_TRUE(is_empty(scene));
}

TEST_P(Picture, KnowsWhenNothingIsInView) {
    EXPECT_FALSE(is_empty(ball_scene()));
    EXPECT_TRUE(is_empty(ball_scene("x^2 + y^2 + z^2 + 1")));

    Scene only_axes = ball_scene("x - 3");
    only_axes.axes = true;
    EXPECT_TRUE(is_empty(only_axes));
    const Image axes = image("a.png");
    EXPECT_LT(std::count(axes.pixels.begin(), axes.pixels.end(), axes.at(0, 0)), 40 * 40);

    Scene wall = ball_scene("x");
    wall.camera.height = 1e-6;
    EXPECT_FALSE(is_empty(wall));
}

TEST_P(Picture, CancellingKeepsOldFilesAndLeavesNoNewOnes) {
    folder.write("a.png", "old");
    for (const double when : {0.25, 1.0}) {
        std::stop_source stop;
        const auto report = [&](double at) { at >= when&& stop.request_stop(); };
        EXPECT_THROW(draw(ball_scene(), {{16, 16}, 4}, {report, stop.get_token()}), Cancelled);
        EXPECT_THAT(folder.names(), ElementsAre("a.png"));
        EXPECT_EQ(read_file(folder / "a.png"), "old");
    }
}

TEST_P(Picture, OneBadPathChangesNoFile) {
    folder.write("a.png", "old");
    const PictureFiles files{folder / "a.png", folder / "d.npy", folder / "missing/n.npy"};
    EXPECT_THROW(export_picture(*renderer, ball_scene(), files, {{8, 8}, 1}), std::runtime_error);
    EXPECT_THAT(folder.names(), ElementsAre("a.png"));
    EXPECT_EQ(read_file(folder / "a.png"), "old");
}

TEST_P(Picture, RefusesWhatCannotBeDrawn) {
    EXPECT_THROW(draw(ball_scene(), {{0, 8}, 1}), InputError);
    EXPECT_THROW(draw(ball_scene(), {{8, max_picture_side + 1}, 1}), InputError);
    EXPECT_THROW(draw(ball_scene(), {{8, 8}, 0}), InputError);
    EXPECT_THROW(draw(ball_scene("x +"), {{8, 8}, 1}), InputError);
    EXPECT_THROW(export_picture(*renderer, ball_scene(), {folder / "a", folder / "./a"}, {{8, 8}, 1}), InputError);
    EXPECT_THAT(folder.names(), IsEmpty());
}

TEST(ExportReport, NamesEachShortfall) {
    const ExportReport report{.unsettled_pixels = 7, .marks_complete = false, .nothing_in_view = true};
    EXPECT_THAT(report.warnings(),
                ElementsAre(HasSubstr("in view"), HasSubstr("7 unsettled pixels"), HasSubstr("incomplete")));
}

}  // namespace
}  // namespace zeroset::test
