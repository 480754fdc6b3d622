// Exports on a GPU that breaks down. The stand-in draws with the CPU, so the files must come out the same to the bit.
#include <algorithm>

#include "app/api/animation.hpp"
#include "tests/render/failing_backend.hpp"
#include "tests/support/drawing.hpp"

namespace zeroset::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Failure = FailingBackend::Failure;

class GpuLoss : public ::testing::TestWithParam<Failure> {
protected:
    static Renderer failing_after(int casts, bool may_fall_back = true) {
        return {std::make_unique<FailingBackend>(GetParam(), casts), may_fall_back};
    }

    static PictureFiles files_in(const TemporaryFolder& place) { return {place / "a.png", place / "d.npy"}; }

    void expect_finished_on_cpu(const ExportReport& report) const {
        const char* cause = GetParam() == Failure::sticky ? "illegal memory access" : "out of memory";
        EXPECT_THAT(report.warnings(), ElementsAre(AllOf(HasSubstr(cause), HasSubstr("CPU"))));
        ASSERT_EQ(folder.names(), expected.names());
        for (const std::string& name : folder.names()) {
            EXPECT_TRUE(read_file(folder / name) == read_file(expected / name)) << name;
        }
    }

    Renderer cpu{BackendChoice::cpu};
    TemporaryFolder expected;
    TemporaryFolder folder;
};
INSTANTIATE_TEST_SUITE_P(By, GpuLoss, ::testing::Values(Failure::sticky, Failure::out_of_memory),
                         [](const auto& test) { return test.param == Failure::sticky ? "StickyError" : "NoMemory"; });

TEST_P(GpuLoss, InAnyPassLeavesThePictureRight) {
    const PictureOptions options{{40, 30}, 3};
    export_picture(cpu, ball_scene(), files_in(expected), options);
    for (int pass = 0; pass < options.samples; ++pass) {
        Renderer renderer = failing_after(pass);
        expect_finished_on_cpu(export_picture(renderer, ball_scene(), files_in(folder), options));
    }
}

TEST_P(GpuLoss, InALaterBandRepeatsOnlyThatBand) {
    const PictureOptions options{{max_picture_side, 66}, 2};  // Two bands.
    const Scene scene = ball_scene("x^2 + y^2 + z^2 - 3.9");
    export_picture(cpu, scene, {expected / "a.png"}, options);
    Renderer renderer = failing_after(3);
    std::vector<double> fractions;
    const Progress progress{[&](double at) { fractions.push_back(at); }};
    expect_finished_on_cpu(export_picture(renderer, scene, {folder / "a.png"}, options, progress));
    EXPECT_EQ(std::ranges::count(fractions, 0.25), 1);
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
}

TEST_P(GpuLoss, InAFilmLeavesEveryFrameRight) {
    const Animation animation{.turntable = true, .sweeps = {{"r", 0.5, 1.5}}, .frames = 3};
    const PictureOptions options{{32, 32}, 2};
    export_animation(cpu, ball_scene(), animation, expected.path(), options);
    Renderer renderer = failing_after(3);  // In the middle of the middle frame.
    expect_finished_on_cpu(export_animation(renderer, ball_scene(), animation, folder.path(), options));
}

TEST_P(GpuLoss, WhereCudaWasAskedForIsAnErrorThatChangesNoFile) {
    folder.write("a.png", "old");
    Renderer renderer = failing_after(1, false);
    EXPECT_THROW(export_picture(renderer, ball_scene(), files_in(folder), {{16, 16}, 2}), std::runtime_error);
    EXPECT_THAT(folder.names(), ElementsAre("a.png"));
    EXPECT_EQ(read_file(folder / "a.png"), "old");
}

}  // namespace
}  // namespace zeroset::test
