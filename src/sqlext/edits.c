#include "sqlext/edits.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

pz_edits pz_edits_of(const char *query) {
    const size_t places = strlen(query) + 1;
    return (pz_edits){query, pz_xcalloc(places, sizeof(char *)),
                      pz_xcalloc(places, sizeof(char *))};
}

void pz_edits_free(pz_edits *edits) {
    for (size_t i = strlen(edits->query) + 1; i-- > 0;) {
        free(edits->openings[i]);
        free(edits->closings[i]);
    }
    free(edits->openings);
    free(edits->closings);
}

static void surround(char **text, const char *before, const char *after) {
    PZ_AUTO_FREE char *old = *text;
    *text = pz_xasprintf("%s%s%s", before, old ? old : "", after);
}

void pz_edits_enclose(pz_edits *edits, pz_token part, const char *opening, const char *closing) {
    surround(&edits->openings[part.start - edits->query], opening, "");
    surround(&edits->closings[part.end - edits->query], "", closing);
}

bool pz_edits_touch(const pz_edits *edits, pz_token part) {
    for (const char *at = part.start; at < part.end; at++)
        if (edits->openings[at - edits->query])
            return true;
    return false;
}

bool pz_edits_apply(const pz_edits *edits, pz_buffer *out) {
    const size_t length = strlen(edits->query);
    out->size = 0;
    for (size_t i = 0; i <= length; i++) {
        pz_buffer_puts(out, edits->closings[i] ? edits->closings[i] : "");
        pz_buffer_puts(out, edits->openings[i] ? edits->openings[i] : "");
        pz_buffer_append(out, edits->query + i, i < length);
    }
    return out->size > length;
}
