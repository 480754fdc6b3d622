#include "app/viewer/core/drafts.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <random>

#include "app/base/atomic_file.hpp"
#include "app/base/folders.hpp"
#include "app/formats/load.hpp"
#include "app/formats/save.hpp"

namespace zeroset::viewer {
namespace {

std::string drafts_folder() { return state_folder() + "/unsaved"; }
std::string origin_note_of(const std::string& draft) { return draft + ".origin"; }

std::string time_text(std::time_t time, const char* format) {
    std::tm local{};
    std::array<char, 64> text{};
    if (localtime_r(&time, &local)) std::strftime(text.data(), text.size(), format, &local);
    return text.data();
}

std::string new_draft_path() {
    return drafts_folder() + time_text(std::time(nullptr), "/%Y%m%d-%H%M%S-") + std::to_string(std::random_device{}()) +
           ".toml";
}

// Times of the last change in nanoseconds, and paths; newest first.
std::vector<std::pair<std::int64_t, std::string>> draft_files() {
    std::vector<std::pair<std::int64_t, std::string>> files;
    if (state_folder().empty()) return files;
    for (const FolderEntry& entry : list_folder(drafts_folder())) {
        const std::string path = drafts_folder() + "/" + entry.name;
        const auto stamp = stamp_of(path);
        if (stamp && extension_of(path) == ".toml") files.emplace_back(stamp->modified, path);
    }
    std::sort(files.rbegin(), files.rend());
    return files;
}

void remove_draft(const std::string& path) {
    remove_file(path);
    remove_file(origin_note_of(path));
}

}  // namespace

void keep_draft(const Document& document) {
    Origin& origin = *document.origin;
    const bool unsaved = has_unsaved_changes(document);
    // A second viewer restores this one's draft, and may take it over.
    const bool owned = !origin.draft.empty() && stamp_of(origin.draft) == origin.draft_stamp;
    if (owned && !unsaved) remove_draft(origin.draft);
    if (!owned || !unsaved) {
        origin.draft.clear();
        origin.drafted.reset();
    }
    if (!unsaved) return;
    if (origin.drafted == document.scene) return;
    if (state_folder().empty()) throw std::runtime_error{"unsaved work cannot be kept, for HOME is not set"};
    make_folders(drafts_folder());
    if (origin.draft.empty()) origin.draft = new_draft_path();
    save_scene_as(document.scene, origin.draft);
    origin.draft_stamp = stamp_of(origin.draft);
    if (read_small_file(origin_note_of(origin.draft)) != origin.path) {
        write_file_atomically(origin_note_of(origin.draft), origin.path);
    }
    origin.drafted = document.scene;

    const auto files = draft_files();
    for (std::size_t i = most_drafts; i < files.size(); ++i) remove_draft(files[i].second);
}

Document restore_draft(const std::string& path) {
    Document document{load_file(path).scene};
    make_home(document);
    Origin& origin = *document.origin;
    origin.draft = path;
    origin.drafted = document.scene;
    origin.draft_stamp = stamp_of(path);

    // A file that has changed since holds other work, which Save must not replace unasked.
    const std::string file = read_small_file(origin_note_of(path));
    const auto file_stamp = stamp_of(file);
    if (file_stamp && origin.draft_stamp && file_stamp->modified <= origin.draft_stamp->modified) {
        origin.path = file;
        origin.stamp = file_stamp;
    }
    return document;
}

std::vector<DraftEntry> list_drafts() {
    std::vector<DraftEntry> entries;
    for (const auto& [modified, path] : draft_files()) {
        std::string label = time_text(modified / 1'000'000'000, "%d %b %H:%M   ");
        try {
            const Scene scene = load_file(path).scene;
            label += scene.title.empty() ? scene.surfaces.at(0).equation.text.substr(0, 200) : scene.title;
        } catch (const std::exception&) {
            label += name_of(path);  // Opening it tells what is wrong.
        }
        entries.push_back({path, label});
    }
    return entries;
}

}  // namespace zeroset::viewer
