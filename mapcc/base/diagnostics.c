#include "diagnostics.h"

#include "heap.h"

#include <stdio.h>
#include <string.h>

diagnostic_text diagnostic_format(const char *format, va_list arguments)
{
    diagnostic_text text;
    if (vsnprintf(text.bytes, sizeof text.bytes, format, arguments) < 0)
        text.bytes[0] = '\0';
    return text;
}

void diagnose(diagnostics *messages, severity level_of_concern, source_place place,
              const char *format, ...)
{
    bool is_kept = level_of_concern == SEVERITY_ERROR
                       ? messages->error_count < DIAGNOSTICS_KEPT_ERRORS
                       : messages->note_count + messages->warning_count < DIAGNOSTICS_KEPT_OTHERS;
    if (is_kept) {
        va_list arguments;
        va_start(arguments, format);
        diagnostic_text text = diagnostic_format(format, arguments);
        va_end(arguments);
        diagnostic item = {level_of_concern, place, heap_string(text.bytes, strlen(text.bytes))};
        arrput(messages->items, item);
    }
    messages->note_count += level_of_concern == SEVERITY_NOTE;
    messages->warning_count += level_of_concern == SEVERITY_WARNING;
    messages->error_count += level_of_concern == SEVERITY_ERROR;
}
