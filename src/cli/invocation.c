/* What a running command asks of its call: options, the database, and lines on stderr. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/quantity.h"
#include "cli/command.h"
#include "puzzles/puzzle.h"

static const pz_given *last_given(const pz_call *call, const char *option) {
    for (size_t i = call->given_count; i-- > 0;)
        if (strcmp(call->given[i].option->name, option) == 0)
            return &call->given[i];
    return NULL;
}

const char *pz_call_text(const pz_call *call, const char *option) {
    const pz_given *given = last_given(call, option);
    return given ? given->value : NULL;
}

bool pz_call_flag(const pz_call *call, const char *option) {
    return last_given(call, option) != NULL;
}

uint32_t pz_call_choice(const pz_call *call, const char *option, uint32_t fallback) {
    const pz_given *given = last_given(call, option);
    for (uint32_t i = 0; given && given->option->choices[i]; i++)
        if (strcmp(given->option->choices[i], given->value) == 0)
            return i;
    return fallback;
}

static pz_status blame_option(const char *option, pz_status status, pz_error *error) {
    if (status != PZ_OK)
        pz_error_prefix(error, "--%s", option);
    return status;
}

pz_status pz_call_count(const pz_call *call, const char *option, uint64_t least, uint64_t most,
                        uint64_t *count, pz_error *error) {
    const char *text = pz_call_text(call, option);
    if (!text)
        return PZ_OK;
    PZ_TRY(blame_option(option, pz_parse_count(text, count, error), error));
    if (*count < least || *count > most)
        return PZ_FAIL(error, PZ_BAD_INPUT, "--%s is %s; expected %s to %s", option, text,
                       pz_show_count(least).text, pz_show_count(most).text);
    return PZ_OK;
}

pz_status pz_call_size(const pz_call *call, const char *option, uint64_t *bytes, pz_error *error) {
    const char *text = pz_call_text(call, option);
    return text ? blame_option(option, pz_parse_size(text, bytes, error), error) : PZ_OK;
}

pz_status pz_call_duration(const pz_call *call, const char *option, double *seconds,
                           pz_error *error) {
    const char *text = pz_call_text(call, option);
    return text ? blame_option(option, pz_parse_duration(text, seconds, error), error) : PZ_OK;
}

pz_status pz_call_threads(const pz_call *call, uint32_t *threads, pz_error *error) {
    enum { MOST_THREADS = 4096 };
    uint64_t count = *threads;
    PZ_TRY(pz_call_count(call, "threads", 1, MOST_THREADS, &count, error));
    *threads = (uint32_t)count;
    return PZ_OK;
}

bool pz_call_has_selector(const pz_call *call) {
    if (call->word_count != 1)
        return call->word_count > 1;
    const char *word = call->words[0];
    const size_t length = strcspn(word, " \t");
    if (word[length] && !strchr(word, '='))
        return false; /* a file such as "queens final.in" */
    for (size_t i = 0; i < PZ_PUZZLE_COUNT; i++)
        if (strlen(pz_puzzles[i]->name) == length &&
            strncasecmp(pz_puzzles[i]->name, word, length) == 0)
            return true;
    return false;
}

pz_status pz_call_open(const pz_call *call, pz_store_mode mode, pz_store **store, pz_error *error) {
    const pz_store_options options = {.path = call->database, .mode = mode, .quiet = call->quiet};
    return pz_store_open(&options, store, error);
}

__attribute__((format(printf, 2, 0))) static void say(const char *lead, const char *format,
                                                      va_list arguments, const char *tail) {
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        return;
    pz_print_line(stderr, "%s%s%s", lead, text, tail);
    free(text);
}

void pz_call_note(const pz_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!call->quiet)
        say("", format, arguments, "");
    va_end(arguments);
}

void pz_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("", format, arguments, "");
    va_end(arguments);
}

char *pz_call_database_words(const pz_call *call) {
    pz_buffer words = {0};
    if (pz_call_text(call, "db")) {
        pz_buffer_puts(&words, " --db ");
        pz_escape_shell(&words, call->database);
    }
    return pz_buffer_detach(&words);
}

void pz_call_next(const pz_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *database = pz_call_database_words(call);
    if (!call->quiet)
        say("Next: puzzledb ", format, arguments, database);
    free(database);
    va_end(arguments);
}

bool pz_terminal_is_fancy(int descriptor) {
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(descriptor) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}
