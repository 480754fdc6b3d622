#include "tests/support/files.hpp"

#include <png.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace zeroset::test {
namespace {

void require(bool condition, const std::string& complaint) {
    if (!condition) throw std::runtime_error(complaint);
}

template <class Real>
std::vector<double> values_of(std::string_view bytes) {
    require(bytes.size() % sizeof(Real) == 0, "the array ends within a value");
    std::vector<Real> values(bytes.size() / sizeof(Real));
    std::memcpy(values.data(), bytes.data(), bytes.size());
    return {values.begin(), values.end()};
}

}  // namespace

TemporaryFolder::TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "zeroset-test-XXXXXX") {
    require(mkdtemp(path_.data()) != nullptr, "cannot make " + path_);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::write(const std::string& name, const std::string& bytes) const {
    std::string path = *this / name;
    std::filesystem::create_directories(std::filesystem::path(path).parent_path());
    require((std::ofstream(path, std::ios::binary) << bytes << std::flush).good(), "cannot write " + path);
    return path;
}

std::vector<std::string> TemporaryFolder::names() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path_)) {
        names.push_back(entry.path().lexically_relative(path_));
    }
    std::sort(names.begin(), names.end());
    return names;
}

ScopedEnvironment::ScopedEnvironment(const char* name, const std::string& value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    require(setenv(name, value.c_str(), 1) == 0, "cannot set a variable");
}

ScopedEnvironment::~ScopedEnvironment() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

bool is_installed(const std::string& program) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (access((std::filesystem::path(folder) / program).c_str(), X_OK) == 0) return true;
    }
    return false;
}

std::string read_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    require(file.good(), "cannot read " + path);
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

Image decode_png(const std::string& bytes) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    const auto check = [&](int done) { require(done != 0 && png.warning_or_error == 0, png.message); };
    check(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
    Image image{static_cast<int>(png.width), static_cast<int>(png.height), (png.format & PNG_FORMAT_FLAG_ALPHA) != 0,
                std::vector<std::uint32_t>(static_cast<std::size_t>(png.width) * png.height)};
    png.format = PNG_FORMAT_RGBA;
    check(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr));
    require(bytes.ends_with("IEND\xae\x42\x60\x82"), "the picture has no end");
    return image;
}

NumpyArray decode_npy(const std::string& bytes) {
    require(bytes.starts_with("\x93NUMPY\x01") && bytes.at(7) == 0, "not NumPy's format 1.0");
    const std::size_t start =
        10 + static_cast<std::uint8_t>(bytes.at(8)) + 256 * static_cast<std::uint8_t>(bytes.at(9));
    require(start % 64 == 0 && bytes.at(start - 1) == '\n', "the header is not padded");
    const std::string header = bytes.substr(10, bytes.find('}') - 9);
    const std::string_view data = std::string_view(bytes).substr(start);
    return {header, header.find("'<f8'") != std::string::npos ? values_of<double>(data) : values_of<float>(data)};
}

}  // namespace zeroset::test
