/* Stands in for Microsoft's header: see ../check.sh. */
typedef unsigned long long jmp_buf[32];
