#include "app/formats/jsurf/properties.hpp"

#include <algorithm>
#include <charconv>

#include "app/base/text.hpp"
#include "app/base/unicode.hpp"

namespace zeroset {
namespace {

constexpr std::string_view blanks = " \t\f";
constexpr std::string_view line_ends = "\r\n";

class PropertiesReader {
public:
    PropertiesReader(std::string_view text, const std::string& name) : text_(text), index_(text, name) {}

    Properties read() {
        constexpr std::size_t max_keys = 100'000;
        Properties properties;
        for (skip(" \t\f\r\n"); at_ < text_.size(); skip(" \t\f\r\n")) {
            if (next_is("#!")) {
                at_ = std::min(text_.find_first_of(line_ends, at_), text_.size());
                continue;
            }
            const std::string key = read_until("=: \t\f\r\n").text;
            skip(blanks);
            if (next_is("=:")) ++at_;
            skip(blanks);
            properties[key] = read_until(line_ends);
            if (properties.size() > max_keys) throw InputError("the file has too many keys", index_.place(at_));
        }
        return properties;
    }

private:
    bool next_is(std::string_view set) const { return at_ < text_.size() && set.find(text_[at_]) != std::string::npos; }
    void skip(std::string_view set) { at_ = std::min(text_.find_first_not_of(set, at_), text_.size()); }

    char16_t read_code_unit() {
        const std::string_view digits = text_.substr(at_, 4);
        unsigned unit = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16).ptr - digits.data() != 4) {
            throw InputError("\\u must be followed by four hexadecimal digits", index_.place(at_));
        }
        at_ += 4;
        return static_cast<char16_t>(unit);
    }

    // Java escapes UTF-16, so one character may take two escapes.
    std::string read_code_units() {
        std::u16string units{read_code_unit()};
        if (starts_surrogate_pair(units[0]) && text_.substr(at_).starts_with("\\u")) {
            at_ += 2;
            units += read_code_unit();
        }
        return to_utf8(units);
    }

    void read_escape(std::string& result) {
        const char c = text_[at_++];
        if (c == '\r' || c == '\n') {
            if (c == '\r' && next_is("\n")) ++at_;
            skip(blanks);
        } else if (c == 'u') {
            result += read_code_units();
        } else {
            const std::size_t known = std::string_view("tnrf").find(c);
            result += known == std::string::npos ? c : "\t\n\r\f"[known];
        }
    }

    FormulaText read_until(std::string_view stops) {
        FormulaText result{"", index_.place(at_)};
        while (at_ < text_.size() && !next_is(stops)) {
            const char c = text_[at_++];
            if (c != '\\') {
                result.text += c;
            } else if (at_ < text_.size()) {
                read_escape(result.text);
                add_anchor(result, result.text.size(), index_.place(at_));
            }
        }
        return result;
    }

    std::string_view text_;
    TextIndex index_;
    std::size_t at_ = 0;
};

}  // namespace

Properties read_properties(std::string_view text, const std::string& name) {
    return PropertiesReader(text, name).read();
}

}  // namespace zeroset
