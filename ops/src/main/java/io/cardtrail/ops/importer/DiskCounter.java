package io.cardtrail.ops.importer;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.cardtrail.ops.CommandFailure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;

/**
 * Counts how often each key has been seen, in a temporary file so that the heap stays flat.
 *
 * <p>The file is a hash table with linear probing, at most half full. A slot holds 96 bits of hash
 * and a count. The hash is keyed anew for each run, so the file tells nothing about the keys.
 */
final class DiskCounter implements AutoCloseable {
  private static final int SLOT_BYTES = 16;

  private final HashFunction hash;
  private final ByteBuffer slot = ByteBuffer.allocateDirect(SLOT_BYTES);
  private final long slots;
  private final FileChannel file;

  DiskCounter(long maxKeys) {
    byte[] secret = new byte[32];
    new SecureRandom().nextBytes(secret);
    hash = Hashing.hmacSha256(secret);
    slots = 2 * maxKeys + 1;
    try {
      file =
          FileChannel.open(
              Files.createTempFile("cardtrail-import", null),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Returns how often the key has been seen, this time included. */
  int increment(String key) {
    ByteBuffer hashed = ByteBuffer.wrap(hash.hashString(key, StandardCharsets.UTF_8).asBytes());
    long high = hashed.getLong();
    int low = hashed.getInt();
    try {
      for (long at = Math.floorMod(hashed.getLong(), slots); ; at = (at + 1) % slots) {
        boolean written = file.read(slot.clear(), at * SLOT_BYTES) == SLOT_BYTES;
        int count = written ? slot.getInt(Long.BYTES + Integer.BYTES) : 0;
        if (count == 0 || (slot.getLong(0) == high && slot.getInt(Long.BYTES) == low)) {
          file.write(
              slot.clear().putLong(high).putInt(low).putInt(count + 1).flip(), at * SLOT_BYTES);
          return count + 1;
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static CommandFailure failure(IOException cause) {
    return new CommandFailure(
        "Cannot use a temporary file in "
            + System.getProperty("java.io.tmpdir")
            + ": "
            + cause.getMessage(),
        cause);
  }
}
