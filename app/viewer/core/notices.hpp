#pragma once

#include <exception>
#include <string>
#include <vector>

namespace zeroset::viewer {

// What a notice is about, so that it can go once it no longer applies.
enum class Topic { none, formulas, saving, draft, chore, picture, labels };

struct Notice {
    enum class Kind { news, warning, error };
    Kind kind = Kind::news;
    std::string text;
    double expires = 0;
    Topic topic = Topic::none;
};

// Short messages over the picture. News fades soon, warnings later, and errors stay until they are dismissed or
// withdrawn. Warnings and errors also go to standard error.
class Notices {
public:
    static constexpr std::size_t most = 4;

    void tell(const std::string& text) { add(Notice::Kind::news, text, 4, Topic::none); }
    void warn(const std::string& text, Topic topic = Topic::none) { add(Notice::Kind::warning, text, 12, topic); }
    void fail(const std::string& text, Topic topic = Topic::none) { add(Notice::Kind::error, text, 1e9, topic); }
    void withdraw(Topic topic);
    void expire();
    void dismiss(std::size_t index) { list_.erase(list_.begin() + static_cast<std::ptrdiff_t>(index)); }
    void clear() { list_.clear(); }
    const std::vector<Notice>& list() const { return list_; }

    // Runs `action`. If it throws, shows why and returns false.
    template <class Action>
    bool attempt(const Action& action, Topic topic = Topic::none) {
        try {
            action();
            return true;
        } catch (const std::exception& error) {
            fail(error.what(), topic);
            return false;
        }
    }

private:
    void add(Notice::Kind kind, const std::string& text, double seconds, Topic topic);
    std::vector<Notice> list_;
};

void log_line(const std::string& text);

}  // namespace zeroset::viewer
