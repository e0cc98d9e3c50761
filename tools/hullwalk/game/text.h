/* Lines of text for the player to read. */
#ifndef HULLWALK_TEXT_H
#define HULLWALK_TEXT_H

#ifdef __GNUC__
#define FORMATS(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define FORMATS(format_index)
#endif

/* Holds only printable ASCII, so it is safe for a terminal and for the font. */
typedef struct text_line {
    char text[512];
} text_line;

/* Like printf. Other bytes, which a map may hold, become \xNN. Too long a line is cut short. */
FORMATS(1) text_line format_line(const char *format, ...);

/* A line that shows in the middle of the window for a moment. */
typedef struct notice {
    text_line line;
    float seconds_left;
} notice;

void notify(notice *shown, text_line line);

#endif
