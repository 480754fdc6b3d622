#include "app/formats/toml/tree.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "app/base/unicode.hpp"

namespace zeroset {
namespace {

using Type = TomlNode::Type;

// toml++ recurses on the parts of a key, and searches a list for each table that it makes.
constexpr int max_key_parts = 16;
constexpr int max_tables = 20'000;
constexpr int max_values = 500'000;

std::size_t quote_length(std::string_view text, std::size_t begin) {
    return text.substr(begin, 3) == std::string(3, text[begin]) ? 3 : 1;
}

std::size_t string_end(std::string_view text, std::size_t begin) {
    const std::string_view quote = text.substr(begin, quote_length(text, begin));
    for (std::size_t i = begin + quote.size(); i < text.size(); ++i) {
        if (text[i] == '\\' && quote[0] == '"') {
            ++i;
        } else if (text[i] == quote[0] && text.substr(i, quote.size()) == quote) {
            return quote.size() == 1 ? i + 1 : std::min({text.find_first_not_of(quote[0], i), i + 5, text.size()});
        }
    }
    return text.size();
}

// Collects the comments, and refuses what would overwhelm the parser.
std::vector<std::string_view> scan(std::string_view text, const TextIndex& index) {
    std::vector<std::string_view> comments;
    int dots = 0;
    int tables = 0;
    int values = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"' || c == '\'') {
            i = string_end(text, i) - 1;
        } else if (c == '#') {
            comments.push_back(text.substr(i, text.find_first_of("\r\n", i) - i));
            i += comments.back().size() - 1;
        } else if (c == '.' && ++dots >= max_key_parts) {
            throw InputError(fmt::format("a key may have at most {} parts", max_key_parts), index.place(i));
        } else if (c == '=' || c == ']' || c == '}' || c == ',' || c == '\n') {
            tables += c == '=' ? dots : c == ']' ? dots + 1 : c == '}';
            if ((c == '=' || c == ',') && ++values > max_values) {
                throw InputError(fmt::format("a file may have at most {} values", max_values), index.place(i));
            }
            if (tables > max_tables) {
                throw InputError(fmt::format("a file may have at most {} tables and arrays", max_tables),
                                 index.place(i));
            }
            dots = 0;
        }
    }
    return comments;
}

TomlNode convert(const toml::node& source, const TomlDocument& document) {
    const auto offset = [&](const toml::source_position& position) {
        return document.index.offset(static_cast<int>(position.line), static_cast<int>(position.column));
    };
    TomlNode node{.begin = offset(source.source().begin), .end = offset(source.source().end)};
    if (const toml::table* table = source.as_table()) {
        node.is_inline = table->is_inline();
        for (const auto& member : *table) {
            TomlNode& item = node.items.emplace_back(convert(member.second, document));
            item.key = member.first.str();
            item.key_begin = offset(member.first.source().begin);
        }
        std::sort(node.items.begin(), node.items.end(),
                  [](const TomlNode& a, const TomlNode& b) { return a.key_begin < b.key_begin; });
    } else if (const toml::array* array = source.as_array()) {
        node.type = Type::array;
        for (const toml::node& element : *array) node.items.push_back(convert(element, document));
        node.is_inline = node.items.empty() || node.items.front().is_inline;
    } else if (source.is_string()) {
        node.type = Type::string;
        node.text = source.as_string()->get();
    } else if (source.is_number()) {
        node.type = Type::number;
        node.number =
            source.is_integer() ? static_cast<double>(source.as_integer()->get()) : source.as_floating_point()->get();
    } else if (source.is_boolean()) {
        node.type = Type::boolean;
        node.number = source.as_boolean()->get() ? 1 : 0;
    } else {
        node.type = Type::date;
        node.text = document.text.substr(node.begin, node.end - node.begin);
    }
    return node;
}

std::string explain(const toml::parse_error& error) {
    std::string cause(error.description());
    if (cause.starts_with("Error")) cause[0] = 'e';
    if (cause.find("escape sequence") != std::string::npos) {
        cause += "; put text with backslashes, such as LaTeX, in single quotes";
    }
    return cause;
}

struct Escape {
    std::size_t written;  // Bytes in the file.
    std::size_t meant;    // Bytes in the string.
};

