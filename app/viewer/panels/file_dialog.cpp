#include "app/viewer/panels/file_dialog.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {
namespace {

struct Wording {
    const char* title;
    const char* verb;
    const char* hint;
    std::vector<std::string> extensions;  // The first is the default.
};

const Wording& wording_for(FileDialog::Purpose purpose) {
    static const std::array<Wording, 6> wordings{{
        {"Open a scene",
         "Open file",
         "Scenes, SURFER and surf files, formulas, and pictures made by zeroset.",
         {".toml", ".jsurf", ".pic", ".txt", ".png"}},
        {"Save the scene", "Save file", "", {".toml"}},
        {"Export a picture",
         "Export file",
         "A .png holds its scene: open it to go on working. A .jpg does not.",
         {".png", ".jpg", ".jpeg"}},
        {"Export the animation",
         "Export file",
         "End the name in .mp4, in .gif, or in .png for numbered pictures.",
         {".mp4", ".gif", ".png"}},
        {"Export the sheet", "Export file", "End the name in .glb, .obj or .ply.", {".glb", ".obj", ".ply"}},
        {"Export a body for printing",
         "Export file",
         "End the name in .stl, .3mf, .obj, .ply or .glb.",
         {".stl", ".3mf", ".obj", ".ply", ".glb"}},
    }};
    return wordings.at(static_cast<std::size_t>(purpose));
}

bool suits(const Wording& wording, const std::string& name) {
    const auto& extensions = wording.extensions;
    return std::find(extensions.begin(), extensions.end(), extension_of(name)) != extensions.end();
}

// The first file that writing to `path` would replace.
std::string first_file_written(FileDialog::Purpose purpose, const std::string& path) {
    const bool numbered = purpose == FileDialog::Purpose::export_animation && extension_of(path) == ".png";
    return numbered ? path.substr(0, path.size() - 4) + "-0000" + path.substr(path.size() - 4) : path;
}

}  // namespace

FileDialog::FileDialog(Purpose purpose, const std::string& folder, const std::string& stem)
    : purpose_{purpose}, name_{purpose == Purpose::open ? "" : stem + wording_for(purpose).extensions.front()} {
    enter(folder);
}

std::string FileDialog::path() const {
    const Wording& wording = wording_for(purpose_);
    const std::string whole = absolute_path(name_, folder_);
    return purpose_ == Purpose::open || suits(wording, whole) ? whole : whole + wording.extensions.front();
}

void FileDialog::enter(const std::string& folder) {
    folder_ = folder;
    entries_ = list_folder(folder_);
    std::erase_if(entries_, [this](const FolderEntry& entry) {
        return !entry.is_folder && !suits(wording_for(purpose_), entry.name);
    });
    trouble_.clear();
    new_folder_.reset();
    focus_name_ = true;
}

void FileDialog::draw_new_folder(std::string& name) {
    if (!ImGui::IsAnyMouseDown() && std::exchange(focus_name_, false)) focus_next_field();
    const float width = dp(104);
    ImGui::SetNextItemWidth(shared_width(1) - width - ImGui::GetFrameHeight() - 2 * ImGui::GetStyle().ItemSpacing.x);
    bool entered = text_field("folder name", name, ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    entered |= button("Make folder", {}, Emphasis::normal, width);
    ImGui::SameLine();
    if (remove_button("Make no folder")) return enter(folder_);
    if (!entered) return;
    focus_name_ = true;
    if (name.empty()) return;
    try {
        const std::string path = absolute_path(name, folder_);
        make_folders(path);
        enter(path);
    } catch (const std::runtime_error& error) {
        trouble_ = error.what();
    }
}

void FileDialog::draw_places() {
    if (new_folder_) return draw_new_folder(*new_folder_);
    if (button("Up", "Go to the folder above")) enter(folder_of(folder_));
    ImGui::SameLine();
    if (button("Home", "Go to your home folder")) enter(home_folder());
    ImGui::SameLine();
    if (purpose_ != Purpose::open) {
        if (button("New folder", "Make a folder here, and go into it")) {
            new_folder_.emplace();
            focus_name_ = true;
        }
        ImGui::SameLine();
    }
    text_line(folder_, palette::muted);
    tooltip(folder_);
}

bool FileDialog::draw_entries() {
    const float below = 2 * ImGui::GetFrameHeightWithSpacing() + dp(15) + ImGui::GetStyle().ItemSpacing.y + 1;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::sunken);
    ImGui::BeginChild(ImGui::GetID(folder_.c_str()), {0, -below});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    std::string next_folder;
    bool double_clicked = false;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()), ImGui::GetFrameHeight());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const FolderEntry& entry = entries_[i];
            const bool clicked = list_item(entry.name, entry.name == name_, entry.is_folder ? "folder" : "");
            if (clicked && entry.is_folder) next_folder = folder_ + "/" + entry.name;
            if (clicked && !entry.is_folder) name_ = entry.name;
            double_clicked |= entry.name == name_ && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0);
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (!next_folder.empty()) enter(absolute_path(next_folder));
    return double_clicked;
}

FileDialog::Answer FileDialog::submit() {
    focus_name_ = true;
    trouble_.clear();
    if (name_.empty()) return Answer::none;
    if (const std::string typed = absolute_path(name_, folder_); is_folder(typed)) {
        name_.clear();
        enter(typed);
    } else if (purpose_ == Purpose::open) {
        if (stamp_of(typed)) return Answer::chosen;
        trouble_ = "There is no file " + typed;
    } else if (purpose_ == Purpose::export_sheet && !suits(wording_for(purpose_), typed) &&
               suits(wording_for(Purpose::export_body), typed)) {
        trouble_ = "A sheet has no thickness and cannot be printed. Choose Wall or Solid first.";
    } else if (!is_folder(folder_of(path()))) {
        trouble_ = "There is no folder " + folder_of(path());
    } else if (!stamp_of(first_file_written(purpose_, path())) || std::exchange(replacing_, path()) == path()) {
        return Answer::chosen;
    }
    return Answer::none;
}

FileDialog::Answer FileDialog::draw() {
    const Wording& wording = wording_for(purpose_);
    heading(wording.title);
    draw_places();
    bool submitted = draw_entries();

    if (!new_folder_ && !ImGui::IsAnyMouseDown() && std::exchange(focus_name_, false)) focus_next_field();
    ImGui::SetNextItemWidth(-FLT_MIN);
    submitted |=
        text_field("file name", name_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);

    const bool replacing = replacing_ == path();
    ImGui::PushFont(font(Font::small));
    if (replacing) {
        text_line(name_of(first_file_written(purpose_, path())) + " exists. Replace it?", palette::warning);
    } else {
        text_line(trouble_.empty() ? wording.hint : trouble_, trouble_.empty() ? palette::muted : palette::error);
    }
    ImGui::PopFont();

    const float width = dp(104);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + shared_width(1) - 2 * width - ImGui::GetStyle().ItemSpacing.x);
    const bool cancelled = button("Cancel", {}, Emphasis::normal, width);
    ImGui::SameLine();
    submitted |= button(replacing ? "Replace" : wording.verb, {}, Emphasis::primary, width);
    return cancelled ? Answer::cancelled : submitted ? submit() : Answer::none;
}

}  // namespace zeroset::viewer
