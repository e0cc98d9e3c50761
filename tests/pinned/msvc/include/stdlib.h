/* Stands in for Microsoft's header: see ../check.sh. */
#include <stddef.h>

void *malloc(size_t);
void free(void *);
