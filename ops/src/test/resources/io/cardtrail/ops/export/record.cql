-- Card export_a has two days and an id whose later version lost. Card export_b has no stamp.

INSERT INTO transactions_by_card_day
  (card, day, occurred_at, id, fingerprint, recorded_at, amount, currency, type, status, merchant_name)
  VALUES ('export_a', '2026-03-01', '2026-03-01T23:59:59.999Z', 'export-first', -4867451647002115981,
    '2026-03-01T23:59:59.999Z', 100, 'EUR', 'purchase', 'approved', '=1+1');
INSERT INTO transactions_by_card_day
  (card, day, occurred_at, id, fingerprint, recorded_at, amount, currency, type, status)
  VALUES ('export_a', '2026-03-02', '2026-03-02T00:00:00.000Z', 'export-midnight', 325531395899975437,
    '2026-03-02T00:00:00.000Z', 200, 'EUR', 'purchase', 'approved');
INSERT INTO transactions_by_card_day
  (card, day, occurred_at, id, fingerprint, recorded_at, amount, currency, type, status, kept_fingerprint)
  VALUES ('export_a', '2026-03-02', '2026-03-02T12:00:00.000Z', 'export-contested', 6505283611312496670,
    '2026-03-02T12:00:00.000Z', 300, 'EUR', 'purchase', 'approved', 6505283611312496670);
INSERT INTO transactions_by_card_day
  (card, day, occurred_at, id, fingerprint, recorded_at, amount, currency, type, status, kept_fingerprint)
  VALUES ('export_a', '2026-03-02', '2026-03-02T13:00:00.000Z', 'export-contested', 2313518930414677006,
    '2026-03-02T13:00:00.000Z', 999, 'EUR', 'purchase', 'approved', 6505283611312496670);
INSERT INTO transactions_by_card_day
  (card, day, occurred_at, id, fingerprint, recorded_at, amount, currency, type, status)
  VALUES ('export_a', '2026-03-02', '2026-03-02T18:00:00.000Z', 'export-last', 8727971628191042192,
    '2026-03-02T18:00:00.000Z', 400, 'EUR', 'purchase', 'approved');
INSERT INTO transactions_by_card_day
  (card, day, occurred_at, id, fingerprint, recorded_at, amount, currency, type, status)
  VALUES ('export_b', '2026-03-02', '2026-03-02T09:00:00.000Z', 'export-unstamped', 517073783643037501,
    '2026-03-02T09:00:00.000Z', 500, 'EUR', 'purchase', 'approved');

INSERT INTO card_days (card, day, writer, stamp) VALUES ('export_a', '2026-03-01', 'one@dc1', 1);
INSERT INTO card_days (card, day, writer, stamp) VALUES ('export_a', '2026-03-02', 'one@dc1', 1);
INSERT INTO card_days (card, day, writer, stamp) VALUES ('export_a', '2026-03-02', 'two@dc2', 1);
