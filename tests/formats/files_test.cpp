#include <png.h>

#include <random>

#include "app/formats/png/text_chunk.hpp"
#include "app/formats/save.hpp"
#include "tests/formats/support.hpp"
#include "tests/support/files.hpp"

namespace zeroset::test {
namespace {

enum class Chunk { none, before_pixels, after_pixels };

// `side` rows and columns of pixels, stored without compression.
std::string picture(std::string toml, Chunk where, int side = 2) {
    std::string bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp self, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(self))->append(reinterpret_cast<char*>(data), size);
    };
    png_set_write_fn(png, &bytes, append, [](png_structp) {});
    png_set_IHDR(png, info, side, side, 8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, 0, 0);
    png_set_compression_level(png, 0);
    std::string keyword = png_scene_keyword;
    png_text text{PNG_ITXT_COMPRESSION_zTXt, keyword.data(), toml.data(), 0, toml.size(), nullptr, nullptr};
    if (where == Chunk::before_pixels) png_set_text(png, info, &text, 1);
    png_write_info(png, info);
    const std::vector<png_byte> row(side);
    for (int i = 0; i < side; ++i) png_write_row(png, row.data());
    if (where == Chunk::after_pixels) png_set_text(png, info, &text, 1);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return bytes;
}

TEST(Files, TextIsDecodedBeforeItIsRead) {
    const ReadScene opened = read_bytes("title = \"S\xFC\xDF \x80\"\r[[surface]]\requation = 'x\xB2 \x96 1'");
    EXPECT_EQ(opened.scene.title, "Süß €");
    EXPECT_EQ(expansion(opened), "x^2 - 1");
}

TEST(Files, KindIsToldByExtensionOrElseByContent) {
    const std::vector<std::tuple<std::string, std::string, SceneFormat>> cases{
        {"[[surface]]\nequation = 'x - 1'", "A.TOML", SceneFormat::toml},
        {"surface = [{ equation = \"x - 1\" }]", "-", SceneFormat::toml},
        {"# draw_surface\n[[surface]]\nequation = 'x - 1'", "a.txt", SceneFormat::toml},
        {"surface_equation=x-1", "A.JSURF", SceneFormat::jsurf},
        {"#jSurfer\nsurface_equation=x-1", "a", SceneFormat::jsurf},
        {"poly p = x - 1;\nsurface\n= p;", "A.PIC", SceneFormat::pic},
        {"rot_x = 0.1; surface = x - 1; draw_surface;", "a.surf", SceneFormat::pic},
        {"# A plane\n\nx = 1\n", "a.txt", SceneFormat::formula},
    };
    for (const auto& [text, name, format] : cases) {
        const ReadScene opened = read_bytes(text, name);
        EXPECT_EQ(opened.format, format) << text;
        EXPECT_EQ(expansion(opened), "x - 1") << text;
    }
}

TEST(Files, WhatIsNoSceneIsRefusedByName) {
    const TemporaryFolder folder;
    EXPECT_THAT(refusal([&] { load_file(folder / "none.toml"); }), HasSubstr("none.toml: cannot read"));
    EXPECT_THAT(refusal([&] { load_file(folder.path()); }), HasSubstr("cannot read"));
    EXPECT_THAT(refusal([&] { load_file(folder.write("big", std::string(max_file_bytes + 1, 'x'))); }),
                HasSubstr("8 MiB"));
    EXPECT_THAT(refusal(" \n"), HasSubstr("empty"));
    EXPECT_THAT(refusal(std::string("GIF89a\0\0\1", 9), "a.gif"), HasSubstr("neither text nor"));
    EXPECT_THAT(refusal("# note\n\n  x + ?", "a.txt"), StartsWith("a.txt:3:7:"));
    EXPECT_EQ(load_file(folder.write("Fläche 曲面.toml", ball_toml)).scene.surfaces.size(), 1U);
}

TEST(Files, PicturesCarryTheirScene) {
    const TemporaryFolder folder;
    const std::string toml = "title = 'Süß'\n" + ball_toml;
    for (const Chunk where : {Chunk::before_pixels, Chunk::after_pixels}) {
        const std::string large = picture(toml, where, 3000);
        ASSERT_GT(large.size(), max_file_bytes);
        const LoadedScene loaded = load_file(folder.write("large.png", large));
        EXPECT_EQ(loaded.scene.title, "Süß");
        EXPECT_EQ(loaded.format, SceneFormat::png);
    }
    EXPECT_THAT(refusal(picture(toml, Chunk::none), "a.png"), HasSubstr("holds no scene"));
    EXPECT_THAT(refusal(picture(toml, Chunk::before_pixels).substr(0, 60), "a.png"), HasSubstr("damaged"));
}

TEST(Files, DamagedFilesAreReadOrRefused) {
    const std::vector<std::pair<std::string, std::string>> samples{
        {"s.toml",
         "title = \"\\u00e9\"\n[parameters]\nn = { value = 2, integer = true }\n[[surface]]\n"
         "equation = \"\"\"\nx^n + \\\n y\"\"\"\ncolor = '#123'\n[clip.cut]\nnormal = [1, 0x2, 3e1] # é\n"},
        {"s.jsurf",
         "surface_equation=neg(a)^2^1*x+\\\n y\nsurface_parameter_a=1\nsurface_title=\\ud83d\\ude00\n"
         "scale_factor=0.5\nrotation_matrix=0 1 0 0 1 0 0 0 0 0 2 0 0 0 0 1\nlight_status_0=ON\n"},
        {"s.pic",
         "int i=7%3; poly p=x^2-y/2; if(i<2) goto a; p=z; a: surface=rotate(p,0.5,xAxis)+diff(p,x);"
         "clip=4; scale_x=2; filename=\"a\"+itostrn(2,i); draw_surface; plane=y; cut_with_plane;"},
    };
    std::mt19937 random(11);
    for (const auto& [name, sample] : samples) {
        int accepted = 0;
        constexpr int trials = 500;
        for (int trial = 0; trial < trials; ++trial) {
            std::string text = sample;
            for (unsigned edits = 1 + random() % 2; edits > 0; --edits) {
                const std::string piece = sample.substr(random() % sample.size(), random() % 3);
                const std::size_t at = random() % text.size();
                text.replace(at, random() % 3, piece);
            }
            try {
                const Scene scene = read_bytes(text, name).scene;
                ASSERT_TRUE(read_toml(to_toml(scene), name).scene == scene) << text;
                ++accepted;
            } catch (const InputError& error) {
                ASSERT_THAT(error.what(), StartsWith(name)) << text;
            }
        }
        EXPECT_GT(accepted, trials / 20) << name;
        EXPECT_LT(accepted, trials) << name;
    }
}

}  // namespace
}  // namespace zeroset::test
