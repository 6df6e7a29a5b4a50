/* The results as one HTML page that needs no network and no script. */
#pragma once

#include "base/buffer.h"
#include "store/store.h"

/* Appends the page, whose size is bounded whatever the database holds. */
pz_status pz_report_write(pz_store *store, pz_buffer *html, pz_error *error);
