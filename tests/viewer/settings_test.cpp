#include "app/viewer/core/settings.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "tests/support/files.hpp"

namespace zeroset::viewer {
namespace {

TEST(Settings, ReadBackAsTheyWereWritten) {
    Settings settings{.window = {900, 700}, .tour_after = 2.5, .draft = "/state/a b.toml"};
    settings.draft_follows = settings.keep_z_up = true;
    for (int i = 0; i < 20; ++i) settings.note_recent("/Flächen/ " + std::to_string(i % 12));
    EXPECT_EQ(settings.recent.size(), Settings::most_recent);
    EXPECT_EQ(settings.recent.front(), "/Flächen/ 7");
    EXPECT_EQ(parse_settings(format_settings(settings)), settings);
    for (const char* path : {"/Fl\xE4"
                             "chen",
                             "/it's \"a\"\\b", "/two\nlines\t\x01", "/曲面\u00a0\u2028"}) {
        settings.note_recent(settings.draft = path);
        EXPECT_EQ(parse_settings(format_settings(settings)), settings) << format_settings(settings);
    }
}

TEST(Settings, DamageNeverGivesUnusableValues) {
    std::mt19937 random{2};
    for (int round = 0; round < 500; ++round) {
        std::string text = format_settings({});
        text[random() % text.size()] = "-0 9\ne."[random() % 7];
        const Settings settings = parse_settings(text);
        EXPECT_GE(std::min(settings.window.width, settings.window.height), 100) << text;
        EXPECT_GT(settings.tour_after, 0) << text;
    }
}

class SettingsFiles : public testing::Test {
protected:
    SettingsFiles() { std::filesystem::create_directories(folder / "zeroset"); }
    const test::TemporaryFolder folder;
    const test::ScopedEnvironment config{"XDG_CONFIG_HOME", folder.path()};
};

TEST_F(SettingsFiles, ANewerVersionsFileIsLeftAlone) {
    const std::string newer = "version = 2\nwindow = [500, 500]\n";
    const std::string path = folder.write("zeroset/viewer.toml", newer);
    EXPECT_EQ(load_settings(), Settings{});
    store_settings({});
    EXPECT_EQ(test::read_file(path), newer);
}

TEST_F(SettingsFiles, ADamagedFileIsSetAside) {
    const std::string path = folder.write("zeroset/viewer.toml", "tour_after 20");
    EXPECT_EQ(load_settings(), Settings{});
    store_settings({.tour_after = 7});
    EXPECT_EQ(load_settings().tour_after, 7);
    EXPECT_EQ(test::read_file(path + ".damaged"), "tour_after 20");
}

TEST_F(SettingsFiles, ViewerConfCountsWhileItIsTheLaterFile) {
    const std::string conf =
        folder.write("zeroset/viewer.conf",
                     "version 1\nwindow 900 700\nnonsense\ntour-after 2.5\ndraft /a b\nrecent /\xE4\nrecent /c\n");
    EXPECT_EQ(load_settings(),
              (Settings{.window = {900, 700}, .tour_after = 2.5, .draft = "/a b", .recent = {"/\xE4", "/c"}}));
    store_settings({.tour_after = 7});
    EXPECT_EQ(load_settings(), Settings{.tour_after = 7});
    std::filesystem::last_write_time(conf, std::filesystem::last_write_time(conf) + std::chrono::hours(1));
    EXPECT_EQ(load_settings().tour_after, 2.5);
}

}  // namespace
}  // namespace zeroset::viewer
