#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/viewer/core/system.hpp"

namespace zeroset::viewer {

// Asks for a file, inside the window, so that it works in fullscreen and on any desktop.
class FileDialog {
public:
    enum class Purpose { open, save, export_picture, export_animation, export_sheet, export_body };
    enum class Answer { none, chosen, cancelled };

    FileDialog(Purpose purpose, const std::string& folder, const std::string& stem);

    Answer draw();  // Fills the current window.
    Purpose purpose() const { return purpose_; }
    std::string path() const;  // Absolute, and with an extension that suits the purpose.

private:
    void enter(const std::string& folder);
    void draw_places();
    void draw_new_folder(std::string& name);
    bool draw_entries();
    Answer submit();

    Purpose purpose_;
    std::string folder_;
    std::vector<FolderEntry> entries_;
    std::string name_;
    std::string replacing_;                  // The path that the user has been warned about.
    std::optional<std::string> new_folder_;  // Its name, while that is being typed.
    std::string trouble_;
    bool focus_name_ = true;
};

}  // namespace zeroset::viewer
