#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace zeroset {

// A file to read, or standard input for "-". Failures throw InputError.
class InputFile {
public:
    explicit InputFile(const std::string& path);

    const std::string& name() const { return name_; }  // For messages.
    std::FILE* stream() const { return opened_ ? opened_.get() : stdin; }

    // To the end, or a little past `limit`, which is enough to tell that a file is too large.
    std::string read_past(std::size_t limit) const;

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };
    [[noreturn]] void fail() const;

    std::string name_;
    std::unique_ptr<std::FILE, Close> opened_;
};

}  // namespace zeroset
