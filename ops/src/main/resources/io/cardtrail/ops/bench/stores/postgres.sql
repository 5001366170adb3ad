-- Times are epoch milliseconds, which the driver decodes faster than timestamps.
CREATE TABLE IF NOT EXISTS transactions (
  occurred_at bigint NOT NULL,
  recorded_at bigint NOT NULL,
  amount bigint NOT NULL,
  latitude double precision,
  longitude double precision,
  card text NOT NULL,
  id text NOT NULL,
  currency text NOT NULL,
  type text NOT NULL,
  status text NOT NULL,
  channel text,
  merchant_id text,
  country text,
  PRIMARY KEY (card, id)
);

-- Every slice and the features are index-only scans.
CREATE INDEX IF NOT EXISTS history ON transactions (card, occurred_at, id)
  INCLUDE (recorded_at, amount, latitude, longitude, currency, type, status, channel, merchant_id, country);

-- The planner inlines this into the prepared statement. `starts` holds the first millisecond of each
-- window, ascending, and a row's ring is the number of windows that it lies in.
CREATE OR REPLACE FUNCTION features(
  of_card text, starts bigint[], earliest bigint, travel_start bigint, latest bigint, known_at bigint,
  swipe_id text, swipe_at bigint, swipe_amount bigint, swipe_currency text, swipe_type text,
  swipe_status text, swipe_channel text, swipe_merchant text, swipe_country text,
  swipe_latitude double precision, swipe_longitude double precision)
RETURNS TABLE (
  kind text, ring int, count bigint, currency text, type text, status text, country text,
  sum numeric, squares numeric, max bigint,
  from_id text, to_id text, km double precision, millis bigint)
LANGUAGE sql STABLE PARALLEL SAFE AS $$
  WITH counted AS NOT MATERIALIZED (
    SELECT id, occurred_at, amount, currency, type, status, channel, merchant_id, country, latitude, longitude
    FROM transactions
    WHERE card = of_card AND occurred_at BETWEEN earliest AND latest AND recorded_at <= known_at
      AND id IS DISTINCT FROM swipe_id
    UNION ALL
    SELECT swipe_id, swipe_at, swipe_amount, swipe_currency, swipe_type, swipe_status, swipe_channel,
      swipe_merchant, swipe_country, swipe_latitude, swipe_longitude
    WHERE swipe_id IS NOT NULL
  ), legs AS (
    SELECT lag(id) OVER route AS from_id, id AS to_id, occurred_at,
      occurred_at - lag(occurred_at) OVER route AS millis,
      2 * 6371 * asin(sqrt(least(1,
        sin(radians(latitude - lag(latitude) OVER route) / 2) ^ 2
        + cos(radians(latitude)) * cos(radians(lag(latitude) OVER route))
          * sin(radians(longitude - lag(longitude) OVER route) / 2) ^ 2))) AS km
    FROM counted
    WHERE occurred_at >= travel_start AND latitude IS NOT NULL AND channel IS DISTINCT FROM 'online'
    WINDOW route AS (ORDER BY occurred_at, id)
  )
  SELECT 'rows', width_bucket(occurred_at, starts), count(*), currency, type, status, country,
    sum(amount), sum(amount * amount), max(amount), NULL::text, NULL::text, NULL::float8, NULL::bigint
  FROM counted GROUP BY 2, currency, type, status, country
  UNION ALL
  SELECT 'merchants', width_bucket(seen, starts), count(*),
    NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL
  FROM (SELECT max(occurred_at) AS seen FROM counted WHERE merchant_id IS NOT NULL GROUP BY merchant_id) m
  GROUP BY 2
  UNION ALL
  (SELECT 'travel', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, from_id, to_id, km, millis
   FROM legs WHERE from_id IS NOT NULL AND km > 100
   ORDER BY millis / km, occurred_at DESC, to_id DESC LIMIT 1)
$$;
