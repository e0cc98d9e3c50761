#include "diagnostics.h"

#include "memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void diagnose(diagnostics *messages, severity level_of_concern, source_place place,
              const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(text, sizeof text, format, arguments) < 0)
        text[0] = '\0';
    va_end(arguments);

    diagnostic item = {level_of_concern, place, heap_string(text, strlen(text))};
    arrput(messages->items, item);
    messages->warning_count += level_of_concern == SEVERITY_WARNING;
    messages->error_count += level_of_concern == SEVERITY_ERROR;
}
