-- Rows of the record and of the ids are written with a timestamp that falls as recorded_at rises,
-- so the earliest acceptance stands. That rules out time-window compaction. The record is
-- append-only and rarely read, so it is tiered; the tables on the request path are levelled. They are
-- read a few rows at a time, so they are compressed in small chunks or not at all.

CREATE TABLE IF NOT EXISTS transactions_by_card_day (
  card text,
  day date,
  occurred_at timestamp,
  id text,
  fingerprint bigint,
  recorded_at timestamp,
  amount bigint,
  currency text,
  type text,
  status text,
  channel text,
  related_id text,
  merchant_id text,
  merchant_name text,
  merchant_category text,
  terminal_id text,
  customer_id text,
  description text,
  country text,
  latitude double,
  longitude double,
  attributes frozen<map<text, text>>,
  kept_fingerprint bigint,
  PRIMARY KEY ((card, day), occurred_at, id, fingerprint)
) WITH CLUSTERING ORDER BY (occurred_at DESC, id DESC, fingerprint DESC)
  AND comment = 'The record. Amounts are in minor units. A row whose kept_fingerprint is set and differs from its fingerprint lost a conflict and does not count.'
  AND compaction = {'class': 'UnifiedCompactionStrategy', 'scaling_parameters': 'T4'}
  AND speculative_retry = 'MIN(99p,50ms)';

CREATE TABLE IF NOT EXISTS transaction_ids (
  card text,
  id text,
  fingerprint bigint,
  occurred_at timestamp,
  recorded_at timestamp,
  PRIMARY KEY ((card), id, fingerprint)
) WITH comment = 'Where each version of an id lies in the record. Derived from the record.'
  AND compaction = {'class': 'UnifiedCompactionStrategy', 'scaling_parameters': 'L10'}
  AND compression = {'class': 'LZ4Compressor', 'chunk_length_in_kb': 4}
  AND speculative_retry = 'MIN(99p,50ms)';

CREATE TABLE IF NOT EXISTS card_days (
  card text,
  day date,
  writer text,
  stamp bigint,
  PRIMARY KEY ((card), day, writer)
) WITH CLUSTERING ORDER BY (day DESC, writer ASC)
  AND comment = 'The days on which a card has rows, with the latest stamp of each writer (instance@datacenter). A new stamp means that the day changed.'
  AND compaction = {'class': 'UnifiedCompactionStrategy', 'scaling_parameters': 'L10'}
  AND compression = {'class': 'LZ4Compressor', 'chunk_length_in_kb': 4}
  AND speculative_retry = 'MIN(99p,50ms)';

CREATE TABLE IF NOT EXISTS card_heads (
  card text,
  writer text,
  stamp bigint,
  day date,
  PRIMARY KEY ((card), writer)
) WITH comment = 'The latest stamp of each writer on a card, and a day that bears it. Unchanged heads mean that card_days is unchanged.'
  AND compaction = {'class': 'UnifiedCompactionStrategy', 'scaling_parameters': 'L10'}
  AND compression = {'enabled': false}
  AND speculative_retry = 'MIN(99p,50ms)';

CREATE TABLE IF NOT EXISTS day_blocks (
  card text,
  era int,
  day date,
  chunk int,
  data blob,
  PRIMARY KEY ((card, era), day, chunk)
) WITH CLUSTERING ORDER BY (day DESC, chunk ASC)
  AND comment = 'Days packed and compressed, with their stamps and a checksum. An era is 1,024 days. Derived: safe to truncate.'
  AND compaction = {'class': 'UnifiedCompactionStrategy', 'scaling_parameters': 'L10'}
  AND compression = {'enabled': false}
  AND speculative_retry = 'MIN(99p,50ms)';

CREATE TABLE IF NOT EXISTS conflicts (
  shard int,
  card text,
  id text,
  versions int,
  acknowledged_versions int,
  PRIMARY KEY ((shard), card, id)
) WITH comment = 'Ids that were accepted with more than one content. Open while versions exceeds acknowledged_versions.'
  AND speculative_retry = 'MIN(99p,50ms)';

CREATE TABLE IF NOT EXISTS instances (
  shard int,
  instance text,
  home text,
  beat bigint,
  drained_through timestamp,
  idle boolean,
  question bigint,
  answers frozen<map<text, bigint>>,
  evictions frozen<map<text, bigint>>,
  repaired_through bigint,
  PRIMARY KEY ((shard), instance)
) WITH comment = 'What each service instance says of its journal: the evidence that a datacenter has caught up.'
  AND speculative_retry = 'MIN(99p,50ms)';

CREATE TABLE IF NOT EXISTS settings (
  name text PRIMARY KEY,
  value text
) WITH comment = 'Facts that every instance must agree on, such as a check value of the card hashing key.';
