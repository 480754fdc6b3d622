#include "app/base/unicode.hpp"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>
#include <span>

#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

void check(UErrorCode status) {
    if (U_FAILURE(status)) throw std::runtime_error(fmt::format("ICU cannot read text: {}", u_errorName(status)));
}

// ICU tells 8-bit code pages apart by the letters of prose, which a formula lacks, so only its word on Unicode counts.
const char* encoding_of(std::string_view bytes) {
    constexpr int least_confidence = 30;  // Of 100. ICU gives 25 to broken UTF-8, and 15 to ASCII.
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
    std::int32_t count = 0;
    const UCharsetMatch** best_first = ucsdet_detectAll(detector.getAlias(), &count, &status);
    for (const UCharsetMatch* match : std::span(best_first, count)) {
        const char* name = ucsdet_getName(match, &status);
        if (std::string_view(name).starts_with("UTF-") && ucsdet_getConfidence(match, &status) >= least_confidence) {
            return name;
        }
    }
    return "windows-1252";
}

std::string utf8_of(const icu::UnicodeString& text) {
    std::string result;
    text.toUTF8String(result);
    return result;
}

}  // namespace

std::string decode_text(std::string_view bytes, const std::string& name) {
    if (bytes.empty()) return {};
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(encoding_of(bytes), &status));
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    check(status);
    const icu::UnicodeString decoded(bytes.data(), static_cast<std::int32_t>(bytes.size()), converter.getAlias(),
                                     status);
    if (U_FAILURE(status) || decoded.indexOf(u'\0') >= 0) {
        throw InputError("this is neither text nor a PNG picture", {name});
    }
    std::int32_t marks = 0;
    while (decoded[marks] == u'\uFEFF') ++marks;

    std::string text;
    char previous = '\0';
    for (const char c : utf8_of(decoded.tempSubString(marks))) {
        if (c != '\n' || previous != '\r') text += c == '\r' ? '\n' : c;
        previous = c;
    }
    if (text.ends_with('\x1A')) text.pop_back();  // The end-of-file mark of DOS.
    return text;
}

std::string to_utf8(std::u16string_view text) { return utf8_of({text.data(), static_cast<std::int32_t>(text.size())}); }

std::string to_utf8(char32_t code) { return utf8_of(icu::UnicodeString(static_cast<UChar32>(code))); }

bool starts_surrogate_pair(char16_t unit) { return U16_IS_LEAD(unit); }

Character character_at(std::string_view text, std::size_t offset) {
    const std::string_view rest = text.substr(offset, U8_MAX_LENGTH);
    if (rest.empty()) return {};
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(rest.data());
    std::size_t length = 0;
    UChar32 code = 0;
    U8_NEXT(bytes, length, rest.size(), code);
    return code < 0 ? Character{} : Character{static_cast<char32_t>(code), length};
}

bool is_utf8(std::string_view bytes) {
    return utf8_of(icu::UnicodeString::fromUTF8({bytes.data(), static_cast<std::int32_t>(bytes.size())})) == bytes;
}

bool is_continuation(char byte) { return U8_IS_TRAIL(byte); }

std::size_t character_count(std::string_view text) {
    return text.size() - std::count_if(text.begin(), text.end(), is_continuation);
}

}  // namespace zeroset
