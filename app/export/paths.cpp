#include "app/export/paths.hpp"

#include <cctype>
#include <filesystem>

namespace zeroset {

std::string extension_of(const std::string& path) {
    std::string extension = std::filesystem::path(path).extension();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return extension;
}

bool same_file(const std::string& first, const std::string& second) {
    if (first.empty() || second.empty()) return false;
    const auto resolved = [](const std::string& path) {
        std::error_code error;
        const auto full = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
        return error ? path : full.string();
    };
    return resolved(first) == resolved(second);
}

}  // namespace zeroset
