/* The cartridge ABI, version 1. docs/cartridges.md is its manual.
 *
 * A cartridge is a WebAssembly module that exports its memory and these functions. It gets no WASI.
 * Arguments arrive in the inbox as little-endian int32 values, in the order that dave_describe names them.
 * Results leave as spans, which must stay valid until the next call.
 */
#ifndef DAVE_ABI_H
#define DAVE_ABI_H

#include <stdint.h>

#define DAVE_ABI_VERSION 1
#define DAVE_EXPORT(name) __attribute__((export_name(#name))) name

#ifdef __cplusplus
extern "C" {
#endif

/* A range of guest memory: the address in the high half, the size in bytes in the low half. */
typedef uint64_t dave_span;

static inline dave_span dave_span_of(const void* data, uint32_t size) {
    return ((dave_span)(uintptr_t)data << 32U) | size;
}

enum { DAVE_RUNNING = 0, DAVE_WON = 1, DAVE_LOST = 2 };

/* Required. Where a result is called a refusal, 0 means done and n names describe.refusals[n - 1]. */
int32_t DAVE_EXPORT(dave_abi)(void);        /* DAVE_ABI_VERSION */
dave_span DAVE_EXPORT(dave_describe)(void); /* JSON; the same on every call */
dave_span DAVE_EXPORT(dave_inbox)(void);    /* fixed; large enough for any save */
int32_t DAVE_EXPORT(dave_start)(void);      /* begins a new game; a refusal */

/* For a character. */
dave_span DAVE_EXPORT(dave_snapshot)(void);           /* JSON: {"snapshot": ..., "offers": [...]} */
int32_t DAVE_EXPORT(dave_apply_offer)(int32_t offer); /* checks afresh, then applies; a refusal */

/* For play. */
int32_t DAVE_EXPORT(dave_input)(int32_t command); /* a refusal, which must change nothing */
int32_t DAVE_EXPORT(dave_tick)(int32_t ticks);    /* stops early once decided; DAVE_RUNNING, _WON or _LOST */
dave_span DAVE_EXPORT(dave_frame)(int32_t ticks); /* ticks, then packs what the player sees */
dave_span DAVE_EXPORT(dave_query)(int32_t query); /* JSON; changes nothing */

/* For saves. Equal states give equal bytes. */
dave_span DAVE_EXPORT(dave_save)(void);
int32_t DAVE_EXPORT(dave_load)(int32_t size); /* from the inbox; a refusal, which must change nothing */

/* The host's one function: stops the game with a message, for a broken invariant. */
__attribute__((import_module("dave"), import_name("abort"), noreturn)) void dave_abort(const char* message,
                                                                                       uint32_t size);

#ifdef __cplusplus
}
#endif

#endif
