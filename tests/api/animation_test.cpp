#include "app/api/animation.hpp"

#include <sys/stat.h>

#include <numeric>

#include "app/base/cancelled.hpp"
#include "app/base/child_process.hpp"
#include "tests/support/drawing.hpp"

namespace zeroset::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

TEST(SceneAt, TurnsAboutUpThroughTheTargetAndLoops) {
    Scene scene = ball_scene();
    scene.camera.target = {1, 2, 3};
    scene.camera.position = {6, 2, 4};
    scene.camera.up = {0, 0, 7};
    const Animation animation{.turntable = true, .frames = 4};
    EXPECT_TRUE(scene_at(scene, animation, 0) == scene);
    const std::array<Vec3, 4> expected{{{6, 2, 4}, {1, 7, 4}, {-4, 2, 4}, {1, -3, 4}}};
    for (int frame = 0; frame < 4; ++frame) {
        const Vec3 position = scene_at(scene, animation, frame / 3.0).camera.position;
        for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(position[axis], expected[frame][axis], 1e-12);
    }
}

TEST(SceneAt, SweepsReachBothEndsAndKeepWholeNumbersWhole) {
    Scene scene = ball_scene();
    scene.parameters.push_back({.name = "n", .value = 4, .min = 3, .max = 5, .integer = true});
    const Animation animation{.sweeps = {{"r", 0.1, 0.7}, {"n", 2, 7}}};
    EXPECT_EQ(scene_at(scene, animation, 0).parameters[0].value, 0.1);
    EXPECT_EQ(scene_at(scene, animation, 1).parameters[0].value, 0.7);
    EXPECT_EQ(scene_at(scene, animation, 0.25).parameters[1].value, 3);
    EXPECT_EQ(scene_at(scene, animation, 0).parameters[1].min, 2);
    EXPECT_EQ(scene_at(scene, animation, 1).parameters[1].max, 7);
    EXPECT_THROW(scene_at(scene, {.sweeps = {{"missing"}}}, 0), InputError);
}

class Film : public ExportTest {
protected:
    ExportReport shoot(const std::string& name, const Progress& progress = {}) {
        return export_animation(*renderer, scene, animation, folder / name, options, progress);
    }

    Scene scene = ball_scene();
    Animation animation{.sweeps = {{"r", 0.5, 1.5}}, .frames = 3, .frames_per_second = 10};
    PictureOptions options{{32, 32}, 1};
};
INSTANTIATE_TEST_SUITE_P(On, Film, both_backends(), backend_name);

class EncodedFilm : public Film {
protected:
    void SetUp() override {
        if (!is_installed("ffmpeg") || !is_installed("ffprobe")) GTEST_SKIP() << "needs ffmpeg";
        Film::SetUp();
    }

    // The pixels that are not the dark background, in each frame, as ffmpeg plays the film.
    std::vector<int> covered_pixels(const std::string& name, int pixels_a_frame, const char* filter = "null") {
        const TemporaryFolder scratch;
        ChildProcess({"ffmpeg", "-v", "error", "-i", "file:" + folder / name, "-vf", filter, "-f", "rawvideo",
                      "-pix_fmt", "gray", scratch / "raw"},
                     {})
            .finish();
        const std::string gray = read_file(scratch / "raw");
        EXPECT_EQ(gray.size() % pixels_a_frame, 0);
        std::vector<int> counts(gray.size() / pixels_a_frame);
        for (std::size_t i = 0; i < counts.size() * pixels_a_frame; ++i) {
            counts[i / pixels_a_frame] += static_cast<unsigned char>(gray[i]) > 50;
        }
        return counts;
    }

    std::string probe(const std::string& name, const std::string& entries) const {
        const TemporaryFolder scratch;
        ChildProcess({"sh", "-c", R"(ffprobe -v error -show_entries "$0" -of default=nw=1 "$1" >"$2")", entries,
                      folder / name, scratch / "answer"},
                     {})
            .finish();
        return read_file(scratch / "answer");
    }

    // Each frame's time in hundredths of a second, from the GIF's graphic control blocks.
    std::vector<int> gif_delays(const std::string& name) const {
        const std::string bytes = read_file(folder / name);
        const std::string_view block = "\x21\xF9\x04";
        std::vector<int> delays;
        for (std::size_t at = bytes.find(block); at != std::string::npos; at = bytes.find(block, at + 1)) {
            delays.push_back(static_cast<unsigned char>(bytes.at(at + 4)));
        }
        return delays;
    }
};
INSTANTIATE_TEST_SUITE_P(On, EncodedFilm, both_backends(), backend_name);

auto about_a_disc(double radius) {
    const double area = M_PI * radius * radius;
    return ::testing::AllOf(::testing::Gt(0.8 * area), ::testing::Lt(1.2 * area));
}

TEST_P(Film, EachPictureIsTheExportOfItsOwnScene) {
    animation.turntable = true;
    scene = ball_scene("(x - 1/4)^2 + y^2 + z^2 - r^2");
    shoot("f.png");
    EXPECT_THAT(folder.names(), ElementsAre("f-0000.png", "f-0001.png", "f-0002.png"));
    const Scene middle = load_file(folder / "f-0001.png").scene;
    EXPECT_TRUE(middle == scene_at(scene, animation, 0.5));
    export_picture(*renderer, middle, {folder / "still.png"}, options);
    EXPECT_TRUE(image("still.png") == image("f-0001.png"));
    EXPECT_FALSE(image("f-0000.png") == image("f-0001.png"));
}

