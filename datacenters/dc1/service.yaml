# The service in dc1. ${NAME} is an environment variable and ${file:PATH} is a file's content.
# `cardtrail up` starts from this file and replaces its addresses and paths.

datacenter: dc1

server:
  applicationConnectors:
    - type: https
      port: 8443
      keyStorePath: /etc/cardtrail/service.p12
      keyStorePassword: ${file:/etc/cardtrail/store-password}
  # The admin port asks for no key.
  adminConnectors:
    - type: http
      bindHost: 127.0.0.1
      port: 8081

cassandra:
  keyspace: cardtrail
  username: cardtrail_service
  password: ${file:/etc/cardtrail/cassandra-password}
  tls:
    trustStore: /etc/cardtrail/trust.p12
    trustStorePassword: ${file:/etc/cardtrail/store-password}
  datacenters:
    - name: dc1
      replicas: 3
      contactPoints: ["cassandra-1.dc1.example:9042", "cassandra-2.dc1.example:9042"]
    - name: dc2
      replicas: 3
      contactPoints: ["cassandra-1.dc2.example:9042", "cassandra-2.dc2.example:9042"]

# The same in every instance, for as long as the data lives.
cardKey: ${file:/etc/cardtrail/card-key}
apiKeysFile: /etc/cardtrail/api-keys

journal:
  directory: /var/lib/cardtrail/journal
  maxSize: 4GiB
hotTier: 384MiB
readBudget: 120ms
