#pragma once

#include <stdexcept>
#include <string>

namespace zeroset {

// Parts that are not known are empty or 0. Lines and columns count from 1.
struct SourcePlace {
    std::string file;
    int line = 0;
    int column = 0;
    bool operator==(const SourcePlace&) const = default;
};

// Something the user gave is wrong. The command line prints what(), "file:line:column: cause", and exits with 2.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& cause, const SourcePlace& place = {});
    const std::string& cause() const { return cause_; }
    const SourcePlace& place() const { return place_; }

private:
    std::string cause_;
    SourcePlace place_;
};

}  // namespace zeroset
