#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/base/paths.hpp"

// What the viewer asks of the operating system. Nothing here throws unless it says so.
namespace zeroset::viewer {

// Changes whenever a file is written or replaced.
struct FileStamp {
    std::int64_t modified = 0;  // Nanoseconds.
    std::int64_t size = 0;
    std::uint64_t inode = 0;
    bool operator==(const FileStamp&) const = default;
};

struct FolderEntry {
    std::string name;
    bool is_folder = false;
};

std::optional<FileStamp> stamp_of(const std::string& path);  // Nothing unless it is a regular file.
bool is_folder(const std::string& path);
std::string read_small_file(const std::string& path);  // Empty if it cannot be read.
void remove_file(const std::string& path);
void make_folders(const std::string& path);  // Throws std::runtime_error.
// Without hidden entries; folders first, then by name. Empty if it cannot be read.
std::vector<FolderEntry> list_folder(const std::string& path);

std::string home_folder();
std::string absolute_path(const std::string& path, const std::string& base = ".");  // Expands a leading "~/".
std::string folder_of(const std::string& path);
std::string name_of(const std::string& path);
std::string stem_of(const std::string& path);

void lower_thread_priority();

// While one lives, an interrupt, a hang-up or a request to terminate is noted rather than fatal, once.
class QuitSignals {
public:
    QuitSignals();
    QuitSignals(const QuitSignals&) = delete;
    QuitSignals& operator=(const QuitSignals&) = delete;
    ~QuitSignals();
    static bool received();
};

}  // namespace zeroset::viewer
