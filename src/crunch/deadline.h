/* Deadlines and other calendar times, as seconds since 1970, parsed and formatted. */
#pragma once

#include "base/quantity.h"

double pz_time_now(void);

/* "07:00" is the next such time after `now`; "2027-03-01 07:00" is that one, and must be later. */
pz_status pz_parse_deadline(const char *text, double now, double *moment, pz_error *error);

/* The inverse of pz_format_utc; 0 for NULL or any other text. */
double pz_parse_utc(const char *text);

pz_short_text pz_format_local_time(double moment); /* "2027-03-01 07:00:00" */
pz_short_text pz_format_utc(double moment);        /* "2027-03-01T06:00:00Z" */