TEST_P(Film, NumbersByPatternOrInAFolder) {
    animation.frames = 1;
    for (const char* name : {"a%02d.png", "b%d.PNG", "c100%.png", "folder"}) shoot(name);
    EXPECT_THAT(folder.names(), ElementsAre("a00.png", "b0.PNG", "c100%-0000.png", "folder", "folder/0000.png"));
}

TEST_P(Film, NamesThePicturesLeftFromALongerSeries) {
    animation.frames = 4;
    EXPECT_THAT(shoot("folder").warnings(), IsEmpty());
    EXPECT_THAT(shoot("f.png").warnings(), IsEmpty());
    animation.frames = 3;
    EXPECT_THAT(shoot("f.png").warnings(), ElementsAre(HasSubstr("f-0003.png is left")));
    animation.frames = 2;
    EXPECT_THAT(shoot("folder").warnings(),
                ElementsAre(HasSubstr("0002.png to " + folder / "folder/0003.png are left")));
    EXPECT_THAT(folder.names(), ::testing::Contains("folder/0003.png"));
}

TEST_P(EncodedFilm, AGifLastsAsLongAsAskedAtAnyRate) {
    options.size = {8, 8};
    for (const int rate : {10, 30, 50, 60, 120, 240}) {
        animation = {.sweeps = {{"r", 0.5, 1.5}}, .frames = rate / 5, .frames_per_second = rate};
        const ExportReport report = shoot("a.gif");
        const std::vector<int> delays = gif_delays("a.gif");
        EXPECT_NEAR(std::accumulate(delays.begin(), delays.end(), 0), 20, 1) << rate;
        EXPECT_THAT(delays, ::testing::Each(::testing::Ge(2))) << rate;
        EXPECT_EQ(report.warnings().size(), rate > 50 ? 1 : 0) << rate;
    }
}

TEST_P(EncodedFilm, AnMp4SaysThatItsColoursAreSrgb) {
    shoot("a.mp4");
    EXPECT_EQ(probe("a.mp4", "stream=color_space,color_transfer,color_primaries"),
              "color_space=bt709\ncolor_transfer=iec61966-2-1\ncolor_primaries=bt709\n");
}

TEST_P(EncodedFilm, PlaysAsGif) {
    shoot("a.gif");
    EXPECT_THAT(covered_pixels("a.gif", 32 * 32), ElementsAre(about_a_disc(4), about_a_disc(8), about_a_disc(12)));
}

TEST_P(EncodedFilm, ATransparentGifKeepsNothingOfEarlierFrames) {
    options.transparent = true;
    animation.sweeps = {{"r", 1.5, 0.5}};
    shoot("a.gif");
    EXPECT_THAT(covered_pixels("a.gif", 32 * 32, "alphaextract"),
                ElementsAre(about_a_disc(12), about_a_disc(8), about_a_disc(4)));
}

TEST_P(EncodedFilm, PlaysAsMp4OfOddSizeAndAwkwardName) {
    const std::string name = "-y 'a:b'; $(c) %d.mp4";
    options.size = {33, 31};
    shoot(name);
    EXPECT_THAT(folder.names(), ElementsAre(name));
    EXPECT_THAT(covered_pixels(name, 34 * 32), ElementsAre(about_a_disc(4), about_a_disc(8), about_a_disc(12)));
}

TEST_P(EncodedFilm, CancellingKeepsOldFilesAndLeavesNoNewOnes) {
    folder.write("a.mp4", "old");
    folder.write("f-0000.png", "old");
    for (const char* name : {"a.mp4", "a.gif", "f.png", "folder"}) {
        std::stop_source stop;
        const auto report = [&](double at) { at > 0.5 && stop.request_stop(); };
        EXPECT_THROW(shoot(name, {report, stop.get_token()}), Cancelled);
    }
    EXPECT_THAT(folder.names(), ElementsAre("a.mp4", "f-0000.png"));
    EXPECT_EQ(read_file(folder / "a.mp4") + read_file(folder / "f-0000.png"), "oldold");
}

TEST_P(Film, SaysWhenFfmpegIsMissingOrFails) {
    folder.write("a.mp4", "old");
    const TemporaryFolder programs;
    const ScopedEnvironment path("PATH", programs.path());
    EXPECT_THAT([&] { shoot("a.mp4"); }, ThrowsMessage<std::runtime_error>(HasSubstr("not installed")));
    ASSERT_EQ(chmod(programs.write("ffmpeg", "#!/bin/sh\necho no such encoder >&2\nexit 1\n").c_str(), 0700), 0);
    options.size = {512, 512};  // More than the connection holds.
    EXPECT_THAT([&] { shoot("a.mp4"); }, ThrowsMessage<std::runtime_error>(HasSubstr("no such encoder")));
    programs.write("ffmpeg", "#!/bin/sh\nexec /bin/cat >/dev/null\n");
    EXPECT_THAT([&] { shoot("a.mp4"); }, ThrowsMessage<std::runtime_error>(HasSubstr("without writing anything")));
    EXPECT_THAT(folder.names(), ElementsAre("a.mp4"));
    EXPECT_EQ(read_file(folder / "a.mp4"), "old");
}

TEST_P(Film, RefusesBeforeDrawing) {
    const Progress never{[](double) { ADD_FAILURE() << "a frame was drawn"; }};
    EXPECT_THROW(shoot("a.avi", never), InputError);
    options.transparent = true;
    EXPECT_THROW(shoot("a.mp4", never), InputError);
    scene = ball_scene("x^r - y");
    animation.sweeps = {{"r", 1, 65}};
    EXPECT_THROW(shoot("a.png", never), InputError);
    animation = {.turntable = true, .frames = 0};
    EXPECT_THROW(shoot("a.png", never), InputError);
    EXPECT_THAT(folder.names(), IsEmpty());
}

}  // namespace
}  // namespace zeroset::test
