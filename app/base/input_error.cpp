#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

std::string with_place(const std::string& cause, const SourcePlace& place) {
    std::string prefix = place.file.empty() ? "" : place.file + ":";
    if (place.line > 0) {
        prefix += std::to_string(place.line) + ":";
        if (place.column > 0) prefix += std::to_string(place.column) + ":";
    }
    return prefix.empty() ? cause : prefix + " " + cause;
}

}  // namespace

InputError::InputError(const std::string& cause, const SourcePlace& place)
    : std::runtime_error(with_place(cause, place)), cause_(cause), place_(place) {}

}  // namespace zeroset
