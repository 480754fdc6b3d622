#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "app/formats/toml/tree.hpp"
#include "app/scene/loaded_scene.hpp"

namespace zeroset {

// Typed access to one table of a scene file. A wrong value throws. The keys that were asked for are the known ones.
class TomlTable {
public:
    using Visitor = std::function<void(TomlTable&)>;

    // Lets `visit` read `node`, then warns of the keys that it did not ask for.
    static void open(const TomlDocument& document, const TomlNode& node, std::vector<Warning>& warnings,
                     const Visitor& visit);
    // The same, but a key that it did not ask for is an error, here and in the tables within.
    static void open_strictly(const TomlDocument& document, const TomlNode& node, const Visitor& visit);

    const TomlNode* find(const std::string& key);
    const std::vector<TomlNode>& members();  // For a table whose keys are the user's own names.
    void require(const std::string& key);

    // `key` names the node in messages.
    bool boolean(const TomlNode& node, std::string_view key) const;
    double number(const TomlNode& node, std::string_view key) const;
    int whole_number(const TomlNode& node, std::string_view key) const;
    Vec3 vector(const TomlNode& node, std::string_view key) const;
    Color color(const TomlNode& node, std::string_view key) const;
    glm::dmat3 matrix(const TomlNode& node, std::string_view key) const;
    Size size(const TomlNode& node, std::string_view key) const;
    std::string text(const TomlNode& node, std::string_view key) const;
    std::size_t choice(const TomlNode& node, std::string_view key, const std::vector<std::string>& words) const;
    FormulaText formula(const TomlNode& node, std::string_view key) const;
    void table(const TomlNode& node, std::string_view key, const Visitor& visit) const;
    void tables(const TomlNode& node, std::string_view key, const Visitor& visit) const;  // A list, or just one.
    [[noreturn]] void refuse(const TomlNode& node, std::string_view key, std::string_view expected) const;

private:
    TomlTable(const TomlDocument& document, const TomlNode& node, std::vector<Warning>* warnings);
    void accept(const Visitor& visit);
    void warn_of_unknown_keys() const;

    const TomlDocument& document_;
    const TomlNode& node_;
    std::vector<Warning>* warnings_;  // Null if it is strict.
    std::vector<std::string> known_;
    bool all_known_ = false;
};

}  // namespace zeroset
