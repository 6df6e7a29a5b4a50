/* Text encodings. UTF-16 and UTF-32 are detected from the start of the file, and converted as a
 * stream. UTF-8 and Windows-1252 are detected line by line, because accented Windows-1252 is almost
 * never valid UTF-8. */
#include "io/decode.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

/* Names a known binary format and says what to do about it, or returns NULL. */
static const char *binary_format(pz_bytes start) {
    if (PZ_BEGINS_WITH(start, "PK\x03\x04") || PZ_BEGINS_WITH(start, "PK\x05\x06"))
        return "a zip archive or an .xlsx workbook; unpack an archive, and save a workbook as CSV";
    if (PZ_BEGINS_WITH(start, "\xd0\xcf\x11\xe0"))
        return "an .xls workbook or another Office document; save it as CSV or plain text";
    if (PZ_BEGINS_WITH(start, "{\\rtf"))
        return "a rich text (RTF) document; save it as plain text";
    if (PZ_BEGINS_WITH(start, "SQLite format 3\0"))
        return "an SQLite database; name it with --db, or alone after 'puzzledb ingest'";
    if (PZ_BEGINS_WITH(start, "7z\xbc\xaf"))
        return "a 7z archive; unpack it first";
    if (PZ_BEGINS_WITH(start, "Rar!\x1a"))
        return "a RAR archive; unpack it first";
    return NULL;
}

/* Without a byte order mark, UTF-16 is recognised by a NUL beside nearly every character. */
static bool mostly_ascii_utf16(pz_bytes start, size_t low_byte) {
    size_t ascii = 0, other = 0;
    for (size_t i = 0; i + 1 < start.size; i += 2) {
        const uint8_t low = start.data[i + low_byte], high = start.data[i + 1 - low_byte];
        if (high == 0 && low >= '\t' && low < 0x80)
            ascii++;
        else if (high != 0 || low != 0)
            other++;
    }
    return ascii >= 2 && ascii > 3 * other;
}

static const char *wide_encoding(pz_bytes start) {
    if (PZ_BEGINS_WITH(start, "\xff\xfe\0\0"))
        return "UTF-32LE";
    if (PZ_BEGINS_WITH(start, "\0\0\xfe\xff"))
        return "UTF-32BE";
    if (PZ_BEGINS_WITH(start, "\xff\xfe") || mostly_ascii_utf16(start, 0))
        return "UTF-16LE";
    if (PZ_BEGINS_WITH(start, "\xfe\xff") || mostly_ascii_utf16(start, 1))
        return "UTF-16BE";
    return NULL;
}

enum { WIDE_BYTES = 1 << 14 };

typedef struct {
    pz_stream stream;
    pz_stream *raw;
    const char *encoding;
    iconv_t converter;
    bool ended;
    size_t pending; /* bytes of an incomplete character from the last read */
    pz_bytes ready;
    uint8_t input[WIDE_BYTES], output[2 * WIDE_BYTES];
} wide_stream;

static pz_status convert_more(wide_stream *wide, pz_error *error) {
    size_t got;
    PZ_TRY(pz_stream_read(wide->raw, wide->input + wide->pending, WIDE_BYTES - wide->pending, &got,
                          error));
    wide->ended = got == 0;
    char *from = (char *)wide->input, *to = (char *)wide->output;
    size_t left = wide->pending + got, room = sizeof wide->output;
    if (iconv(wide->converter, &from, &left, &to, &room) == (size_t)-1 && errno != EINVAL)
        return PZ_FAIL(error, PZ_BAD_INPUT, "%s: binary data in a %s file; expected text",
                       wide->stream.name, wide->encoding);
    const bool padding = left == 1 && (*from == '\0' || *from == '\x1a' || *from == '\n');
    if (wide->ended && left > 0 && !padding)
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "%s: the %s file is truncated in the middle of a character; copy it again",
                       wide->stream.name, wide->encoding);
    memmove(wide->input, from, left);
    wide->pending = left;
    wide->ready = (pz_bytes){wide->output, sizeof wide->output - room};
    return PZ_OK;
}

