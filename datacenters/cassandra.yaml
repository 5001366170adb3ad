# What Cardtrail needs of every Cassandra 5.0 node, in both datacenters. In production, lay these
# settings over the stock cassandra.yaml. `cardtrail up` lays local/cassandra.yaml over them.

cluster_name: cardtrail
partitioner: org.apache.cassandra.dht.Murmur3Partitioner
# Reads the datacenter's name from cassandra-rackdc.properties.
endpoint_snitch: GossipingPropertyFileSnitch

# A write is on disk before it is acknowledged. The default, periodic, loses the latest writes
# when the process is killed.
commitlog_sync: batch

authenticator: PasswordAuthenticator
authorizer: CassandraAuthorizer
role_manager: CassandraRoleManager
# Refreshed in the background, so that no request waits for system_auth. A revoked right or a
# changed password takes up to the update interval to apply.
roles_validity: 1h
roles_update_interval: 1m
roles_cache_active_update: true
permissions_validity: 1h
permissions_update_interval: 1m
permissions_cache_active_update: true
credentials_validity: 1h
credentials_update_interval: 1m
credentials_cache_active_update: true

# `cardtrail up --tls` replaces the stores with its own. Without --tls it leaves both blocks out.
client_encryption_options:
  enabled: true
  optional: false
  store_type: PKCS12
  keystore: /etc/cassandra/node.p12
  keystore_password: STORE_PASSWORD
server_encryption_options:
  internode_encryption: all
  optional: false
  require_client_auth: true
  require_endpoint_verification: true
  store_type: PKCS12
  keystore: /etc/cassandra/node.p12
  keystore_password: STORE_PASSWORD
  truststore: /etc/cassandra/trust.p12
  truststore_password: STORE_PASSWORD

# Trie indexes find a row in a busy card's wide partition without a key cache.
storage_compatibility_mode: NONE
sstable:
  selected_format: bti
column_index_size: 4KiB
key_cache_size: 0MiB
memtable:
  configurations:
    default:
      class_name: TrieMemtable
memtable_allocation_type: offheap_objects

# The service groups a card's rows into unlogged batches of up to 40 KiB, on purpose.
batch_size_warn_threshold: 50KiB
unlogged_batch_across_partitions_warn_threshold: 1000

# Nagle's algorithm would hold back the small writes that wait for the other datacenter.
inter_dc_tcp_nodelay: true
hinted_handoff_throttle: 10MiB

disk_failure_policy: stop
commit_failure_policy: stop
