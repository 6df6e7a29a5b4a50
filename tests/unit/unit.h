/* cmocka, with the headers that it needs first, and assertions on a pz_status. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/error.h"

/* Both expect a pz_error named `error` in scope. abort() tells analysers that a failure ends. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        if ((call) != PZ_OK) {                                                                     \
            fail_msg("%s: %s", #call, error.message);                                              \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_fails(call, status, words)                                                          \
    do {                                                                                           \
        assert_int_equal(call, status);                                                            \
        if (!strstr(error.message, words))                                                         \
            fail_msg("\"%s\" lacks \"%s\"", error.message, words);                                 \
    } while (0)