static pz_status read_wide(pz_stream *stream, uint8_t *into, size_t size, size_t *got,
                           pz_error *error) {
    wide_stream *wide = (wide_stream *)stream;
    while (wide->ready.size == 0 && !wide->ended)
        PZ_TRY(convert_more(wide, error));
    pz_bytes taken;
    *got = size < wide->ready.size ? size : wide->ready.size;
    if (*got > 0 && pz_bytes_take(&wide->ready, *got, &taken))
        memcpy(into, taken.data, taken.size);
    return PZ_OK;
}

static void close_wide(pz_stream *stream) {
    iconv_close(((wide_stream *)stream)->converter);
    free(stream);
}

pz_status pz_decode_stream(pz_stream *raw, pz_stream **decoded, pz_error *error) {
    *decoded = NULL;
    pz_bytes start;
    PZ_TRY(pz_stream_peek(raw, &start, error));
    const char *format = binary_format(start);
    if (format)
        return PZ_FAIL(error, PZ_BAD_INPUT, "%s: expected text, but this is %s", raw->name, format);
    const char *encoding = wide_encoding(start);
    if (!encoding)
        return PZ_OK;

    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return PZ_FAIL_ERRNO(error, PZ_FAILED, "%s: cannot convert from %s", raw->name, encoding);
    wide_stream *wide = pz_xcalloc(1, sizeof *wide);
    wide->stream = (pz_stream){.name = raw->name, .read = read_wide, .close = close_wide};
    wide->raw = raw;
    wide->encoding = encoding;
    wide->converter = converter;
    *decoded = &wide->stream;
    return PZ_OK;
}

static bool is_space(uint32_t code) {
    return code == 0xa0 || (code >= 0x2000 && code <= 0x200a) || code == 0x202f || code == 0x3000;
}

static bool is_invisible(uint32_t code) {
    return code == 0xfeff || (code >= 0x200b && code <= 0x200f) || code == 0x2060;
}

/* The zero-width non-joiner and joiner are part of the spelling in Persian, Indic scripts and
 * emoji. */
static bool is_joiner(uint32_t code) {
    return code == 0x200c || code == 0x200d;
}

static bool append_utf8(pz_buffer *out, pz_bytes line, pz_text_kind kind) {
    for (pz_character character; pz_utf8_take(&line, &character);) {
        if (character.code == PZ_INVALID_BYTE)
            return false;
        if (is_space(character.code))
            pz_buffer_puts(out, " ");
        else if (!is_invisible(character.code) ||
                 (kind == PZ_TEXT_NAME && is_joiner(character.code)))
            pz_buffer_append(out, character.bytes.data, character.bytes.size);
    }
    return true;
}

/* The five bytes that Windows-1252 leaves undefined become U+FFFD. */
static void append_windows_1252(pz_buffer *out, pz_bytes line, pz_text_kind kind) {
    size_t room = 3 * line.size;
    char *text = pz_xcalloc(room, 1), *from = (char *)line.data, *to = text;
    iconv_t converter = iconv_open("UTF-8", "WINDOWS-1252");
    for (; iconv(converter, &from, &line.size, &to, &room) == (size_t)-1 && line.size > 0;
         from++, line.size--, room -= 3)
        to = mempcpy(to, "\ufffd", 3);
    iconv_close(converter);
    append_utf8(out, (pz_bytes){(const uint8_t *)text, (size_t)(to - text)}, kind);
    free(text);
}

void pz_decode_line(pz_buffer *out, pz_bytes line, pz_text_kind kind) {
    const size_t before = out->size;
    if (append_utf8(out, line, kind))
        return;
    out->size = before;
    append_windows_1252(out, line, kind);
}
