#pragma once

#include "app/render/annotations.hpp"
#include "app/render/legends.hpp"
#include "app/render/renderer.hpp"
#include "app/render/stamp.hpp"

namespace zeroset {

// What is set over the picture: dots, type and legends.
class Page {
public:
    // For the whole picture, the lowest first. Every pass, band and slice that makes pixels asks anew.
    const std::vector<Stamp>& stamps_for(const Frame& frame);

private:
    std::vector<Stamp> stamps_;
    Annotations annotations_;
    Legends legends_;
};

}  // namespace zeroset
