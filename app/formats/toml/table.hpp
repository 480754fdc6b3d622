#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/formats/toml/tree.hpp"
#include "app/scene/loaded_scene.hpp"

namespace zeroset {

// Typed access to one table of a scene file. A key that is absent leaves its variable alone and gives false; a wrong
// value throws. The keys that were asked for are the known ones.
class TomlTable {
public:
    using Visitor = std::function<void(TomlTable&)>;

    // Lets `visit` read `node`, then warns of the keys that it did not ask for.
    static void open(const TomlDocument& document, const TomlNode& node, std::vector<Warning>& warnings,
                     const Visitor& visit);

    bool read(const std::string& key, bool& value);
    bool read(const std::string& key, int& value);
    bool read(const std::string& key, double& value);
    bool read(const std::string& key, std::string& value);
    bool read(const std::string& key, Vec3& value);
    bool read_color(const std::string& key, Color& value);
    std::optional<std::size_t> choice(const std::string& key, const std::vector<std::string>& names);
    bool table(const std::string& key, const Visitor& visit);
    bool tables(const std::string& key, const Visitor& visit);  // An array of them, or just one.

    template <class Value>
    void read(const std::string& key, std::optional<Value>& value) {
        if (Value given{}; read(key, given)) value = given;
    }

    const TomlNode* find(const std::string& key);
    const std::vector<TomlNode>& members();  // For a table whose keys are the user's own names.
    void open(const TomlNode& node, const Visitor& visit) const;
    void require(const std::string& key);

    // `key` names the node in messages.
    double number(const TomlNode& node, std::string_view key) const;
    int whole_number(const TomlNode& node, std::string_view key) const;
    Vec3 vector(const TomlNode& node, std::string_view key) const;
    FormulaText formula(const TomlNode& node, std::string_view key) const;
    [[noreturn]] void refuse(const TomlNode& node, std::string_view key, std::string_view expected) const;

private:
    TomlTable(const TomlDocument& document, const TomlNode& node, std::vector<Warning>& warnings);
    void warn_of_unknown_keys() const;

    const TomlDocument& document_;
    const TomlNode& node_;
    std::vector<Warning>& warnings_;
    std::vector<std::string> known_;
    bool all_known_ = false;
};

}  // namespace zeroset
