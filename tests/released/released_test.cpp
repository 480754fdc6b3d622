// Opens every file in the folders beside this one, each of which holds what one release wrote.
#include <filesystem>

#include "app/api/open.hpp"
#include "app/formats/load.hpp"
#include "app/formats/png/text_chunk.hpp"
#include "app/formats/save.hpp"
#include "app/render/autotune.hpp"
#include "app/viewer/core/settings.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace zeroset::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> released_files() {
    std::vector<fs::path> paths;
    for (const auto& release : fs::directory_iterator(ZEROSET_SOURCE_DIR "/tests/released")) {
        if (!release.is_directory()) continue;
        for (const auto& file : fs::directory_iterator(release)) paths.push_back(file);
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

class Released : public testing::TestWithParam<fs::path> {
protected:
    // A scene is whole if writing it again gives the text that the release wrote.
    static void check_scene(const std::string& written) {
        const OpenedScene opened = open_scene(load_file(GetParam()));
        EXPECT_THAT(warnings(opened), IsEmpty());
        EXPECT_EQ(to_toml(opened.scene, opened.size), written);
    }

    void check_tuning() const {
        const Renderer renderer(BackendChoice::cpu);
        const std::string device = "2 threads, fma3+avx2";
        std::string text = bytes_;
        install("tuning.toml", text.replace(text.find(device), device.size(), "Another device"));
        remember_tuning(renderer, {8, 8});
        EXPECT_THAT(read_file(config_ / "zeroset/tuning.toml"), HasSubstr("Another device"));

        // The sample's block is the default, so only another shows that the entry is read.
        text = bytes_;
        text.replace(text.find("0, 0"), 4, "16, 8");
        install("tuning.toml", text.replace(text.find(device), device.size(), renderer.info().device));
        EXPECT_EQ(with_remembered_tuning(renderer), (Tuning{16, 8}));
    }

    void check_viewer_settings() const {
#ifdef ZEROSET_HAS_VIEWER
        const viewer::Settings expected{.window = {1280, 820}, .tour_after = 20, .recent = {
                                            "/home/me/lesson one.toml"
                                        }};
        const std::string conf = install("viewer.conf", bytes_);
        EXPECT_EQ(viewer::load_settings(), expected);
        viewer::store_settings(viewer::load_settings());
        EXPECT_EQ(read_file(conf), bytes_);
        fs::remove(conf);
        EXPECT_EQ(viewer::load_settings(), expected);
#else
        GTEST_SKIP() << "built without the viewer";
#endif
    }

    std::string install(const std::string& name, const std::string& bytes) const {
        fs::create_directories(config_ / "zeroset");
        return config_.write("zeroset/" + name, bytes);
    }

    const std::string bytes_ = read_file(GetParam());
    const TemporaryFolder config_;
    const ScopedEnvironment config_home_{"XDG_CONFIG_HOME", config_.path()};
};

TEST_P(Released, OpensWhole) {
    const fs::path& path = GetParam();
    if (path.filename() == "viewer.conf") return check_viewer_settings();
    if (path.filename() == "tuning.toml") return check_tuning();
    if (path.extension() == ".toml") return check_scene(bytes_);
    ASSERT_EQ(path.extension(), ".png") << "no check knows this kind of file";
    check_scene(read_png_text(bytes_, nullptr, "zeroset-scene", max_file_bytes, path).value_or("no scene"));
}

std::string name_of(const testing::TestParamInfo<fs::path>& file) {
    std::string name = file.param.parent_path().filename() / file.param.filename();
    std::replace_if(
        name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    return name;
}

INSTANTIATE_TEST_SUITE_P(Files, Released, testing::ValuesIn(released_files()), name_of);

}  // namespace
}  // namespace zeroset::test
