package io.cardtrail.ops.export;

import io.cardtrail.ops.importer.ExportFormat.RowWriter;
import java.io.IOException;

/** Where an export's transactions come from. */
interface Source {
  void copy(Selection selection, RowWriter out) throws IOException;
}
