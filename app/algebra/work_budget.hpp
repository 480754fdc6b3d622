#pragma once

#include <stop_token>

namespace zeroset {

// Bounds the time that exact arithmetic may take. Each step is paid for before it runs, at a price estimated from
// the sizes of its operands, so the same input is accepted or refused on every machine.
class WorkBudget {
public:
    WorkBudget(double seconds, std::stop_token stop);

    void spend(double nanoseconds);  // Throws InputError once the budget is used up, or Cancelled.
    double seconds_spent() const { return spent_ * 1e-9; }
    const std::stop_token& stop() const { return stop_; }

private:
    double limit_;
    double spent_ = 0;
    std::stop_token stop_;
};

// Prices in nanoseconds, for operands of these sizes.
double product_cost(double bits, double other_bits);
double gcd_cost(double bits);

}  // namespace zeroset
