package io.cardtrail.service.domain;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one page as ready JSON.
 *
 * @param runs each holds one or more rows with commas between them, and none at either end. They
 *     are heap buffers over shared arrays: the reader may move their positions, but not write.
 * @param next the last row, exactly when more follow
 */
public record Page(List<ByteBuffer> runs, @Nullable Position next) {}
