#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "app/api/open.hpp"
#include "app/render/renderer.hpp"
#include "tests/api/opening.hpp"
#include "tests/support/files.hpp"

namespace zeroset::test {
namespace {

int difference(std::uint32_t a, std::uint32_t b) {
    int most = 0;
    for (const unsigned shift : {0, 8, 16}) {
        most =
            std::max(most, std::abs(static_cast<int>((a >> shift) & 0xFFU) - static_cast<int>((b >> shift) & 0xFFU)));
    }
    return most;
}

// The share of pixels that differ by more than `tolerance` from all nine nearest pixels of the reference.
double share_differing(const Image& image, const Image& reference, int tolerance) {
    int differing = 0;
    for (int i = 0; i < image.width * image.height; ++i) {
        int least = 255;
        for (int near = 0; near < 9; ++near) {
            const int column = std::clamp(i % image.width + near % 3 - 1, 0, image.width - 1);
            const int row = std::clamp(i / image.width + near / 3 - 1, 0, image.height - 1);
            least = std::min(least, difference(image.pixels[i], reference.at(column, row)));
        }
        differing += least > tolerance ? 1 : 0;
    }
    return static_cast<double>(differing) / (image.width * image.height);
}

std::uint32_t pixel_of(const glm::uvec3& bytes) { return bytes.r | bytes.g << 8U | bytes.b << 16U; }

Image decode_ppm(const std::string& bytes) {
    Image image;
    std::string magic;
    std::istringstream(bytes) >> magic >> image.width >> image.height;
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes.at(i)); };
    for (std::size_t i = bytes.size() - 3 * image.width * image.height; i < bytes.size(); i += 3) {
        image.pixels.push_back(pixel_of({byte(i), byte(i + 1), byte(i + 2)}));
    }
    return image;
}

class ImportedPictures : public testing::TestWithParam<BackendChoice> {
protected:
    void SetUp() override {
        renderer_ =
            std::make_unique<Renderer>(GetParam() == BackendChoice::cpu ? GetParam() : BackendChoice::automatic);
        if (GetParam() == BackendChoice::cuda && !renderer_->info().cuda)
            GTEST_SKIP() << renderer_->info().fallback_reason;
    }

    Image draw(const OpenedScene& opened, Size size) {
        Image image{size.width, size.height, true, std::vector<std::uint32_t>(size.width * size.height)};
        renderer_->draw({opened.scene, *opened.geometry(), size}, {.pixels = image.pixels.data()});
        return image;
    }

private:
    std::unique_ptr<Renderer> renderer_;
};

TEST_P(ImportedPictures, JsurfBallIsShadedByJsurfsRules) {
    constexpr int side = 48;
    const OpenedScene opened = open_bytes(
        "surface_equation=x^2+(y-3)^2+z^2-25\nscale_factor=1\nrotation_matrix=0 -1 0 0 1 0 0 0 0 0 1 0 0 0 0 1\n"
        "camera_transform=1 0 0 0 0 1 0 0 0 0 1 -1 0 0 0 1\nbackground_color=0 0 1\nfront_material_color=1 0.5 0.2\n"
        "front_material_diffuse_intensity=0.7\nfront_material_shininess=9\n"
        "light_status_1=ON\nlight_position_1=-1 2 1\nlight_color_1=1 1 0.5\nlight_intensity_1=0.8\n",
        "ball.jsurf");
    Image expected{side, side, false, {}};
    for (int i = 0; i < side * side; ++i) {
        const int row = i / side;
        const Vec3 across{2.0 * (i % side) / (side - 1) - 1.3, 1 - 2.0 * row / (side - 1), 0};
        const double rise = 0.25 - glm::dot(across, across);
        Color color{0, 0, 1};
        if (rise > 0) {
            const Vec3 normal = 2.0 * (across + Vec3{0, 0, std::sqrt(rise)});
            const Vec3 light = glm::normalize(Vec3{-1, 2, 1} - (Vec3{0.3, 0, -1} + normal / 2.0));
            const double shine = 0.9 * std::pow(glm::dot(normal, glm::normalize(light + Vec3{0, 0, 1})), 9);
            const Color paint{1, 0.5, 0.2};
            const Color lit = Color{0.8, 0.8, 0.4} * (paint * 0.7 * glm::dot(normal, light) + shine);
            color = 0.1 * paint + (glm::dot(normal, light) > 0 ? lit : Color{0});
        }
        expected.pixels.push_back(pixel_of(glm::round(255.0 * glm::min(color, 1.0))));
    }
    EXPECT_EQ(share_differing(draw(opened, {side, side}), expected, 1), 0);
}

TEST_P(ImportedPictures, ScriptsLookAsInSurf) {
    const std::string start =
        "width = 96; height = 72; surface = x^3 + y^2*z - 0.3*x*y + z^2 - 20;"
        "rot_x = 0.4; rot_y = 0.7; rot_z = 0.2; center_x = 1; radius = 8;";
    const TemporaryFolder folder;
    for (const char* rest : {
             "",
             "width = 50; perspective = central; scale_x = 0.7; origin_y = 1; first = scale; third = translate;",
             "scale_x = -1; depth_cueing = no; normalize_factor = 1.3; light5_vol = 40; light5_red = 0;",
             "surface = rotate(rotate(surface, 0.5, xAxis), 0.3, yAxis); surface2 = x + 1; diffuse2 = 20; clip = cube;",
             "clip = user; clip_surface = 50 - x^2 - y^2; clip_surface2 = z + 3; background_blue = 200;",
             "clip = none; perspective = central; clip_front = 6;",
             "clip = tetrahedron; radius = 5;",
             "clip = octahedron;",
             "clip = dodecahedron;",
             "clip = icosahedron;",
             "clip = cylinder; radius = 5;",
             "illumination = 15; transparence = 50;",
         }) {
        const std::string script =
            start + rest + "draw_surface; color_file_format = ppm; filename = \"surf.ppm\"; save_color_image;";
        folder.write("a.pic", script);
        const std::string command = "cd '" + folder.path() + "' && rm -f surf.ppm && surf-alggeo -n a.pic > log 2>&1";
        const int status = std::system(command.c_str());
        if (WEXITSTATUS(status) == 127) GTEST_SKIP() << "surf-alggeo is not installed";
        const Image reference = decode_ppm(read_file(folder / "surf.ppm"));
        const Image image = draw(open_bytes(script, "a.pic"), {reference.width, reference.height});
        EXPECT_LT(share_differing(image, reference, 24), 0.002) << rest;
        EXPECT_LT(std::count(reference.pixels.begin(), reference.pixels.end(), reference.pixels[0]), 0.97 * 96 * 72);
    }
}

INSTANTIATE_TEST_SUITE_P(, ImportedPictures, testing::Values(BackendChoice::cpu, BackendChoice::cuda),
                         [](const auto& test) { return test.param == BackendChoice::cpu ? "Cpu" : "Cuda"; });

}  // namespace
}  // namespace zeroset::test
