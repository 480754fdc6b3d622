#include "app/render/stamper.hpp"

#include <climits>
#include <random>

#include "tests/render/support.hpp"

namespace zeroset::test {
namespace {

ZEROSET_ON_EACH_BACKEND(Stamps);

TEST(Over, MixesByStraightAlpha) {
    EXPECT_EQ(over(0x00123456, blue), blue);
    EXPECT_EQ(over(green, blue), green);
    EXPECT_EQ(over(0x330000ff, blue), 0xffcc0033);
    EXPECT_EQ(over(0x33123456, 0), 0x33123456U);
    EXPECT_EQ(over(0x800000ff, 0x80ff0000), 0xc05500aa);
}

// Over many frames, so that the pictures that the back end keeps are shared, dropped and replaced.
TEST_P(Stamps, GoOverABandInOrder) {
    const auto backend = GetParam() == BackendChoice::cuda ? make_cuda_backend() : make_cpu_backend();
    constexpr PixelRect area{0, 21, 70, 37};
    std::mt19937 random(3);
    const auto between = [&](int least, int most) { return std::uniform_int_distribution(least, most)(random); };
    const auto noise = [&](int count) {
        std::vector<Pixel> pixels(count);
        for (Pixel& pixel : pixels) pixel = random();
        return pixels;
    };
    Stamper stamper;
    std::vector<Stamp> stamps(12);
    for (int frame = 0; frame < 30; ++frame) {
        for (Stamp& stamp : stamps) {
            if (frame == 0 || between(0, 3) == 0) {
                stamp = {0, 0, between(1, 40), between(1, 40), {}};
                stamp.pixels = std::make_shared<std::vector<Pixel>>(noise(stamp.width * stamp.height));
            }
        }
        stamps[1] = stamps[0];
        std::vector<Pixel> pixels = noise(area.width * area.height);
        std::vector<Pixel> expected = pixels;
        for (Stamp& stamp : stamps) {
            stamp.x = between(-40, 80);
            stamp.y = between(-20, 70);
            for (int i = 0; i < stamp.width * stamp.height; ++i) {
                const int x = stamp.x + i % stamp.width, y = stamp.y + i / stamp.width;
                if (!area.holds(x, y)) continue;
                Pixel& pixel = expected[(y - area.y) * area.width + x];
                pixel = over((*stamp.pixels)[i], pixel);
            }
        }
        std::vector<Stamp> all = stamps;
        all.push_back({INT_MAX, INT_MIN, stamps[0].width, stamps[0].height, stamps[0].pixels});

        const std::size_t bytes = pixels.size() * sizeof(Pixel);
        auto* copy = reinterpret_cast<Pixel*>(backend->reserve(Buffer::pixels, bytes));
        backend->upload(copy, pixels.data(), bytes);
        FrameStats stats;
        stamper.stamp(all, area, copy, *backend, {}, stats);
        backend->download(pixels.data(), copy, bytes);
        ASSERT_TRUE(pixels == expected) << frame;
    }
}

}  // namespace
}  // namespace zeroset::test
