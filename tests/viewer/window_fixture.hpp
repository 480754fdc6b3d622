#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>

#include "tests/viewer/driver.hpp"

namespace zeroset::test {

inline const std::string ball = "x^2+y^2+z^2-1";

// The share of a picture that is not background.
inline double coverage(const Image& image) {
    const auto background = std::count(image.pixels.begin(), image.pixels.end(), image.at(0, 0));
    return 1 - static_cast<double>(background) / static_cast<double>(image.pixels.size());
}

class Window : public testing::Test {
protected:
    void SetUp() override {
        if (!is_installed("Xvfb") || !is_installed("xdotool")) GTEST_SKIP() << "needs Xvfb and xdotool";
        driver = std::make_unique<Driver>();
    }

    void type_formula(const std::string& text) const {
        driver->press("ctrl+l");
        driver->type(text);
        driver->wait_for("formula", text);
        driver->settle();
    }
    void wait_for_file(const std::string& name) const {
        driver->wait_until(name, [&] { return access((driver->home() / name).c_str(), R_OK) == 0; });
    }
    void answer_dialog(const std::string& name) const {
        driver->enter("file name", name);
        driver->press("Return");
    }

    bool shows(const std::string& control) const { return !driver->value("control " + control).empty(); }
    double number(const std::string& key) const { return std::stod(driver->value(key)); }

    std::unique_ptr<Driver> driver;
};

}  // namespace zeroset::test
