-- Logins for a production cluster. Run this once as `cassandra`, after system_auth has been
-- replicated and repaired: docs/deployment.md has the steps.

-- Put each password in single quotes. As they stand, these do not run.
CREATE ROLE cardtrail_admin WITH LOGIN = true AND SUPERUSER = true AND PASSWORD = ADMIN_PASSWORD;
CREATE ROLE cardtrail_service WITH LOGIN = true AND PASSWORD = SERVICE_PASSWORD;
CREATE ROLE cardtrail_reader WITH LOGIN = true AND PASSWORD = READER_PASSWORD;
