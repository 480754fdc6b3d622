#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "tests/fuzz/targets.hpp"

namespace zeroset {
namespace {

// The fuzzers' seeds and past findings. A file's name says whether it is to be refused.
void replay(const std::string& reader, bool (*target)(std::string_view)) {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(ZEROSET_SOURCE_DIR "/tests/fuzz/inputs/" + reader)) {
        const std::string name = entry.path().filename().string();
        SCOPED_TRACE(name);
        std::ifstream file(entry.path(), std::ios::binary);
        const std::string bytes(std::istreambuf_iterator<char>(file), {});
        EXPECT_NO_THROW(EXPECT_EQ(target(bytes), !name.starts_with("refused-")));
        ++count;
    }
    EXPECT_GT(count, 0);
}

TEST(FuzzInputs, Formula) { replay("formula", fuzz_formula); }
TEST(FuzzInputs, Toml) { replay("toml", fuzz_toml); }
TEST(FuzzInputs, Jsurf) { replay("jsurf", fuzz_jsurf); }
TEST(FuzzInputs, Pic) { replay("pic", fuzz_pic); }

}  // namespace
}  // namespace zeroset
