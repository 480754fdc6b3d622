#include "app/base/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace zeroset {
namespace {

[[noreturn]] void fail(const std::string& path, int error) {
    throw std::runtime_error(fmt::format("cannot write {}: {}", path, std::generic_category().message(error)));
}

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

// Unlike realpath(), this also follows a link to a file that does not exist yet.
std::string follow_links(std::string path) {
    constexpr int most_links = 40;
    std::array<char, PATH_MAX> buffer{};
    for (int i = 0; i < most_links; ++i) {
        const ssize_t length = readlink(path.c_str(), buffer.data(), buffer.size());
        if (length <= 0) break;
        path = buffer[0] == '/' ? "" : folder_of(path);
        path.append(buffer.data(), length);
    }
    return path;
}

std::string temporary_name(const std::string& folder, const std::string& path) {
    static std::atomic<unsigned> count = 0;
    constexpr std::size_t longest_extension = 16;
    const std::size_t dot = path.find_last_of("./");
    const bool has_extension = dot != std::string::npos && path[dot] == '.' && path.size() - dot <= longest_extension;
    return fmt::format("{}.zeroset-{}-{}{}", folder, getpid(), count++, has_extension ? path.substr(dot) : "");
}

// Makes the new name itself survive a power cut. Not every file system can, and the file is whole either way.
void sync_folder(const std::string& folder) {
    const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

}  // namespace

AtomicFile::AtomicFile(const std::string& path, Sync sync) : path_(path), waits_for_disk_(sync == Sync::wait_for_disk) {
    struct stat old {};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (path.empty() || (!exists && errno != ENOENT)) fail(path, errno);
    if (exists && !S_ISREG(old.st_mode)) {
        temporary_ = path;
        stream_ = std::fopen(path.c_str(), "wbe");
        if (stream_ == nullptr) fail(path, errno);
        return;
    }
    // Renaming would get past a write-protected file.
    if (exists && access(path.c_str(), W_OK) != 0) fail(path, errno);
    destination_ = follow_links(path);
    do {
        temporary_ = temporary_name(folder_of(destination_), path);
        stream_ = std::fopen(temporary_.c_str(), "wbxe");
    } while (stream_ == nullptr && errno == EEXIST);
    if (stream_ == nullptr) fail(path, errno);
    // Some file systems have no permissions to keep, so a failure here is no reason to give up.
    if (exists) fchmod(fileno(stream_), old.st_mode & ACCESSPERMS);
}

AtomicFile::~AtomicFile() {
    if (stream_ != nullptr) std::fclose(stream_);
    if (!destination_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
    if (stream_ == nullptr) fail(path_, EBADF);
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(path_, errno);
}

void AtomicFile::finish() {
    if (stream_ != nullptr) {
        const bool waits = waits_for_disk_ && !destination_.empty();
        if (std::fflush(stream_) != 0 || (waits && fsync(fileno(stream_)) != 0 && errno != EINVAL)) error_ = errno;
        if (error_ == 0 && std::ferror(stream_) != 0) error_ = EIO;
        if (std::fclose(std::exchange(stream_, nullptr)) != 0 && error_ == 0) error_ = errno;
    }
    if (error_ != 0) fail(path_, error_);
}

void AtomicFile::commit() {
    finish();
    if (destination_.empty()) return;
    if (std::rename(temporary_.c_str(), destination_.c_str()) != 0) fail(path_, errno);
    if (waits_for_disk_) sync_folder(folder_of(destination_));
    destination_.clear();
}

void write_file_atomically(const std::string& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace zeroset
