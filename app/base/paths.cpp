#include "app/base/paths.hpp"

#include <filesystem>

#include "app/base/text.hpp"

namespace zeroset {

std::string extension_of(const std::string& path) {
    return lower_case(std::filesystem::path(path).extension().string());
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
