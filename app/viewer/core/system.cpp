#include "app/viewer/core/system.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <filesystem>
#include <fstream>

#include "app/base/text.hpp"

namespace zeroset::viewer {
namespace {

namespace fs = std::filesystem;

constexpr std::array quit_signals{SIGINT, SIGTERM, SIGHUP};
std::array<struct sigaction, quit_signals.size()> earlier_actions;
std::atomic<bool> quit_received;

}  // namespace

std::optional<FileStamp> stamp_of(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return FileStamp{status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec, status.st_size, status.st_ino};
}

bool is_folder(const std::string& path) {
    std::error_code error;
    return fs::is_directory(path, error);
}

std::string read_small_file(const std::string& path) {
    const auto stamp = stamp_of(path);
    if (!stamp) return {};
    std::string bytes(std::min<std::size_t>(stamp->size, 1 << 20), '\0');
    std::ifstream file{path, std::ios::binary};
    file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    bytes.resize(file.gcount());
    return bytes;
}

void remove_file(const std::string& path) {
    std::error_code error;
    fs::remove(path, error);
}

void make_folders(const std::string& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error) throw std::runtime_error{"cannot make the folder " + path + ": " + error.message()};
}

std::vector<FolderEntry> list_folder(const std::string& path) {
    std::vector<FolderEntry> entries;
    std::error_code error;
    for (fs::directory_iterator at{path, error}; !error && at != fs::directory_iterator{}; at.increment(error)) {
        std::string name = at->path().filename();
        std::error_code unreadable;
        if (!name.starts_with('.')) entries.push_back({std::move(name), at->is_directory(unreadable)});
    }
    std::sort(entries.begin(), entries.end(), [](const FolderEntry& a, const FolderEntry& b) {
        return a.is_folder != b.is_folder ? a.is_folder : lower_case(a.name) < lower_case(b.name);
    });
    return entries;
}

std::string home_folder() {
    const char* home = std::getenv("HOME");
    return home && *home ? home : "/";
}

std::string absolute_path(const std::string& path, const std::string& base) {
    std::string expanded = path == "~" || path.starts_with("~/") ? home_folder() + path.substr(1) : path;
    std::error_code error;
    const fs::path whole = fs::absolute(fs::path{base} / expanded, error).lexically_normal();
    if (error) return expanded;
    return whole.has_filename() ? whole : whole.parent_path();
}

std::string folder_of(const std::string& path) { return fs::path{path}.parent_path(); }
std::string name_of(const std::string& path) { return fs::path{path}.filename(); }
std::string stem_of(const std::string& path) { return fs::path{path}.stem(); }

void lower_thread_priority() {
    // Linux gives each thread its own niceness. If this is refused, the work merely competes on equal terms.
    const auto thread = static_cast<id_t>(gettid());
    setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + 5);
}

QuitSignals::QuitSignals() {
    quit_received = false;
    struct sigaction action {};
    action.sa_handler = [](int) { quit_received = true; };
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    for (std::size_t i = 0; i < quit_signals.size(); ++i) {
        sigaction(quit_signals[i], nullptr, &earlier_actions[i]);
        if (earlier_actions[i].sa_handler != SIG_IGN) sigaction(quit_signals[i], &action, nullptr);
    }
}

QuitSignals::~QuitSignals() {
    for (std::size_t i = 0; i < quit_signals.size(); ++i) sigaction(quit_signals[i], &earlier_actions[i], nullptr);
}

bool QuitSignals::received() { return quit_received; }

}  // namespace zeroset::viewer
