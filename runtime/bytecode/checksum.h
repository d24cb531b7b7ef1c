/* The CRC-32 of a .sbc file's stored bytes. */
#ifndef STVM_CHECKSUM_H
#define STVM_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

#ifndef STVM_NO_ZLIB
#include <zlib.h>

static inline uint32_t sbc_checksum(const uint8_t *bytes, size_t size) {
    return (uint32_t)crc32_z(0, bytes, size);
}
#else
static inline uint32_t sbc_checksum(const uint8_t *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (0xedb88320U & -(crc & 1));
    }
    return ~crc;
}
#endif

#endif
