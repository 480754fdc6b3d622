#pragma once

#include <exception>

#include "app/geometry/deadline.hpp"
#include "app/geometry/singular/germ/uncertain.hpp"

namespace zeroset::geometry::singular {

struct TooMuchWork : std::exception {};

// What one look at a point has taken to be 0, and what not. The numbers that were taken to be 0 are equations for the
// true point. Among them are some of which it is a simple solution, however degenerate it is as a critical point.
class Evidence {
public:
    // Work is counted in products of two numbers.
    Evidence(const Deadline& deadline, long most_work) : deadline_(&deadline), work_left_(most_work) {}

    void spend(long work);  // Throws TooMuchWork, OutOfTime or Cancelled.
    void take_as_zero(const Uncertain& number);
    void take_as_not_zero(const Uncertain& number);

    bool is_consistent() const { return consistent_; }  // All that was taken as 0 may be 0.
    bool is_narrow() const { return narrow_; }          // Something was only just told from 0.
    // How far the point can move before a number that was not 0 is. All lengths here are in units of its uncertainty.
    Magnitude steadiness() const { return steadiness_; }

    struct Correction {
        RealPoint step;  // To the least-squares solution of the equations.
        double noise;    // How far the twin's solution is from that.
    };
    // No step is taken along `fixed_axis`, if that is one. `damping` is relative to the strongest equation.
    Correction correction(int fixed_axis, double damping) const;

private:
    const Deadline* deadline_;
    long work_left_;
    Triple<RealPoint> normal_matrix_{};
    RealPoint pull_{};
    RealPoint twin_pull_{};
    Magnitude steadiness_ = Magnitude::infinity();
    bool consistent_ = true;
    bool narrow_ = false;
};

}  // namespace zeroset::geometry::singular
