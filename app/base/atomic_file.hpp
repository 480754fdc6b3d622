#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace zeroset {

// A file that appears whole or not at all. It is written under a temporary name beside `path`, which commit()
// renames; without commit() the temporary is removed. An old file's permissions, and links to it, are kept.
// A device or a pipe is written in place. Every failure throws std::runtime_error naming `path` and the cause.
class AtomicFile {
public:
    // Waiting for the disk also guards against a power cut, but takes 3 to 20 ms: too long for a picture, which takes
    // no longer to draw and can be drawn again.
    enum class Sync { wait_for_disk, leave_to_system };

    explicit AtomicFile(const std::string& path, Sync sync = Sync::wait_for_disk);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    void write(std::string_view bytes);
    std::FILE* stream() const { return stream_; }  // For libraries; commit() notices their failed writes.
    // For another program to write into. It has the extension of `path`.
    const std::string& temporary_path() const { return temporary_; }

    // Writes the last bytes and closes the file. Call it on each of several files before committing any.
    void finish();
    void commit();

private:
    std::string path_;
    bool waits_for_disk_;
    std::string destination_;  // `path` with links followed; empty when writing in place.
    std::string temporary_;
    std::FILE* stream_ = nullptr;
    int error_ = 0;  // Of finish(), so that a file that failed can never be committed.
};

void write_file_atomically(const std::string& path, std::string_view bytes);

}  // namespace zeroset
