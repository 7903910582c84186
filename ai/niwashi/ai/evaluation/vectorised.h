/* Choosing instructions at run time needs glibc's indirect functions. Elsewhere, and under the sanitizers, only the
 * portable path is built. All paths run the same arithmetic in the same order. */
#pragma once
#include <stdlib.h>

#if !defined(__x86_64__) || !defined(__GLIBC__) || defined(__clang__) || defined(__SANITIZE_ADDRESS__)
#define NIWASHI_VECTORISED
#elif __GNUC__ >= 12
#define NIWASHI_VECTORISED __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define NIWASHI_VECTORISED __attribute__((flatten, target_clones("avx2", "default")))
#endif

/* GCC would otherwise fuse two turns of a loop over rows, and then leave the loop inside it unvectorised. */
#define niwashi_keep_rows_apart() __asm__ volatile("" : :)
