/* An editor may use names that the compiler has for itself, and must not see its private headers.
 */
#if __has_include("base/heap.h") || __has_include("file/format.h") ||                              \
                                                  defined(HULL_CONTRACTION_IS_OFF)
#error "The library's private settings have reached the game"
#endif

extern "C" {
int file_read, heap_free, stbds_arrgrowf, stbi_load_from_memory;
}
