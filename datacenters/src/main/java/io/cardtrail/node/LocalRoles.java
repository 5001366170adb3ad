package io.cardtrail.node;

import static org.apache.cassandra.cql3.QueryProcessor.executeInternal;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.cassandra.config.CassandraRelevantProperties;
import org.mindrot.jbcrypt.BCrypt;

/**
 * Writes the cluster's roles into this node's own copy of system_auth. CREATE ROLE would need the
 * stock login and both datacenters; this way a node can be logged in to alone, even after a wipe.
 */
record LocalRoles(List<Role> roles) {
  /** A login, with its permissions by Cassandra's name of the resource. */
  record Role(String name, String password, boolean superuser, Map<String, Set<String>> grants) {}

  static LocalRoles read(Path file) throws IOException {
    return new ObjectMapper().readValue(file.toFile(), LocalRoles.class);
  }

  // Timestamp 1 beats Cassandra's own default role, written at 0, and yields to any ALTER or
  // REVOKE.
  void store() {
    executeInternal(
        "INSERT INTO system_auth.roles (role, is_superuser, can_login)"
            + " VALUES ('cassandra', false, false) USING TIMESTAMP 1");
    roles.forEach(LocalRoles::store);
  }

  private static void store(Role role) {
    int rounds = CassandraRelevantProperties.AUTH_BCRYPT_GENSALT_LOG2_ROUNDS.getInt(10);
    executeInternal(
        "INSERT INTO system_auth.roles (role, is_superuser, can_login, salted_hash)"
            + " VALUES (?, ?, true, ?) USING TIMESTAMP 1",
        role.name(),
        role.superuser(),
        BCrypt.hashpw(role.password(), BCrypt.gensalt(rounds)));
    role.grants().forEach((resource, permissions) -> grant(role.name(), resource, permissions));
  }

  private static void grant(String role, String resource, Set<String> permissions) {
    executeInternal(
        "INSERT INTO system_auth.role_permissions (role, resource, permissions)"
            + " VALUES (?, ?, ?) USING TIMESTAMP 1",
        role,
        resource,
        permissions);
    // Cassandra spells this table so.
    executeInternal(
        "INSERT INTO system_auth.resource_role_permissons_index (resource, role)"
            + " VALUES (?, ?) USING TIMESTAMP 1",
        resource,
        role);
  }
}
