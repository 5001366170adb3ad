package io.cardtrail.service.store;

import java.nio.ByteBuffer;

/** One part of a packed day. Readers leave the buffer's position alone. */
public record Chunk(int day, int index, ByteBuffer data) {}
