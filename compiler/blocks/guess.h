/* What an engine's block is probably like, when no library describes it. */
#ifndef BLOCKS_GUESS_H
#define BLOCKS_GUESS_H

/* The name of the portable block that the words of a native name (without states) suggest, or
 * NULL. Good enough for previews and solidity; never used to choose what is placed. */
const char *guess_portable(const char *native_name);

#endif
