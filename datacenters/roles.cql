-- Logins for a production cluster. Run this once as `cassandra`, with your datacenters' names,
-- replica counts and three new passwords. docs/deployment.md has the steps around it.

-- With one replica, the default, nobody could log in while that node is down.
ALTER KEYSPACE system_auth
  WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': 3, 'dc2': 3};

-- Put each password in single quotes. As they stand, these do not run.
CREATE ROLE cardtrail_admin WITH LOGIN = true AND SUPERUSER = true AND PASSWORD = ADMIN_PASSWORD;
CREATE ROLE cardtrail_service WITH LOGIN = true AND PASSWORD = SERVICE_PASSWORD;
CREATE ROLE cardtrail_reader WITH LOGIN = true AND PASSWORD = READER_PASSWORD;
