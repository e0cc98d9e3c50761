/* Part of the editor, which must not see the library's private headers and flags. */
#ifdef WITH_COMPILER
#if __has_include("base/heap.h")
#error "The compiler's private headers have reached the game"
#elif __has_include("file/format.h")
#error "The runtime's private headers have reached the game"
#elif defined(HULL_CONTRACTION_IS_OFF)
#error "The library's private flags have reached the game"
#endif
#endif

/* It may use names that the compiler has for itself. */
extern "C" {
int file_read, heap_free, stbds_arrgrowf, stbi_load_from_memory;
}
