/* The files of page/, as NUL-terminated text. mk/tools.mk generates the definitions. */
#ifndef HULLDUMP_PAGE_H
#define HULLDUMP_PAGE_H

extern const unsigned char page_markup[], page_style[], page_script[];

#endif
