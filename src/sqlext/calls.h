/* What SQL's functions do with an exact count: pass it on, round it, or need it to be small. */
#pragma once

#include "sqlext/exactness.h"

/* Guards or declares the arguments, and sets the kind of the call. CAST counts as a function.
 * `may_be_sorted` says whether the query sorts anything. */
void pz_treat_call(pz_edits *edits, pz_token function, pz_operands *arguments, bool may_be_sorted,
                   pz_operand *call);
