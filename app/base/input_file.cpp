#include "app/base/input_file.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include "app/base/input_error.hpp"

namespace zeroset {

InputFile::InputFile(const std::string& path) : name_(path == "-" ? "standard input" : path) {
    if (path == "-") return;
    opened_.reset(std::fopen(path.c_str(), "rbe"));
    if (!opened_) fail();
}

std::string InputFile::read_past(std::size_t limit) const {
    std::string bytes;
    std::array<char, 1 << 16> buffer{};
    while (bytes.size() <= limit && std::feof(stream()) == 0) {
        bytes.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), stream()));
        if (std::ferror(stream()) != 0) fail();
    }
    return bytes;
}

void InputFile::fail() const {
    throw InputError("cannot read the file: " + std::generic_category().message(errno), {name_});
}

}  // namespace zeroset
