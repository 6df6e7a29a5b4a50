/* A spreadsheet may save anything above the header, with any of several delimiters. So the header
 * is the line and the delimiter that give the most known column names. */
#include "input/sweep_header.h"

#include <string.h>
#include <strings.h>

enum { MAX_LINES_ABOVE = 50 };

uint8_t pz_column_named(const char *name) {
    const pz_selector_key key = pz_key_named(name);
    if (key != PZ_KEY_COUNT && key != PZ_KEY_ID)
        return (uint8_t)key;
    return strcasecmp(name, "puzzle") == 0     ? PZ_COLUMN_PUZZLE
           : strcasecmp(name, "expected") == 0 ? PZ_COLUMN_EXPECTED
                                               : PZ_COLUMN_IGNORED;
}

uint32_t pz_known_columns(const pz_csv *csv) {
    uint32_t present = 0;
    for (size_t i = 0; i < csv->count; i++)
        present |= 1U << pz_column_named(csv->cells[i]);
    return present & ~(1U << PZ_COLUMN_IGNORED);
}

static void try_delimiter(const char *preview, char delimiter, pz_sweep_header *best) {
    pz_csv csv;
    pz_csv_open(&csv, delimiter);
    size_t above = 0, tried = 0;
    for (const char *line = preview, *end; tried < MAX_LINES_ABOVE && (end = strchr(line, '\n'));
         line = end + 1) {
        const bool numbered = line[0] == '#' && line[1] == delimiter; /* a column named # */
        if (line < end && (numbered || !pz_csv_is_comment(line))) {
            tried++;
            if (pz_csv_split(&csv, line, (size_t)(end - line)) &&
                __builtin_popcount(pz_known_columns(&csv)) > __builtin_popcount(best->known))
                *best = (pz_sweep_header){delimiter, above, pz_known_columns(&csv)};
        }
        above += line < end;
    }
    pz_csv_close(&csv);
}

/* In a file of one column every delimiter fits. A comma in it is then no delimiter: 8,0 or 4,6. */
pz_sweep_header pz_find_sweep_header(const char *preview) {
    const char *hint = preview + (preview[0] == '"');
    pz_sweep_header best = {0};
    if (strncasecmp(hint, "sep=", strlen("sep=")) == 0 && !strchr("\n\"", hint[strlen("sep=")]))
        try_delimiter(preview, hint[strlen("sep=")], &best);
    for (const char *delimiter = "\t;,|"; *delimiter; delimiter++)
        if (*delimiter == ';' || strchr(preview, *delimiter))
            try_delimiter(preview, *delimiter, &best);
    return best;
}
