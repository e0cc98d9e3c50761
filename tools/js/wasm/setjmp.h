/* Stands in for the header that wasi-libc lacks. The compiler jumps only when it runs out of
 * memory, and every compile has a WebAssembly instance to itself. So the jump need not land: it
 * becomes a JavaScript exception, and the instance is dropped with all that it allocated. */
#ifndef TOOLS_JS_SETJMP_H
#define TOOLS_JS_SETJMP_H

typedef char jmp_buf[1];

__attribute__((import_name("outOfMemory"))) _Noreturn void js_out_of_memory(void);

#define setjmp(escape) 0
#define longjmp(escape, value) js_out_of_memory()

#endif
