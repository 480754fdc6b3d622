#include <gmock/gmock.h>

#include "tests/render/failing_backend.hpp"
#include "tests/render/support.hpp"

namespace zeroset::test {
namespace {

using Failure = FailingBackend::Failure;

class FailingGpu : public testing::TestWithParam<Failure> {};
INSTANTIATE_TEST_SUITE_P(Failures, FailingGpu, testing::Values(Failure::sticky, Failure::out_of_memory));

TEST_P(FailingGpu, GivesWayToTheCpuAndSaysWhy) {
    Renderer renderer(std::make_unique<FailingBackend>(GetParam(), 1), true);
    const Subject subject{lit_scene({cayley_cubic})};
    const Shot before = shoot(renderer, subject);
    ASSERT_TRUE(renderer.info().cuda);

    EXPECT_THROW(shoot(renderer, subject), GpuLost);
    EXPECT_FALSE(renderer.info().cuda);
    EXPECT_THAT(renderer.info().fallback_reason, testing::StartsWith("CUDA failed"));
    EXPECT_EQ(count_differences(shoot(renderer, subject), before, 2), 0);
}

TEST(GpuThatWasAskedFor, IsKeptAndGetsItsCodeAgainAfterAFailedAllocation) {
    Renderer renderer(std::make_unique<FailingBackend>(Failure::out_of_memory, 1), false);
    const Subject subject{lit_scene({cayley_cubic})};
    const Shot before = shoot(renderer, subject);

    EXPECT_THROW(shoot(renderer, subject), DeviceError);
    EXPECT_TRUE(renderer.info().cuda);
    EXPECT_EQ(count_differences(shoot(renderer, subject), before, 0), 0);
}

}  // namespace
}  // namespace zeroset::test
