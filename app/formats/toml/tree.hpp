#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "app/base/text.hpp"
#include "app/scene/formula_text.hpp"

// TOML as a plain tree that keeps its order and its places. Only tree.cpp sees toml++, which is slow to compile.
namespace zeroset {

struct TomlNode {
    enum class Type { boolean, number, string, array, table, date, unset };  // No file holds the last.
    Type type = Type::table;
    std::string key = {};              // In its table.
    double number = 0;                 // A boolean is 0 or 1.
    std::string text = {};             // A string's value; a date as it was written.
    std::vector<TomlNode> items = {};  // An array's elements or a table's members, in the file's order.
    bool is_inline = true;             // False for tables, and arrays of them, made by headers or dotted keys.
    std::size_t key_begin = 0;         // Byte offsets in the file.
    std::size_t begin = 0;
    std::size_t end = 0;

    const TomlNode* find(std::string_view name) const;
    bool operator==(const TomlNode& other) const;  // By value.
};

struct TomlDocument {
    TomlDocument(std::string_view source, const std::string& name);  // Throws InputError. `source` must outlive it.

    // A string with the places of its bytes in the file.
    FormulaText formula(const TomlNode& string) const;

    std::string_view text;
    TextIndex index;
    TomlNode root;
    std::vector<std::string_view> comments;
};

std::string format_key(std::string_view key);
std::string format_value(const TomlNode& node);  // As it stands after "key = ".

}  // namespace zeroset