Escape measure_escape(std::string_view rest) {
    const std::size_t after_blanks = std::min(rest.find_first_not_of(" \t\r\n", 1), rest.size());
    if (after_blanks > 1) return {after_blanks, 0};
    const std::size_t digits = rest.starts_with("\\u") ? 4 : rest.starts_with("\\U") ? 8 : 0;
    if (digits == 0) return {2, 1};
    const char32_t code = std::strtoul(std::string(rest.substr(2, digits)).c_str(), nullptr, 16);
    return {2 + digits, to_utf8(code).size()};
}

std::string format_string(std::string_view text, bool on_one_line) {
    const auto is_control = [](unsigned char c) { return c < 0x20 || c == 0x7F; };
    const bool literal = text.find_first_of("\\\"") != std::string::npos && text.find('\'') == std::string::npos &&
                         std::none_of(text.begin(), text.end(), is_control);
    if (literal) return fmt::format("'{}'", text);
    const bool lines = !on_one_line && text.find('\n') != std::string::npos;
    std::string result = lines ? "\"\"\"\n" : "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') result += '\\';
        if (c == '\n') {
            result += lines ? "\n" : "\\n";
        } else if (is_control(c)) {
            result += fmt::format("\\u{:04X}", static_cast<int>(c));
        } else {
            result += c;
        }
    }
    return result + (lines ? "\"\"\"" : "\"");
}

std::string format_items(const TomlNode& node) {
    constexpr std::size_t line_room = 90;
    const bool table = node.type == Type::table;
    std::string row;
    std::string column;
    for (const TomlNode& item : node.items) {
        const std::string text = (table ? format_key(item.key) + " = " : "") + format_value(item);
        row += (row.empty() ? "" : ", ") + text;
        column += "    " + text + ",\n";
    }
    if (table) return row.empty() ? "{}" : "{ " + row + " }";
    return row.size() <= line_room ? "[" + row + "]" : "[\n" + column + "]";
}

}  // namespace

const TomlNode* TomlNode::find(std::string_view name) const {
    if (type != Type::table) return nullptr;
    const auto found = std::find_if(items.begin(), items.end(), [&](const TomlNode& item) { return item.key == name; });
    return found == items.end() ? nullptr : &*found;
}

bool TomlNode::operator==(const TomlNode& other) const {
    return type == other.type && key == other.key && number == other.number && text == other.text &&
           items == other.items;
}

TomlDocument::TomlDocument(std::string_view source, const std::string& name)
    : text(source), index(source, name), comments(scan(source, index)) {
    try {
        root = convert(toml::parse(source), *this);
    } catch (const toml::parse_error& error) {
        const toml::source_position at = error.source().begin;
        throw InputError(explain(error), {name, static_cast<int>(at.line), static_cast<int>(at.column)});
    }
}

FormulaText TomlDocument::formula(const TomlNode& string) const {
    if (string.begin >= text.size()) return {string.text, index.place(string.begin)};
    const std::size_t quotes = quote_length(text, string.begin);
    std::size_t at = string.begin + quotes;
    const auto skip = [&](std::string_view prefix) { at += text.substr(at).starts_with(prefix) ? prefix.size() : 0; };
    skip("\r");
    skip("\n");
    FormulaText result{string.text, index.place(at)};
    if (text[string.begin] != '"') return result;
    for (std::size_t offset = 0; offset < result.text.size() && at < text.size();) {
        if (text[at] == '\\') {
            const Escape escape = measure_escape(text.substr(at));
            at += escape.written;
            offset += escape.meant;
            add_anchor(result, offset, index.place(at));
        } else {
            offset += text[at++] != '\r';
        }
    }
    return result;
}

std::string format_key(std::string_view key) {
    const auto is_bare = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
    };
    return !key.empty() && std::all_of(key.begin(), key.end(), is_bare) ? std::string(key) : format_string(key, true);
}

std::string format_value(const TomlNode& node) {
    switch (node.type) {
        case Type::boolean:
            return node.number != 0 ? "true" : "false";
        case Type::number:
            return fmt::format("{}", node.number == 0 ? 0.0 : node.number);
        case Type::string:
            return format_string(node.text, false);
        case Type::date:
            return node.text;
        default:
            return format_items(node);
    }
}

}  // namespace zeroset
