#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Files for tests, read by other code than wrote them.
namespace zeroset::test {

// Removed, with all in it, at the end of its scope.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::string& path() const { return path_; }
    std::string operator/(const std::string& name) const { return path_ + "/" + name; }
    std::string write(const std::string& name, const std::string& bytes) const;  // Returns the file's path.
    std::vector<std::string> names() const;  // Of everything within, at any depth, sorted.

private:
    std::string path_;
};

class ScopedEnvironment {
public:
    ScopedEnvironment(const char* name, const std::string& value);
    ScopedEnvironment(const ScopedEnvironment&) = delete;
    ScopedEnvironment& operator=(const ScopedEnvironment&) = delete;
    ~ScopedEnvironment();

private:
    const char* name_;
    std::optional<std::string> old_;
};

bool is_installed(const std::string& program);  // Whether it is on the PATH.

std::string read_file(const std::string& path);

struct Image {
    int width = 0;
    int height = 0;
    bool has_alpha = false;
    std::vector<std::uint32_t> pixels;  // Bytes R, G, B, A.
    std::uint32_t at(int column, int row) const { return pixels.at(static_cast<std::size_t>(row) * width + column); }
    bool operator==(const Image&) const = default;
};
Image decode_png(const std::string& bytes);  // Through libpng, which verifies every checksum.

struct NumpyArray {
    std::string header;  // Without its padding.
    std::vector<double> values;
};
NumpyArray decode_npy(const std::string& bytes);

}  // namespace zeroset::test
