/* Reading and writing the judge's answer: "Scenario #1:", the tour, and an empty line. */
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "puzzles/scan.h"
#include "puzzles/tour/path_text.h"
#include "puzzles/tour/tour.h"

const char *pz_tour_scenario_word(pz_language language) {
    return language == PZ_LANGUAGE_AZ ? "Ssenari" : "Scenario";
}

typedef struct {
    char text[40];
    size_t length;
} heading;

/* By hand, since printf would add a large share to the time of solving the board. */
static heading heading_of(pz_language language, uint64_t position) {
    char digits[20], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + position % 10);
    while (position /= 10);
    heading made;
    char *end = stpcpy(stpcpy(made.text, pz_tour_scenario_word(language)), " #");
    end = stpcpy(mempcpy(end, first, (size_t)(digits + sizeof digits - first)), ":");
    made.length = (size_t)(end - made.text);
    return made;
}

static bool is_heading(const char *text, pz_language language) {
    const char *word = pz_tour_scenario_word(language);
    return strncmp(text, word, strlen(word)) == 0;
}

static pz_status read_heading(pz_lines *lines, uint64_t position, pz_language *language,
                              pz_error *error) {
    pz_line line;
    PZ_TRY(pz_lines_next_filled(lines, &line, error));
    if (!line.text)
        return PZ_FAIL_AT(lines, 0, error, "the file ends before the answer to scenario %" PRIu64,
                          position);
    const pz_language used =
        is_heading(line.text, PZ_LANGUAGE_AZ) ? PZ_LANGUAGE_AZ : PZ_LANGUAGE_EN;
    const heading expected = heading_of(used, position);
    if (strcmp(line.text, expected.text) == 0) {
        *language = used;
        return PZ_OK;
    }
    size_t same = 0;
    while (line.text[same] == expected.text[same])
        same++;
    return PZ_FAIL_AT(lines, same + 1, error, "found '%s'; expected '%s' on a line of its own",
                      pz_quote(line.text, "").text, expected.text);
}

/* Any line under the heading is taken as the answer: `check` says what is wrong with it. */
pz_status pz_tour_read_answer(pz_lines *lines, const pz_case *key, uint64_t position,
                              pz_given_answer *given_answer, pz_error *error) {
    (void)key;
    PZ_TRY(read_heading(lines, position, &given_answer->language, error));
    pz_line line;
    PZ_TRY(pz_lines_next_filled(lines, &line, error));
    if (!line.text || is_heading(line.text, given_answer->language))
        return PZ_FAIL_AT(lines, 0, error,
                          "scenario %" PRIu64 " has no answer; expected a path or 'impossible' "
                          "under its heading",
                          position);
    given_answer->first = pz_xstrndup(line.text, line.length);
    return PZ_OK;
}

pz_status pz_tour_known_path(const pz_record *record, pz_tour_path *path, pz_error *error) {
    path->stops = 0;
    if (!record->result.first || pz_tour_path_from_text(record->result.first, path))
        return PZ_OK;
    return PZ_FAIL(error, PZ_FAILED, "a stored tour is damaged; run 'puzzledb verify'");
}

pz_status pz_tour_write_answer(const pz_record *record, const pz_output_options *options,
                               pz_error *error) {
    if (!record->result.first)
        return PZ_FAIL(error, PZ_NOT_READY, "the tour is not solved yet; run 'puzzledb crunch'");
    pz_tour_path path;
    PZ_TRY(pz_tour_known_path(record, &path, error));
    heading line = heading_of(options->language, options->position);
    line.text[line.length++] = '\n';
    fwrite_unlocked(line.text, 1, line.length, options->out);
    fputs_unlocked(record->result.first, options->out);
    fputs_unlocked("\n\n", options->out);
    return PZ_OK;
}
