#include "text.h"

#include <stdarg.h>
#include <stdio.h>

#define NOTICE_SECONDS 3

text_line format_line(const char *format, ...)
{
    text_line raw, safe = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw.text, sizeof raw.text, format, arguments);
    va_end(arguments);

    size_t used = 0;
    for (const char *at = raw.text; *at && used + sizeof "\\xNN" <= sizeof safe.text; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte >= ' ' && byte <= '~')
            safe.text[used++] = *at;
        else
            used += (size_t)snprintf(safe.text + used, sizeof "\\xNN", "\\x%02x", byte);
    }
    return safe;
}

void notify(notice *shown, text_line line)
{
    *shown = (notice){line, NOTICE_SECONDS};
}
