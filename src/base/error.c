#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void append_cause(pz_error *error, const char *cause) {
    const size_t used = strlen(error->message);
    const size_t room = sizeof error->message - used;
    if (snprintf(error->message + used, room, ": %s", cause) < 0)
        error->message[used] = '\0';
}

void pz_error_set(pz_error *error, const char *format, ...) {
    if (!error)
        return;
    pz_error formatted; /* an argument may be the old message */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
    va_end(arguments);
    *error = formatted;
}

void pz_error_set_errno(pz_error *error, const char *format, ...) {
    if (!error)
        return;
    const char *cause = strerror(errno); /* thread-safe in glibc and musl */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    append_cause(error, cause);
}

void pz_error_prefix(pz_error *error, const char *format, ...) {
    if (!error)
        return;
    const pz_error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    append_cause(error, cause.message);
}
