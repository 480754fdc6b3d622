#include <cerrno>
#include <cstdio>
#include <exception>
#include <new>
#include <system_error>

#include "app/base/cancelled.hpp"
#include "app/cli/arguments.hpp"
#include "app/cli/signals.hpp"
#include "app/cli/terminal.hpp"

int main(int count, char** words) {
    using namespace zeroset;
    constexpr int failure = 1;
    constexpr int bad_input = 2;
    try {
        survive_failed_writes();
        if (const auto arguments = parse_arguments(count, words)) arguments->command(*arguments);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
        }
        return 0;
    } catch (const InputError& error) {
        tell(error.what());
        return bad_input;
    } catch (const Cancelled&) {
        tell("cancelled; no file was changed");
    } catch (const std::bad_alloc&) {
        tell("out of memory");
    } catch (const std::exception& error) {
        tell(error.what());
    }
    return failure;
}
