/* Stands in for Microsoft's header: see ../check.sh. */
#include <stdint.h>

uintptr_t _beginthreadex(void *, unsigned, unsigned (*)(void *), void *, unsigned, unsigned *);
