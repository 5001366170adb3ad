-- Run this as cardtrail_admin after the first `cardtrail migrate`, with your datacenters' names.

GRANT SELECT ON KEYSPACE cardtrail TO cardtrail_service;
GRANT MODIFY ON KEYSPACE cardtrail TO cardtrail_service;
GRANT SELECT ON KEYSPACE cardtrail_dc1 TO cardtrail_service;
GRANT SELECT ON KEYSPACE cardtrail_dc2 TO cardtrail_service;

GRANT SELECT ON KEYSPACE cardtrail TO cardtrail_reader;
GRANT SELECT ON KEYSPACE cardtrail_dc1 TO cardtrail_reader;
GRANT SELECT ON KEYSPACE cardtrail_dc2 TO cardtrail_reader;
GRANT SELECT ON KEYSPACE system_traces TO cardtrail_reader;

ALTER ROLE cassandra WITH LOGIN = false AND SUPERUSER = false;
