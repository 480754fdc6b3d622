#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/support/files.hpp"

namespace zeroset::test {

using Words = std::vector<std::string>;

struct Outcome {
    int status = 0;  // Minus the signal, if one ended the program.
    std::string out;
    std::string err;
    double cpu_seconds = 0;
    long peak_bytes = 0;
};

struct Circumstances {
    std::string input = {};
    std::string output_path = {};  // In place of capturing standard output.
    long most_file_bytes = 0;      // If not 0, as on a disk that fills up.
    std::string program = ZEROSET_PROGRAM;
    int signal = 0;  // Sent once a new file has appeared in the folder.
};

// Runs the real program in an empty folder, with no display and no settings.
class CommandLine : public ::testing::Test {
protected:
    Outcome run(const Words& words, const Circumstances& circumstances = {}) const;
    Outcome succeed(const Words& words, const Circumstances& circumstances = {}) const;
    Image image(const std::string& name) const { return decode_png(read_file(folder / name)); }

    TemporaryFolder folder;
};

inline std::string test_scene(const std::string& name) { return ZEROSET_SOURCE_DIR "/tests/scenes/" + name; }

}  // namespace zeroset::test
