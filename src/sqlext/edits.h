/* Text to be put around parts of a query. A part may be enclosed long after it was read, as the
 * left side of a comparison is, so the query is copied only at the end. */
#pragma once

#include "base/buffer.h"
#include "sqlext/token.h"

typedef struct {
    const char *query;
    char **openings, **closings; /* for each byte of the query, what goes before it */
} pz_edits;

pz_edits pz_edits_of(const char *query);
void pz_edits_free(pz_edits *edits);

/* Of two enclosures that share an edge, the later one is the outer one. */
void pz_edits_enclose(pz_edits *edits, pz_token part, const char *opening, const char *closing);

/* Whether anything within the part, or the part itself, is enclosed. */
bool pz_edits_touch(const pz_edits *edits, pz_token part);

/* Makes `out` the edited query. Returns whether there was any edit. */
bool pz_edits_apply(const pz_edits *edits, pz_buffer *out);
